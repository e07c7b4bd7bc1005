import Formats
import Foundation
import Posix
import Testing

@testable import Support

/// A loopback gateway with a real certificate, which answers polls and holds WebSockets, and a home that trusts it.
final class SecureGateway {
    struct Traffic {
        var connectionsOpen = 0
        var received: [UInt8] = []
        /// Each is written by itself. An empty one drops the line.
        var toSend: [[UInt8]] = []
        var waitsForSubscription = false
    }

    let server: Server
    let sandbox: Sandbox
    let traffic = Guarded(Traffic())
    let proxyPort: String
    private let front: Sandbox.Running
    /// Apart from the product's home, so that the front is not among its processes.
    private let workshop: Sandbox

    init(certifiedAs name: String = "DNS:localhost,IP:127.0.0.1", host: String = "localhost") throws {
        var market = Market(["AAPL": "101", "MSFT": "99"])
        market.listings["AAPL"]?.time = realNow - 9
        server = try Server { [traffic, market] request in
            request.path.contains("streamer") ? .raw { Self.hold($0, request, traffic) } : market.reply(to: request)
        }
        workshop = try Sandbox()
        for (file, names) in [("ours", name), ("other", "DNS:localhost")] {
            let made = try workshop.shell(
                """
                openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=\(file) \
                -addext subjectAltName=\(names) -keyout \(file).key -out \(file).crt && cat \(file).key \(file).crt >\(file).pem
                """)
            try #require(made.status == 0, "\(made.errors)")
        }
        let backend = server.address.pieces { $0 == ":" }[2]
        let script = repository + "/Tests/ExecutableTests/Scripts/tls-front.py"
        let front = try workshop.start(["python3", script, backend, "ours.pem", "me:p@ss"])
        self.front = front
        try #require(eventually { front.output.hasSuffix("\n") }, "\(front.errors)")
        let ports = front.output.trimmed.words
        proxyPort = ports[1]
        sandbox = try Sandbox(server, favorites: "AAPL MSFT")
        sandbox.variables["TICKLINE_GATEWAY"] = "https://\(host):\(ports[0])"
        trust("ours")
    }

    deinit { front.stop() }

    func trust(_ file: String) { sandbox.variables["CURL_CA_BUNDLE"] = "\(workshop.path)/\(file).crt" }

    var upgrades: [Server.Request] { server.requests.filter { $0.path.contains("streamer") } }

    /// What clients have sent, unmasked. Their frames are all short.
    var received: [WebSocketMessage] {
        var rest = traffic.value.received[...]
        var messages: [WebSocketMessage] = []
        while case let head = Array(rest.prefix(6)), head.count == 6, case let size = Int(head[1] & 0x7F),
            rest.count >= 6 + size
        {
            let payload = rest.dropFirst(6).prefix(size).enumerated().map { $1 ^ head[2 + $0 % 4] }
            if let kind = WebSocketMessage.Kind(rawValue: head[0] & 0x0F) {
                messages.append(WebSocketMessage(kind, payload))
            }
            rest = rest.dropFirst(6 + size)
        }
        return messages
    }

    func send(_ pieces: [UInt8]...) { traffic.update { $0.toSend += pieces } }

    private static func hold(_ peer: Server.Peer, _ request: Server.Request, _ traffic: Guarded<Traffic>) {
        let key = request.headers.first { $0.hasPrefix("Sec-WebSocket-Key") }?.words.last ?? ""
        let hash = "printf %s \(key)258EAFA5-E914-47DA-95CA-C5AB0DC85B11 | openssl sha1 -binary | openssl base64"
        let proof = (try? Sandbox().shell(hash).output.trimmed) ?? ""
        traffic.update { $0.connectionsOpen += 1 }
        defer { traffic.update { $0.connectionsOpen -= 1 } }
        peer.send(Array("HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nsec-websocket-accept: \(proof)\r\n\r\n".utf8))
        while let bytes = peer.receive() {
            let piece = traffic.update { traffic in
                traffic.received += bytes
                let isEarly = traffic.waitsForSubscription && traffic.received.isEmpty
                return traffic.toSend.isEmpty || isEarly ? nil : traffic.toSend.removeFirst()
            }
            if piece == [] { return }
            if let piece { peer.send(piece) }
        }
    }
}
