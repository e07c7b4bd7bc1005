import Posix
import Providers

/// The providers that there are, and the way to them.
package struct Network: Sendable {
    /// Makes a transport whose requests take at most `seconds`, and end once `isCancelled` says so.
    package typealias Connect =
        @Sendable (_ seconds: Int, _ isCancelled: @escaping @Sendable () -> Bool) -> any Transport

    /// A function, so that drawing never has to build it.
    package let catalog: @Sendable () -> Catalog
    /// Nil when nothing may be fetched.
    let connect: Connect?

    package init(catalog: @escaping @Sendable () -> Catalog, connect: Connect?) {
        self.catalog = catalog
        self.connect = connect
    }

    package static func curl(_ environment: Environment) -> Network {
        let connect: Connect = { Curl(environment: environment, seconds: $0, isCancelled: $1) }
        return Network(catalog: { .standard }, connect: environment.isOffline ? nil : connect)
    }

    package var isOffline: Bool { connect == nil }
}
