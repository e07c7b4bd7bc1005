import Formats
import Posix

/// HTTP through the system's `curl`, which brings TLS and proxies and keeps them out of our start-up.
package struct Curl: Transport {
    private let environment: Environment
    private let seconds: Int
    private let isCancelled: @Sendable () -> Bool

    package init(environment: Environment, seconds: Int = 8, isCancelled: @escaping @Sendable () -> Bool = { false }) {
        self.environment = environment
        self.seconds = seconds
        self.isCancelled = isCancelled
    }

    /// A hash of the curl, proxy and certificates in use. It is kept short, since a proxy's address can hold a
    /// password.
    package var route: String {
        let proxies = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"].flatMap { [$0, $0.asciiUppercased] }
        let variables = proxies + ["TICKLINE_GATEWAY", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR"]
        let values = [environment.locate("curl")] + variables.map { environment[$0] }
        return String(values.map { $0 ?? "" }.joined(by: "\n").fingerprint.suffix(6))
    }

    package func send(_ request: Request) throws(FetchError) -> Reply {
        guard !isCancelled() else { throw .cancelled }
        let route = Route(request, environment: environment)
        let configuration = try configuration(for: request, isDirect: route?.server.isLoopback == true)
        // `--disable` keeps a user's .curlrc from adding redirects or a trace file.
        let arguments = [
            "--disable", "--silent", "--include", "--suppress-connect-headers", "--compressed", "--globoff",
            "--proto", "=http,https", "--connect-timeout", "4", "--max-time", String(seconds), "--config", "-",
            "--write-out", "%{http_connect}",
        ]
        guard let curl = environment.locate("curl") else { throw .noCurl }
        let outcome: PipedChild.Outcome
        do {
            outcome = try Child.run(
                curl, arguments, environment: environment.assignments(without: Catalog.standard.keyNames),
                input: configuration, seconds: Double(seconds + 1), outputLimit: Limits.replyBytes,
                isCancelled: isCancelled)
        } catch {
            throw .curlFailed(cause: error.cause)
        }
        switch outcome {
        case .timedOut: throw .timedOut
        case .tooMuchOutput: throw .replyTooLarge
        case .cancelled: throw .cancelled
        case .exited(let status, let output):
            // The output ends in the three digits of a proxy's answer, which are zeros if there was none.
            guard status != 0 else { return try Self.reply(in: output.dropLast(3)) }
            let proxyStatus = Int(String(decoding: output.suffix(3), as: UTF8.self)) ?? 0
            throw proxyStatus >= 300
                ? .proxyRefused(status: proxyStatus) : Self.error(exitCode: status, hasProxy: route?.hasProxy == true)
        }
    }

    /// The codes are those of curl(1).
    private static func error(exitCode: Int32, hasProxy: Bool) -> FetchError {
        switch exitCode {
        case 5, 97: .proxyUnreachable
        case 6: .unreachable
        case 7: hasProxy ? .proxyUnreachable : .unreachable
        case 51, 60, 77: .untrustedCertificate
        case 35: .noSecureConnection
        case 28: .timedOut
        case 16, 18, 52, 55, 56, 92: .connectionLost
        default: .badReply
        }
    }

    /// The URL and headers go to curl's standard input, since anyone can read a process's arguments.
    private func configuration(for request: Request, isDirect: Bool) throws(FetchError) -> String {
        // The curl that macOS ships fails on deflate.
        let headers = request.headers + ["Accept-Encoding: gzip"]
        var options = [("url", try Self.prefix(in: environment) + request.address)] + headers.map { ("header", $0) }
        if isDirect { options.append(("noproxy", "*")) }
        return options.map { name, value in
            "\(name) = \"\(value.printable.escaping { $0 == "\"" || $0 == "\\" ? "\\" + String($0) : nil })\"\n"
        }.joined()
    }

    /// What comes before a service's host in a URL. A malformed gateway is an error, never a reason to go direct.
    package static func prefix(in environment: Environment) throws(FetchError) -> String {
        guard let gateway = environment["TICKLINE_GATEWAY"] else { return "https://" }
        guard let address = WebAddress(gateway.trimmed)?.text else { throw .badGateway }
        return address.hasSuffix("/") ? address : address + "/"
    }

    /// Parses the output of `curl --include`, skipping any interim replies such as `100 Continue`.
    package static func reply(in output: ArraySlice<UInt8>) throws(FetchError) -> Reply {
        var rest = output
        var head: [String] = []
        while let end = rest.firstIndex(of: 10) {
            let line = String(decoding: rest[..<end], as: UTF8.self).trimmed
            rest = rest[(end + 1)...]
            guard line.isEmpty else {
                head.append(line)
                continue
            }
            guard let status = head.first?.words.dropFirst().first.flatMap({ Int($0) }) else { break }
            if status >= 200 { return Reply(status: status, headers: Array(head.dropFirst()), body: Array(rest)) }
            head = []
        }
        throw .badReply
    }
}
