import Formats

/// A service, as a view credits it.
package struct Credit: Equatable, Sendable {
    package let title: String
    package let website: WebAddress?

    package init(title: String, website: WebAddress?) {
        self.title = title
        self.website = website
    }
}

/// The result of one look-up, such as a chart or the news, with the services to credit for it.
package struct Finding<Value: Sendable>: Sendable {
    package let value: Value?
    package let credits: [Credit]
    /// Why there is no value; or, beside a value, why it is an old stored one.
    package let problem: String?

    package init(value: Value? = nil, credits: [Credit] = [], problem: String? = nil) {
        self.value = value
        self.credits = credits
        self.problem = problem
    }
}
