import Formats
import Foundation
import Posix
import Testing

/// An HTTP server on a free loopback port, which can also misbehave.
final class Server: Sendable {
    enum Response: Sendable {
        case reply(Int, String, headers: [String] = [])
        case hang, slowDrip, cutBody, endlessBody
        /// Takes over the connection, until it returns.
        case raw(@Sendable (Peer) -> Void)

        var body: String? { if case .reply(_, let body, _) = self { body } else { nil } }

        static func ok(_ body: String) -> Response { .reply(200, body) }
    }

    struct Request: Sendable {
        /// The real host, path and query, as the gateway gets them.
        let target: String
        let headers: [String]

        var path: String { target.cut(at: "?")?.before ?? target }

        subscript(name: String) -> String? {
            URLComponents(string: target)?.queryItems?.first { $0.name == name }?.value
        }

        var symbols: [String] {
            (self["symbols"] ?? self["tickers"] ?? self["symbol"] ?? "").pieces { $0 == "," || $0 == "|" }
        }
    }

    /// The other end of a connection.
    struct Peer: Sendable {
        let socket: Int32
        fileprivate let isStopped: Guarded<Bool>

        func send(_ bytes: [UInt8]) { _ = write(socket, bytes, bytes.count) }

        /// What comes within a moment; nil once it has gone.
        func receive() -> [UInt8]? {
            guard !isStopped.value else { return nil }
            guard Server.isReadable(socket) else { return [] }
            var buffer = [UInt8](repeating: 0, count: 65_536)
            let count = recv(socket, &buffer, buffer.count, 0)
            return count > 0 ? Array(buffer[..<count]) : nil
        }
    }

    typealias Handler = @Sendable (Request) -> Response

    let address: String
    private let handler: Guarded<Handler>
    private let log = Guarded<[Request]>([])
    private let isStopped = Guarded(false)

    var requests: [Request] { log.value }

    init(_ respond: @escaping Handler) throws {
        #if canImport(Glibc)
        let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #else
        let listener = socket(AF_INET, SOCK_STREAM, 0)
        _ = fcntl(listener, F_SETFD, FD_CLOEXEC)
        #endif
        var socketAddress = sockaddr_in()
        socketAddress.sin_family = sa_family_t(AF_INET)
        socketAddress.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &socketAddress) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, size) == 0 && listen(listener, 128) == 0 && getsockname(listener, $0, &size) == 0
            }
        }
        try #require(isListening)
        signal(SIGPIPE, SIG_IGN)
        address = "http://127.0.0.1:\(socketAddress.sin_port.bigEndian)"
        handler = Guarded(respond)
        runInBackground { [handler, log, isStopped] in
            while !isStopped.value {
                guard Self.isReadable(listener), case let client = accept(listener, nil, nil), client >= 0 else {
                    continue
                }
                _ = fcntl(client, F_SETFD, FD_CLOEXEC)
                runInBackground {
                    if let request = Self.request(from: client) {
                        log.update { $0.append(request) }
                        Self.send(handler.value(request), to: client, isStopped: isStopped)
                    }
                    shutdown(client, Int32(SHUT_RDWR))
                    close(client)
                }
            }
            close(listener)
        }
    }

    deinit { isStopped.update { $0 = true } }

    func respond(_ respond: @escaping Handler) { handler.update { $0 = respond } }

    fileprivate static func isReadable(_ socket: Int32) -> Bool {
        var request = pollfd(fd: socket, events: Int16(POLLIN), revents: 0)
        return poll(&request, 1, 100) > 0
    }

    private static func request(from client: Int32) -> Request? {
        var (head, buffer) = ([UInt8](), [UInt8](repeating: 0, count: 8_192))
        while !head.suffix(4).elementsEqual("\r\n\r\n".utf8) {
            let count = recv(client, &buffer, buffer.count, 0)
            guard count > 0 else { return nil }
            head += buffer[..<count]
        }
        let lines = TextFile(head).lines
        return Request(target: lines[0].words[1], headers: Array(lines.dropFirst()))
    }

    private static func send(_ response: Response, to client: Int32, isStopped: Guarded<Bool>) {
        @discardableResult func put(_ text: String) -> Bool {
            !isStopped.value && write(client, text, text.utf8.count) > 0
        }
        switch response {
        case .reply(let status, let body, let headers):
            put(
                (["HTTP/1.1 \(status) Status", "Content-Length: \(body.utf8.count)"] + headers + ["", body]).joined(
                    by: "\r\n"))
        case .hang: while !isStopped.value, !isReadable(client) {}
        case .raw(let converse): converse(Peer(socket: client, isStopped: isStopped))
        case .cutBody: put("HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n{\"spark\":")
        case .slowDrip, .endlessBody:
            let isSlow = if case .slowDrip = response { true } else { false }
            put("HTTP/1.1 200 OK\r\n\r\n[")
            while put(String(repeating: " ", count: isSlow ? 1 : 60_000)), !isSlow || !isReadable(client) {}
        }
    }
}
