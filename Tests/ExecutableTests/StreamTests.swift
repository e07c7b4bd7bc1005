import Formats
import Foundation
import Posix
import Providers
import Testing

@testable import Support

/// The real `openssl`, against a TLS server on loopback.
@Suite(.bounded, .needsOpenSSL, .needs("python3"))
struct StreamTests {
    /// "open", or why a socket could not be opened.
    private func opening(_ gateway: SecureGateway) -> String {
        do {
            let opener = OpenSSL(environment: Environment(gateway.sandbox.variables))
            let socket = try opener.open(YahooStream.request(userAgent: nil))
            let isOpen = try eventually {
                _ = try socket.receive()
                return socket.isOpen
            }
            return isOpen ? "open" : "no answer"
        } catch {
            return "\(error)"
        }
    }

    private func doctor(_ sandbox: Sandbox, on subject: String = "stream") throws -> String {
        let checks = try sandbox.run("doctor", "--json").json["checks"].elements
        return checks.first { $0["subject"].string == subject }?["result"].string ?? ""
    }

    /// With a refresher that has subscribed.
    private func streaming() throws -> SecureGateway {
        let gateway = try SecureGateway()
        try gateway.sandbox.run()
        try #require(eventually { !gateway.received.isEmpty })
        return gateway
    }

    private func frame(_ price: Float) -> [UInt8] { serverFrame(0x81, tickMessage("AAPL", price, at: realNow).utf8) }

    private func shows(_ price: String, _ gateway: SecureGateway) throws -> Bool {
        try eventually { try gateway.sandbox.line().hasPrefix("AAPL $" + price) }
    }

    @Test(arguments: [
        ("DNS:localhost", "localhost", "open"), ("IP:127.0.0.1", "127.0.0.1", "open"),
        ("DNS:elsewhere.example", "localhost", "untrustedCertificate"),
        ("IP:127.0.0.9", "127.0.0.1", "untrustedCertificate"),
    ])
    func theNameIsChecked(certified: String, host: String, expected: String) throws {
        let gateway = try SecureGateway(certifiedAs: certified, host: host)
        #expect(opening(gateway) == expected)
        #expect(
            gateway.upgrades.map(\.target) == (expected == "open" ? ["/streamer.finance.yahoo.com/?version=2"] : []))
    }

    @Test func theIssuerIsChecked() throws {
        let gateway = try SecureGateway()
        gateway.trust("other")
        #expect(opening(gateway) == "untrustedCertificate")
        gateway.sandbox.variables["CURL_CA_BUNDLE"] = nil
        #expect(opening(gateway) == "untrustedCertificate")
        #expect(gateway.upgrades.isEmpty)
    }

    @Test(arguments: [
        ("http://me:p%40ss@", "open"), ("http://me:wrong@", "proxyRefused"), ("socks5://", "unusableProxy"),
    ])
    func aProxyIsNeverGoneRound(start: String, expected: String) throws {
        // In capitals it can still be reached directly, but is not spared the proxy as `localhost` is.
        let gateway = try SecureGateway(host: "LOCALHOST")
        gateway.sandbox.variables["https_proxy"] = "\(start)127.0.0.1:\(gateway.proxyPort)"
        #expect(opening(gateway) == expected)
        #expect(gateway.upgrades.count == (expected == "open" ? 1 : 0))
    }

    @Test(arguments: [(403, 1, "refused(status: 403)"), (101, 28, "badReply"), (101, 200_000, "messageTooLarge")])
    func theServerMustAgree(status: Int, proofLength: Int, expected: String) throws {
        let gateway = try SecureGateway()
        let header = "Sec-WebSocket-Accept: " + String(repeating: "x", count: proofLength)
        gateway.server.respond { _ in .reply(status, "", headers: [header]) }
        #expect(opening(gateway) == expected)
    }

    @Test func ticksReachTheLineInSplitFrames() throws {
        let gateway = try streaming()
        #expect(gateway.received.first?.payload == Array(#"{"subscribe":["AAPL","MSFT"]}"#.utf8))
        let text = Array(tickMessage("AAPL", 102.37, at: realNow).utf8)
        let bytes = serverFrame(0x01, text[..<9]) + serverFrame(0x89, "Q".utf8) + serverFrame(0x80, text[9...])
        gateway.send([bytes[0]], Array(bytes[1..<20]), Array(bytes[20...]))
        #expect(try shows("102.37 ▲2.37%", gateway))
        #expect(eventually { gateway.received.contains(WebSocketMessage(.pong, Array("Q".utf8))) })
        #expect(try doctor(gateway.sandbox).hasSuffix("; ticking: AAPL; silent, so polled: MSFT"))
    }

    @Test(.slow, arguments: [[], [0x81, 127, 0, 0, 0, 1, 0, 0, 0, 0], [0x88, 0]] as [[UInt8]])
    func itReconnectsAfterADropAnOversizedFrameOrAClose(bytes: [UInt8]) throws {
        let gateway = try streaming()
        gateway.send(bytes)
        #expect(eventually { gateway.upgrades.count == 2 && gateway.received.count { $0.kind == .text } == 2 })
        gateway.send(frame(103))
        #expect(try shows("103.00", gateway))
        #expect(gateway.sandbox.processes.count { $0.contains("s_client") } <= 1)
    }

    @Test(.slow) func silenceIsPingedAndThenGivenUp() throws {
        let gateway = try streaming()
        #expect(eventually(within: 150) { gateway.upgrades.count == 2 })
        #expect(gateway.received.contains(WebSocketMessage(.ping)))
        #expect(gateway.server.requests.count { $0.path.hasSuffix("spark") } >= 3)
    }

    @Test func hideHangsUp() throws {
        let gateway = try streaming()
        try gateway.sandbox.run("hide")
        #expect(eventually { gateway.traffic.value.connectionsOpen == 0 })
    }

    /// Nothing tells a child that is still connecting that its input has closed; `sleep` stands for one.
    @Test(arguments: [false, true])
    func noChildOutlivesAKilledRefresher(isStuck: Bool) throws {
        let gateway = try SecureGateway()
        let sandbox = gateway.sandbox
        if isStuck {
            let real = try #require(Environment.process.locate("openssl"))
            _ = try sandbox.script("openssl", #"[ "$1" = s_client ] && exec sleep 200; exec \#(real) "$@""#)
        }
        try sandbox.shell("PATH=$HOME:$PATH tickline")
        try #require(eventually { sandbox.processes.contains { $0.contains(isStuck ? "sleep" : "s_client") } })
        kill(try #require(ProcessLock(path: sandbox.path + "/.cache/tickline/refresher.lock").holder), SIGKILL)
        #expect(eventually { sandbox.processes.isEmpty })
    }

    @Test(
        .needsLinux(for: "a search that ends with PATH"),
        arguments: [
            (nil, "is not installed"), ("LibreSSL 3.3.6", "is not OpenSSL 1.1"),
            ("OpenSSL 1.0.2k", "is not OpenSSL 1.1"),
        ])
    func withoutASuitableOpenSSLItPolls(version: String?, cause: String) throws {
        let gateway = try SecureGateway()
        let sandbox = gateway.sandbox
        if let version { _ = try sandbox.script("openssl", #"echo "$1" >>"$HOME/calls"; echo \#(version)"#) }
        try sandbox.shell("ln -s $(command -v curl) curl")
        sandbox.variables["PATH"] = sandbox.path
        #expect(try doctor(sandbox).contains(cause))
        #expect(try shows("101.00", gateway))
        #expect(try eventually { try doctor(sandbox).hasPrefix("down: ") && doctor(sandbox).contains(cause) })
        #expect(try sandbox.run().errors == "")
        #expect(!sandbox["calls"].contains("s_client"))
    }

    @Test func anUnsuitableOpenSSLDoesNotHideALaterOne() throws {
        let gateway = try SecureGateway()
        let sandbox = gateway.sandbox
        _ = try sandbox.script("openssl", #"echo "$1" >>"$HOME/calls"; echo LibreSSL 3.3.6"#)
        sandbox.variables["PATH"] = sandbox.path + ":" + (sandbox.variables["PATH"] ?? "")
        #expect(opening(gateway) == "open")
        #expect(sandbox["calls"] == "version\n")
    }

    @Test func doctorNamesWhatRulesItOut() throws {
        let sandbox = try Sandbox(Server(Market([:]).handler))
        #expect(try doctor(sandbox) == "off: TICKLINE_GATEWAY is not an https address")
        try sandbox.write(#"{"interval":5}"#, to: Sandbox.settings)
        #expect(try doctor(sandbox) == "off: 'interval' is set, and 'stream' is not")
        #expect(try doctor(Sandbox()) == "off: TICKLINE_OFFLINE is set")
    }

    @Test func itStartsBeforeAPollIsDue() throws {
        let gateway = try SecureGateway()
        try gateway.sandbox.write(#"{"interval":600,"stream":true}"#, to: Sandbox.settings)
        try gateway.sandbox.run("refresh")
        try gateway.sandbox.run()
        #expect(eventually { !gateway.upgrades.isEmpty })
    }
}
