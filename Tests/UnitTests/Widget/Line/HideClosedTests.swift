import Line
import Testing

@testable import Support

@Suite(.bounded)
struct HideClosedTests {
    private let closed = #""state":"closed""#

    @Test func itLeavesOutClosedMarketsButNoPinAlertOrStalePrice() throws {
        let rig = try Rig(
            alerts: "RUNG above 2", favorites: "SHUT PIN OLD LIVE RUNG NEW",
            settings: #"{"hideClosed":true,"format":"{label}","symbols":{"PIN":{"pin":true}}}"#)
        for name in ["SHUT", "PIN"] { rig.feed(name, "1", closed) }
        rig.feed("OLD", "1", #""state":"stale""#)
        rig.feed("LIVE", "1")
        rig.feed("RUNG", each: "1 3", closed)
        #expect(rig.line() == "⚑ RUNG  PIN  OLD  LIVE  NEW …")
        #expect(rig.command("--for", "plain", "--width", "16").output == "⚑ RUNG  PIN  »3\n")
        #expect(rig.command("--for", "json").json.elements.count == 6)
    }

    @Test func theLineMayBeEmpty() throws {
        let rig = try Rig(settings: #"{"hideClosed":true}"#)
        rig.feed("AAPL", "1", closed)
        #expect(rig.line() == "")
        #expect(rig.command("--for", "waybar").json["text"].string == "")
    }

    @Test func aRunningBarKeepsNoRoomForAMarketThatHasClosed() throws {
        var composer = LineComposer(
            style: TickerStyle(), layout: Layout(), pages: .turning(every: nil), isFollowing: true)
        composer.hidesClosed = true
        var quote = try quote()
        #expect(composer.frame(of: [ticker(quote)], now: monday).spans.text == "AAPL $336.64 ▼1.11%")
        quote.declaredState = .closed
        #expect(composer.frame(of: [ticker(quote)], now: monday).spans.isEmpty)
    }
}
