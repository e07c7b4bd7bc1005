import Formats
import Posix

/// WebSockets through the system's `openssl s_client`, which brings TLS and keeps it out of our start-up.
package struct OpenSSL: SocketOpener {
    private static let passwordVariable = "TICKLINE_PROXY_PASSWORD"

    private let environment: Environment

    package init(environment: Environment) { self.environment = environment }

    private var variables: [String] { environment.assignments(without: Catalog.standard.keyNames) }

    package func check(_ request: Request) throws(StreamError) {
        _ = try program(for: Route(streaming: request, environment: environment))
    }

    package func open(_ request: Request) throws(StreamError) -> any Socket {
        let route = try Route(streaming: request, environment: environment)
        let program = try program(for: route)
        let key = Base64.text(of: (0..<16).map { _ in UInt8.random(in: 0...255) })
        guard let digest = output(of: program, ["sha1", "-binary"], input: key + WebSocket.keySuffix) else {
            throw .unsuitableOpenSSL
        }
        // Anyone can read a process's arguments, so the password is not among them.
        let password = route.proxy?.password.map { [Self.passwordVariable + "=" + $0] } ?? []
        guard let child = try? TetheredChild(program, arguments(for: route), environment: password + variables) else {
            throw .noOpenSSL
        }
        return try WebSocket(
            over: child, route: route, headers: request.headers, key: key, expecting: Base64.text(of: digest))
    }

    /// The first suitable `openssl`. The one in macOS is LibreSSL, which accepts any name in a certificate, and it may
    /// well come before Homebrew's.
    private func program(for route: Route) throws(StreamError) -> String {
        let paths = environment.locateAll("openssl")
        var fault: StreamError = paths.isEmpty ? .noOpenSSL : .unsuitableOpenSSL
        for path in paths {
            let version = version(of: path)
            if version.lexicographicallyPrecedes([1, 1]) { continue }
            if route.proxy?.user == nil || !version.lexicographicallyPrecedes([3]) { return path }
            fault = .unusableProxy
        }
        throw fault
    }

    /// The major and minor version. Empty unless the program is OpenSSL.
    private func version(of program: String) -> [Int] {
        let words = String(decoding: output(of: program, ["version"]) ?? [], as: UTF8.self).words
        guard words.first == "OpenSSL" else { return [] }
        return words.dropFirst().first?.pieces { $0 == "." }.prefix(2).compactMap { Int($0) } ?? []
    }

    private func output(of program: String, _ arguments: [String], input: String = "") -> [UInt8]? {
        let outcome = try? Child.run(
            program, arguments, environment: variables, input: input, seconds: 5, outputLimit: 1_000
        ) { false }
        if case .exited(0, let output) = outcome { return output }
        return nil
    }

    private func arguments(for route: Route) -> [String] {
        let server = route.server
        // With `-quiet` alone, s_client would outlive its input, and take a frame that begins with Q for a command.
        var arguments = ["s_client", "-quiet", "-no_ign_eof", "-nocommands", "-connect", server.text]
        // Unless it is given the server's name, and told to stop at a fault, s_client accepts any certificate.
        arguments += ["-verify_quiet", "-verify_return_error"]
        arguments +=
            server.isAddress
            ? ["-verify_ip", server.bareHost] : ["-verify_hostname", server.host, "-servername", server.host]
        if let bundle = environment["CURL_CA_BUNDLE"] { arguments += ["-CAfile", bundle] }
        if let proxy = route.proxy { arguments += ["-proxy", proxy.text] }
        if let user = route.proxy?.user {
            arguments += ["-proxy_user", user, "-proxy_pass", "env:" + Self.passwordVariable]
        }
        return arguments
    }

    /// Why `s_client` ended before the server had said anything. Its exit status is the same for every cause.
    static func fault(in complaints: String, hasProxy: Bool) -> StreamError {
        if complaints.includes("certificate verify failed") { return .untrustedCertificate }
        if complaints.includes("CONNECT failed") { return .proxyRefused }
        return hasProxy ? .proxyUnreachable : .unreachable
    }
}
