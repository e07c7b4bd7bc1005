import Posix
import Providers

/// The catalog of providers, and the means of reaching them.
package struct Network: Sendable {
    /// Makes a transport whose requests take at most `seconds`, and end once `isCancelled` says so.
    package typealias Connect =
        @Sendable (_ seconds: Int, _ isCancelled: @escaping @Sendable () -> Bool) -> any Transport

    /// A function, so that drawing never has to build the catalog.
    package let catalog: @Sendable () -> Catalog
    /// Nil when nothing may be fetched.
    package let connect: Connect?

    /// Nil when nothing may be streamed.
    package let sockets: (any SocketOpener)?

    package init(catalog: @escaping @Sendable () -> Catalog, connect: Connect?, sockets: (any SocketOpener)? = nil) {
        self.catalog = catalog
        self.connect = connect
        self.sockets = sockets
    }

    /// The real network, reached through the system's `curl` and `openssl`.
    package static func system(_ environment: Environment) -> Network {
        guard !environment.isOffline else { return Network(catalog: { .standard }, connect: nil) }
        return Network(
            catalog: { .standard }, connect: { Curl(environment: environment, seconds: $0, isCancelled: $1) },
            sockets: OpenSSL(environment: environment))
    }

    package var isOffline: Bool { connect == nil }

    /// Whether one of the named providers can be asked for splits.
    package func listsSplits(among names: [String]) -> Bool {
        !isOffline && catalog().prices.contains { $0.listsSplits && names.contains($0.name) }
    }
}
