import Formats
import Posix

/// The opening handshake and then messages, over a child that does the TLS.
final class WebSocket: Socket {
    /// RFC 6455 has the server prove that it understood, by hashing our key with this.
    static let keySuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

    private let child: TetheredChild
    private let hasProxy: Bool
    private let expectedProof: String
    /// The server's headers so far. Nil once it has accepted the handshake.
    private var head: [UInt8]? = []
    private var reader = WebSocketReader()

    init(over child: TetheredChild, route: Route, headers: [String], key: String, expecting proof: String)
        throws(StreamError)
    {
        self.child = child
        hasProxy = route.hasProxy
        expectedProof = proof
        let server = route.server
        var lines = [
            "GET \(route.target) HTTP/1.1", "Host: " + (server.port == 443 ? server.host : server.text),
            "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: " + key,
        ]
        if let user = server.user, let password = server.password {
            lines.append("Authorization: Basic " + Base64.text(of: Array("\(user):\(password)".utf8)))
        }
        // If the child has ended already, the next `receive` says why.
        child.input.offer(Array((lines + headers + ["", ""]).map(\.printable).joined(by: "\r\n").utf8))
    }

    var descriptor: Descriptor? { child.output }
    var isOpen: Bool { head == nil }

    func send(_ message: WebSocketMessage) throws(StreamError) {
        guard child.input.offer(message.frame(mask: .random(in: 0...UInt32.max))) else { throw .dropped }
    }

    func receive() throws(StreamError) -> [WebSocketMessage] {
        guard child.output.isReady else { return [] }
        guard let bytes = try? child.output.readSome(), !bytes.isEmpty else {
            throw head == [] ? OpenSSL.fault(in: child.complaints, hasProxy: hasProxy) : .dropped
        }
        let frames = try passHead(in: bytes)
        do { return try reader.messages(adding: frames) } catch {
            throw error == .tooLarge ? .messageTooLarge : .badReply
        }
    }

    /// Collects and checks the server's headers, and gives the bytes that follow them.
    private func passHead(in bytes: [UInt8]) throws(StreamError) -> [UInt8] {
        guard let all = head.map({ $0 + bytes }) else { return bytes }
        let end = all.parts(around: Array("\r\n\r\n".utf8))[0].count
        guard end <= Limits.streamMessageBytes else { throw .messageTooLarge }
        guard end < all.count else {
            head = all
            return []
        }
        let lines = TextFile(Array(all[..<end])).lines
        guard let status = lines.first?.words.dropFirst().first.flatMap({ Int($0) }) else { throw .badReply }
        guard status == 101 else { throw .refused(status: status) }
        let reply = Reply(status: status, headers: lines, body: [])
        guard reply.values(ofHeader: "Sec-WebSocket-Accept") == [expectedProof] else { throw .badReply }
        head = nil
        return Array(all.dropFirst(end + 4))
    }
}
