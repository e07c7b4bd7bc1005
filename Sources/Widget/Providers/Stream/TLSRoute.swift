import Formats
import Posix

/// A `Route` that `openssl` can take. It reads none of the variables itself.
package struct TLSRoute: Equatable {
    package let server: Authority
    /// The path and query to ask the server for.
    package let target: String
    package let proxy: Authority?

    /// Throws if the connection cannot go the way that `curl` would take.
    package init(_ request: Request, environment: Environment) throws(StreamError) {
        guard let route = Route(request, environment: environment), route.isSecure else { throw .plainGateway }
        server = route.server
        target = route.target
        proxy = try route.proxy.map(Self.proxy)
    }

    private static func proxy(_ address: String) throws(StreamError) -> Authority {
        let parts = address.trimmed.parts(around: "://")
        guard parts.count == 1 || (parts.count == 2 && parts[0].equalsIgnoringCase("http")),
            let authority = parts.last?.pieces(separatedBy: { $0 == "/" }).first,
            // As in curl, a proxy with no port is on 1080.
            let proxy = Authority(authority, usualPort: 1080)
        else { throw .unusableProxy }
        return proxy
    }
}
