import Formats
import Posix

/// Where a secure connection has to go, by the variables that `curl` obeys. `openssl` reads none of them itself.
package struct TLSRoute: Equatable {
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
        var isAddress: Bool { host.hasPrefix("[") || host.unicodeScalars.allSatisfy { $0.isASCIIDigit || $0 == "." } }
    }

    package let server: Authority
    /// The path and query to ask the server for.
    package let target: String
    package let proxy: Authority?

    /// Throws if the connection cannot go the way that `curl` would take.
    package init(_ request: Request, environment: Environment) throws(StreamError) {
        guard let prefix = try? Curl.prefix(in: environment), prefix.lowercased().hasPrefix("https://"),
            let (authority, path) = String((prefix + request.address).dropFirst("https://".count)).cut(at: "/"),
            let server = Authority(authority, usualPort: 443)
        else { throw .plainGateway }
        self.server = server
        target = "/" + path
        let named = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"].lazy.compactMap { environment[$0] }.first
        guard let named, !Curl.hasLoopbackGateway(environment), !Self.isExempt(server, environment) else {
            proxy = nil
            return
        }
        proxy = try Self.proxy(named)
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

extension TLSRoute.Authority {
    fileprivate init?(_ text: String, usualPort: UInt16) {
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
