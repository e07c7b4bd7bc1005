import Line
import Prices
import Spans
import Testing

@testable import Support

/// A running bar does not jitter.
@Suite(.bounded)
struct SteadinessTests {
    /// The frames of a stream, each from the prices of A and B. Both closed at 200.
    private func frames(_ prices: [(String, String)], layout: Layout) throws -> [String] {
        var composer = LineComposer(
            style: TickerStyle(), layout: layout, pages: .turning(every: nil), isFollowing: true)
        return try prices.map { first, second in
            let tickers = try [quote("A", first, close: "200"), quote("B", second, close: "200")].map { ticker($0) }
            return composer.frame(of: tickers, now: monday).spans.withoutTrailingSpaces.text
        }
    }

    @Test func aMoveThatHoversAtOnePercentKeepsItsFigure() throws {
        let prices = ["201.98", "202", "201.8", "202.1", "201.6", "201.5", "201.98"].map { ($0, "201") }
        #expect(
            try frames(prices, layout: Layout(template: Template("{label} {move}"))) == [
                "A ▲  B ▲", "A ▲1.0%  B ▲", "A ▲0.9%  B ▲", "A ▲1.1%  B ▲", "A ▲0.8%  B ▲", "A ▲  B ▲", "A ▲  B ▲",
            ])
    }

    @Test func twoCloseMoversKeepTheirPlacesUntilOneIsClearlyAhead() throws {
        let prices = [("204", "203.9"), ("203.9", "204.1"), ("204.1", "204"), ("203.8", "204.2"), ("204", "204.6")]
        let layout = Layout(template: try Template("{label}"), order: .movers)
        #expect(try frames(prices, layout: layout) == ["A  B", "A  B", "A  B", "A  B", "B  A"])
    }

    @Test func aLostArrowOrDigitMovesNoNeighbour() throws {
        let prices = ["200.02", "200", "199.98"].map { ($0, "201") }
        #expect(
            try frames(prices, layout: Layout(template: .brief)) == [
                "A 200.02 ▲  B 201.00 ▲", "A 200.00    B 201.00 ▲", "A 199.98 ▼  B 201.00 ▲",
            ])
        let thousand = try frames([("1000", "1"), ("999.99", "1")], layout: Layout(template: Template("{number}")))
        #expect(thousand == ["1,000.00  1.00", "999.99    1.00"])
    }

    @Test func aLineThatOnlyJustFitsDoesNotSwapFormats() throws {
        let lines = try frames(["200.02", "200", "200.02"].map { ($0, "201") }, layout: Layout(width: 33))
        #expect(lines.allSatisfy { !$0.contains("$") }, "\(lines)")
    }
}
