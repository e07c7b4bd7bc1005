import Foundation
import Line
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct HighlightTests {
    @Test(arguments: [
        ("1000", "1000.01", "$1,000.0[1]"), ("1000", "1000.10", "$1,000[.10]"), ("1000", "1001", "$1,00[1.00]"),
        ("1000", "1010", "$1,0[10.00]"), ("1000", "1100", "$1[,100.00]"), ("1000", "2000", "$[2,000.00]"),
        ("1000", "999.99", "${999.99}"), ("100", "1000", "$[1,000.00]"), ("1100", "100", "${100.00}"),
        ("5", "-5", "{-}${5.00}"), ("187.421", "187.424", "$187.42"), ("-5", "5", "$[5.00]"),
        ("-5.01", "-5.03", "-$5.0{3}"),
    ])
    func table(from: String, to: String, expected: String) throws {
        #expect(
            Fields(ticker(try quote("X", to, from: from)), style: TickerStyle(), now: monday)[.price].marked == expected
        )
    }

    @Test func unitsAreNeverColoured() throws {
        var german = TickerStyle()
        german.numbers = NumberStyle(locale: "de_DE")
        let euros = ticker(try quote("X", "1234.6", from: "1234.5", currency: "EUR"))
        #expect(Fields(euros, style: german, now: monday)[.price].marked == "1.234[,60] €")
        let pence = ticker(try quote("X.L", "15.2", from: "15.3", currency: "GBp"))
        #expect(Fields(pence, style: TickerStyle(), now: monday)[.price].marked == "15{.20}p")
        let rate = ticker(try quote("EURUSD=X", "1.0847", from: "1.0842"))
        #expect(Fields(rate, style: TickerStyle(), now: monday)[.price].marked == "1.084[7]")
    }

    @Test func itEnds() throws {
        let ticker = ticker(try quote("X", "2", from: "1"))
        #expect(Fields(ticker, style: TickerStyle(), now: monday + 29.9)[.price].marked == "$[2.00]")
        #expect(Fields(ticker, style: TickerStyle(), now: monday + 30)[.price].marked == "$2.00")
    }

    @Test func whatIsATick() throws {
        let old = try quote("X", "10", from: "9")
        func tick(_ new: Quote) -> Quote.LastMove? {
            new.succeeding(old, at: new.time, extendedHours: true, decimals: nil, tickSeconds: 3).lastMove
        }
        #expect(
            tick(try quote("X", "11", at: monday + 5)) == Quote.LastMove(from: old.price, time: monday + 5, pace: 5))
        #expect(tick(try quote("X", "10.004", at: monday + 5)) == old.lastMove)
        #expect(tick(try quote("X", "11", at: monday + 6 * minute)) == nil)
        #expect(tick(try quote("X", "11", at: monday + 5, source: "cnbc")) == nil)
        #expect(tick(try quote("X", "11", currency: "EUR", at: monday + 5)) == nil)
        #expect(old.succeeding(nil, at: monday, extendedHours: true, decimals: nil, tickSeconds: 3).lastMove == nil)
    }

    private func roll(_ from: String, _ to: String, decimals: Int = 0) throws -> [String] {
        var frames: [String] = []
        for step in 0...200 {
            var text = PriceText(try amount(to), decimals: decimals, currency: nil, style: NumberStyle())
            text.highlight(from: try amount(from))
            text.roll(from: try amount(from), progress: Double(step) / 200)
            if frames.last != text.text { frames.append(text.text) }
        }
        return frames
    }

    @Test func digitsRollTheWayThePriceWent() throws {
        #expect(try roll("12", "15") == ["12", "13", "14", "15"])
        #expect(try roll("15", "12") == ["15", "14", "13", "12"])
        #expect(try roll("18", "21") == ["18", "19", "20", "21"])
        #expect(try roll("21", "18") == ["21", "20", "19", "18"])
        #expect(try roll("9", "19") == ["19"])
        #expect(try roll("-0.0019", "-0.0011", decimals: 4) == ["-0.0019", "-0.0010", "-0.0011"])
    }

    @Test func atTenPricesASecondTheLineMostlyShowsOneThatTraded() throws {
        let style = TickerStyle(motion: Motion(rollSeconds: 0.25))
        var composer = LineComposer(
            style: style, layout: Layout(template: try Template("{number}")), pages: .held(every: nil),
            isFollowing: true)
        var rolledTicks: Set<Int> = []
        for frame in 0..<300 {
            let number = frame / 6
            let (price, earlier) = number % 2 == 0 ? ("1.09", "1.01") : ("1.01", "1.09")
            let ticker = ticker(try quote("X", price, from: earlier, at: monday + Double(number) / 10))
            if composer.frame(of: [ticker], now: monday + Double(frame) / 60 + 0.001).spans.text != price {
                rolledTicks.insert(number)
            }
        }
        #expect(rolledTicks.sorted() == [0, 8, 16, 24, 32, 40, 48])
    }
}
