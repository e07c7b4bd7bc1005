import Formats

/// A service, as a view credits it.
package struct Credit: Equatable, Sendable {
    package let title: String
    package let website: WebAddress?
}

/// The result of one look-up, such as a chart or the news, with the services to credit for it.
package struct Finding<Value: Sendable>: Sendable {
    package var value: Value?
    package var credits: [Credit] = []
    /// Why there is no value; or, beside a value, why it is an old stored one.
    package var problem: String?
}
