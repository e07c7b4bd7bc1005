import Formats
import Posix

/// Where a request goes, by `TICKLINE_GATEWAY` and the variables that `curl` obeys.
package struct Route {
    let isSecure: Bool
    let server: Authority
    /// The path and query to ask the server for.
    let target: String
    package let hasProxy: Bool
    /// Nil for a direct connection, and for a proxy that only `curl` can go through.
    let proxy: Authority?

    /// Nil if the gateway's address is not understood.
    package init?(_ request: Request, environment: Environment) {
        guard let prefix = try? Curl.prefix(in: environment),
            let (scheme, address) = (prefix + request.address).cut(at: ":"),
            let (authority, path) = String(address.dropFirst("//".count)).cut(at: "/")
        else { return nil }
        isSecure = scheme.equalsIgnoringCase("https")
        guard let server = Authority(authority, usualPort: isSecure ? 443 : 80) else { return nil }
        self.server = server
        target = "/" + path
        let variables = (isSecure ? ["https_proxy", "HTTPS_PROXY"] : ["http_proxy"]) + ["all_proxy", "ALL_PROXY"]
        let isDirect = server.isLoopback || Self.isExempt(server, environment)
        let proxyAddress = isDirect ? nil : variables.lazy.compactMap { environment[$0] }.first
        hasProxy = proxyAddress != nil
        proxy = proxyAddress.flatMap(Self.httpProxy(at:))
    }

    /// The route for `openssl`, which reads none of the variables itself. Throws if it cannot go the way that `curl`
    /// would take.
    init(streaming request: Request, environment: Environment) throws(StreamError) {
        guard let route = Route(request, environment: environment), route.isSecure else { throw .plainGateway }
        guard route.proxy != nil || !route.hasProxy else { throw .unusableProxy }
        self = route
    }

    private static func httpProxy(at address: String) -> Authority? {
        let parts = address.trimmed.parts(around: "://")
        guard parts.count == 1 || (parts.count == 2 && parts[0].equalsIgnoringCase("http")) else { return nil }
        // As in curl, a proxy with no port is on 1080.
        return parts.last?.pieces { $0 == "/" }.first.flatMap { Authority($0, usualPort: 1080) }
    }

    /// Whether `no_proxy` names the server. A range of addresses is not understood, and so exempts nothing.
    private static func isExempt(_ server: Authority, _ environment: Environment) -> Bool {
        guard let list = environment["no_proxy"] ?? environment["NO_PROXY"] else { return false }
        let host = server.bareHost.lowercased()
        return list == "*"
            || list.lowercased().pieces { $0 == "," || $0 == " " }.contains { entry in
                let domain = String(entry.dropFirst(entry.hasPrefix(".") ? 1 : 0))
                return host == domain || (!server.isAddress && host.hasSuffix("." + domain))
            }
    }
}

/// The part of a URL between its scheme and its path.
package struct Authority: Equatable {
    /// An IPv6 address keeps its brackets.
    package let host: String
    package let port: UInt16
    /// The user and the password are percent-decoded.
    package let user: String?
    package let password: String?

    var text: String { "\(host):\(port)" }
    var bareHost: String { String(host.filter { $0 != "[" && $0 != "]" }) }
    /// Whether it is this machine, where no proxy could reach it.
    var isLoopback: Bool { ["127.0.0.1", "[::1]", "localhost"].contains(host) }
    var isAddress: Bool { host.hasPrefix("[") || host.unicodeScalars.allSatisfy { $0.isASCIIDigit || $0 == "." } }
}

extension Authority {
    init?(_ text: String, usualPort: UInt16) {
        let (login, place) = text.cut(at: "@").map { (Optional($0.before), $0.after) } ?? (nil, text)
        let digits = String(place.reversed().prefix { $0 != ":" }.reversed())
        let hasPort = digits != place && !place.hasSuffix("]")
        let host = hasPort ? String(place.dropLast(digits.count + 1)) : place
        guard let port = hasPort ? UInt16(digits) : usualPort, !host.isEmpty, !host.hasPrefix("-"),
            host.unicodeScalars.allSatisfy({ $0.isASCIIAlphanumeric || "-._:[]".unicodeScalars.contains($0) })
        else { return nil }
        let credentials = login.map { $0.cut(at: ":") ?? ($0, "") }
        self.init(
            host: host, port: port, user: credentials?.before.percentDecoded,
            password: credentials?.after.percentDecoded)
    }
}

extension String {
    fileprivate var percentDecoded: String {
        let parts = parts(around: "%")
        let bytes = parts.dropFirst().flatMap { part -> [UInt8] in
            guard part.count >= 2, let byte = UInt8(part.prefix(2), radix: 16) else { return Array(("%" + part).utf8) }
            return [byte] + part.utf8.dropFirst(2)
        }
        return parts[0] + String(decoding: bytes, as: UTF8.self)
    }
}
