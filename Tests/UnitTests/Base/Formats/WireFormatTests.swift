import Formats
import Foundation
import Posix
import Prices
import Testing

@testable import Providers
@testable import Support

@Suite(.bounded)
struct WireFormatTests {
    private func messages(in bytes: [UInt8], cutEvery size: Int = .max) throws -> [WebSocketMessage] {
        var reader = WebSocketReader()
        return try stride(from: 0, to: bytes.count, by: size).flatMap {
            try reader.messages(adding: Array(bytes[$0...].prefix(size)))
        }
    }

    private func price(_ message: String) -> StreamedPrice? { YahooStream.price(in: Array(message.utf8)) }

    private let conversation =
        serverFrame(0x01, "Hel".utf8) + serverFrame(0x89, [7]) + serverFrame(0x80, "lo".utf8)
        + serverFrame(0x81, [UInt8](repeating: 65, count: 300))

    @Test func base64AgreesWithFoundation() {
        var random = Seeded(state: 64)
        for length in 0..<40 {
            let bytes = (0..<length).map { _ in UInt8(random.int(0...255)) }
            #expect(Base64.text(of: bytes) == Data(bytes).base64EncodedString())
            #expect(Base64.bytes(in: Data(bytes).base64EncodedString()) == bytes)
        }
        #expect(Base64.bytes(in: "a b") == nil)
    }

    @Test(arguments: [1, 2, 7, 1_000])
    func fragmentsAreJoinedHoweverTheBytesArrive(size: Int) throws {
        let expected = [
            WebSocketMessage(.ping, [7]), WebSocketMessage(.text, Array("Hello".utf8)),
            WebSocketMessage(.text, [UInt8](repeating: 65, count: 300)),
        ]
        #expect(try messages(in: conversation, cutEvery: size) == expected)
    }

    @Test func ourFramesAreMasked() {
        // The example in section 5.7 of RFC 6455.
        let hello = WebSocketMessage(.text, Array("Hello".utf8)).frame(mask: 0x37FA_213D)
        #expect(hello == [0x81, 0x85, 0x37, 0xFA, 0x21, 0x3D, 0x7F, 0x9F, 0x4D, 0x51, 0x58])
        let long = WebSocketMessage(.text, [UInt8](repeating: 0, count: 300)).frame(mask: 0)
        #expect(long.prefix(4) == [0x81, 0xFE, 1, 44])
    }

    @Test func aMessageOverTheLimitIsRefusedBeforeItIsRead() throws {
        let most = [UInt8](repeating: 65, count: Limits.streamMessageBytes)
        #expect(try messages(in: serverFrame(0x81, most)).count == 1)
        #expect(throws: WebSocketReader.Fault.tooLarge) {
            try messages(in: [0x81, 127] + [UInt8](repeating: 255, count: 8))
        }
        #expect(throws: WebSocketReader.Fault.tooLarge) {
            try messages(in: serverFrame(0x01, most) + serverFrame(0x00, [65]))
        }
    }

    @Test(arguments: [[0x80, 0], [0xC1, 0], [0x83, 0], [0x81, 0x80], [0x09, 0], [0x01, 0, 0x81, 0]] as [[UInt8]])
    func malformedFramesAreRefused(bytes: [UInt8]) {
        #expect(throws: WebSocketReader.Fault.malformed) { try messages(in: bytes) }
    }

    @Test(arguments: ["753.42", "673.325", "0.0000123", "1.11391", "131071.99", "110736", "-37.63"])
    func aFloatBecomesTheDecimalThatWasMeant(text: String) throws {
        #expect(price(tickMessage("A", try #require(Float(text)), at: monday))?.price.text == text)
    }

    @Test(arguments: [0, .nan, .infinity, 1e30, 1e-30] as [Float])
    func whatIsNoPriceIsPassedOver(number: Float) { #expect(price(tickMessage("A", number, at: monday)) == nil) }

    @Test func otherMessagesArePassedOver() {
        let heartbeat = Data(tickBytes("A", 1, at: monday) + [0x30, 7]).base64EncodedString()
        #expect(price(#"{"type":"pricing","message":"\#(heartbeat)"}"#) == nil)
        #expect(price(tickMessage("A", 1, at: monday).replacing("pricing", with: "news")) == nil)
    }

    @Test func damagedFramesNeverTrap() {
        let read = mutations(of: conversation, count: 3_000).compactMap { try? messages(in: $0, cutEvery: 50) }
        #expect(read.count > 1_000)
        #expect(read.count < 3_000)
    }

    @Test func damagedTicksNeverTrapOrMoveAPriceFar() throws {
        let held = try quote("BTC-USD", "83000.5", close: "82000", at: monday - 1)
        let sample =
            tickBytes("BTC-USD", 83_074.89, at: monday, currency: "USD") + [0x81, 2] + [UInt8](repeating: 1, count: 8)
        let wrapped = mutations(of: sample, count: 4_000).map {
            Array(#"{"type":"pricing","message":"\#(Data($0).base64EncodedString())"}"#.utf8)
        }
        let ticks = (wrapped + mutations(of: tickMessage("BTC-USD", 83_074.89, at: monday))).compactMap(
            YahooStream.price)
        let taken = ticks.compactMap { held.taking($0, at: monday, extendedHours: true) }
        #expect(taken.count > 200)
        #expect(taken.allSatisfy { (41_500...166_001).contains($0.price.double) })
        #expect(taken.allSatisfy { (monday - 1...monday).contains($0.time) })
    }

    private func route(_ variables: String) -> String {
        let pairs = variables.words.compactMap { $0.cut(at: "=") }.map { ($0.before, $0.after) }
        do {
            let route = try Route(
                streaming: YahooStream.request(userAgent: nil),
                environment: Environment(Dictionary(uniqueKeysWithValues: pairs)))
            let via = route.proxy.map { ["via", $0.text, $0.user, $0.password].compactMap { $0 } } ?? []
            return ([route.server.text + route.target] + via).joined(by: " ").replacing(".finance.yahoo.com", with: "")
        } catch {
            return "\(error)"
        }
    }

    @Test(arguments: [
        ("", "streamer:443/?version=2"), ("http_proxy=p:1", "streamer:443/?version=2"),
        ("https_proxy=http://p:3128/", "streamer:443/?version=2 via p:3128"),
        ("HTTPS_PROXY=p ALL_PROXY=q:1", "streamer:443/?version=2 via p:1080"),
        ("all_proxy=http://me:a%40b@[::1]:8", "streamer:443/?version=2 via [::1]:8 me a@b"),
        ("https_proxy=p:1 no_proxy=a.example,.yahoo.com", "streamer:443/?version=2"),
        ("https_proxy=p:1 NO_PROXY=*", "streamer:443/?version=2"),
        ("https_proxy=p:1 no_proxy=hoo.com,query1.finance.yahoo.com", "streamer:443/?version=2 via p:1"),
        ("all_proxy=socks5h://p:1", "unusableProxy"), ("https_proxy=https://p:1", "unusableProxy"),
        ("https_proxy=p:x", "unusableProxy"), ("https_proxy=-p", "unusableProxy"),
        ("TICKLINE_GATEWAY=https://[::1]:8 https_proxy=p:1", "[::1]:8/streamer/?version=2"),
        ("TICKLINE_GATEWAY=https://me:pw@localhost https_proxy=p:1", "localhost:443/streamer/?version=2"),
        ("TICKLINE_GATEWAY=http://g:1", "plainGateway"), ("TICKLINE_GATEWAY=g", "plainGateway"),
        ("TICKLINE_GATEWAY=https://g/x https_proxy=p:1", "g:443/x/streamer/?version=2 via p:1"),
        ("TICKLINE_GATEWAY=https://localhost:9 https_proxy=p:1", "localhost:9/streamer/?version=2"),
    ])
    func theWayIsCurls(variables: String, expected: String) { #expect(route(variables) == expected) }
}
