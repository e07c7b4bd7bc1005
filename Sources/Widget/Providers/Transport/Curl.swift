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
        guard
            case .exited(let status, let output)? = try read(
                start([request], adding: ["--write-out", "%{http_connect}"]))
        else { throw .badReply }
        // The output ends in the three digits of a proxy's answer, which are zeros if there was none.
        let proxyStatus = Int(String(decoding: output.suffix(3), as: UTF8.self)) ?? 0
        return try reply(to: request, in: output.dropLast(3), exitCode: status, proxyStatus: proxyStatus)
    }

    package func expecting(_ requests: [Request]) -> any Transport {
        requests.count > 1 ? CurlRun(self, expecting: requests) : self
    }

    /// Starts one curl for the requests, which must have the same host and headers.
    func start(_ requests: [Request], adding options: [String], joinsErrors: Bool = false) throws(FetchError)
        -> PipedChild
    {
        guard !isCancelled() else { throw .cancelled }
        let configuration = try configuration(for: requests)
        // `--disable` keeps a user's .curlrc from adding redirects or a trace file.
        let arguments = [
            "--disable", "--silent", "--include", "--suppress-connect-headers", "--compressed", "--globoff",
            "--proto", "=http,https", "--connect-timeout", "4", "--max-time", String(seconds), "--config", "-",
        ]
        guard let curl = environment.locate("curl") else { throw .noCurl }
        do {
            return try PipedChild(
                curl, arguments + options, environment: environment.assignments(without: Catalog.standard.keyNames),
                input: configuration, joinsErrors: joinsErrors)
        } catch {
            throw .curlFailed(cause: error.cause)
        }
    }

    /// Waits for one reply: until curl exits, or until its output `isEnough`, when the result is nil.
    func read(_ child: PipedChild, until isEnough: ([UInt8]) -> Bool = { _ in false }) throws(FetchError) -> PipedChild
        .Outcome?
    {
        switch child.read(
            seconds: Double(seconds + 1), outputLimit: Limits.replyBytes, isCancelled: isCancelled, until: isEnough)
        {
        case .timedOut: throw .timedOut
        case .tooMuchOutput: throw .replyTooLarge
        case .cancelled: throw .cancelled
        case let outcome: return outcome
        }
    }

    func reply(to request: Request, in output: ArraySlice<UInt8>, exitCode: Int32, proxyStatus: Int) throws(FetchError)
        -> Reply
    {
        guard proxyStatus < 300 else { throw .proxyRefused(status: proxyStatus) }
        // 22 is for a whole reply with a status of 400 or more.
        guard exitCode != 0, exitCode != 22 else { return try Self.reply(in: output) }
        throw Self.error(exitCode: exitCode, hasProxy: Route(request, environment: environment)?.hasProxy == true)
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

    /// The URLs and headers go to curl's standard input, since anyone can read a process's arguments.
    private func configuration(for requests: [Request]) throws(FetchError) -> String {
        let prefix = try Self.prefix(in: environment)
        let isDirect = requests.first.flatMap { Route($0, environment: environment) }?.server.isLoopback == true
        // The curl that macOS ships fails on deflate.
        let headers = (requests.first?.headers ?? []) + ["Accept-Encoding: gzip"]
        var options = requests.map { ("url", prefix + $0.address) } + headers.map { ("header", $0) }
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
