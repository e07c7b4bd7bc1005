import Line
import Prices
import Spans
import Testing

@testable import Support

@Suite(.bounded)
struct StateTests {
    private let friday = monday + 4 * day

    private func listed(traded: Double, checked: Double, session: Double) throws -> Quote {
        var quote = try quote("X", "102", close: "100", at: traded)
        (quote.checked, quote.hours) = (checked, newYorkHours(session))
        return quote
    }

    private func drawn(_ quote: Quote, at now: Double, color: Bool = true, extendedHours: Bool = true) -> String {
        var style = TickerStyle()
        style.hasColor = color
        let ticker = Ticker(quote.symbol, entry: .quote(quote), at: now, extendedHours: extendedHours)
        return Fields(ticker, style: style, now: now).filling(.full).marked
    }

    @Test func pendingAndUnknownAreNeverZero() throws {
        let name = try symbol("XYZ")
        let tickers = [nil, .unknown(name, checked: monday, wait: 0)].map { Ticker(name, entry: $0, at: monday) }
        #expect(
            tickers.map { Fields($0, style: TickerStyle(), now: monday).filling(.full).marked } == [
                "XYZ <…>", "XYZ <?>",
            ])
        #expect(
            Fields(tickers[0], style: TickerStyle(), now: monday).filling(try Template("{label} {percent}")).text
                == "XYZ …")
    }

    @Test func aMinuteWithoutAnAnswerIsStale() throws {
        let noon = monday + 16 * hour
        var quote = try listed(traded: noon - 2 * minute, checked: noon, session: monday)
        quote.lastMove = Quote.LastMove(from: .one, time: noon + 59)
        #expect(drawn(quote, at: noon + 59) == "X $[102.00] [▲2.00%]")
        #expect(drawn(quote, at: noon + 60) == "<X $102.00 ▲2.00% 3m>")
        #expect(drawn(quote, at: noon + 6 * hour) == "<X $102.00 ▲2.00% 6h>")
        quote.period = 600
        #expect([1_799, 1_800].map { quote.state(at: noon + $0, extendedHours: true) } == [.live, .stale])
        (quote.period, quote.source) = (nil, Quote.feedSource)
        #expect([299, 300].map { quote.state(at: noon + $0, extendedHours: true) } == [.live, .stale])
    }

    @Test func aWeekendKeepsFridaysChangeUntilTheUsualHour() throws {
        let quote = try listed(traded: friday + 20 * hour, checked: friday + 25 * hour, session: friday)
        #expect(drawn(quote, at: friday + 34 * hour) == "(X $102.00 )([▲2.00%])")
        #expect(drawn(quote, at: friday + 34 * hour, color: false).hasSuffix("([▲2.00%])< closed>"))
        let usualOpen = friday + day + 13.5 * hour
        #expect([59, 60].map { quote.state(at: usualOpen + $0, extendedHours: true) } == [.closed, .stale])
    }

    @Test(arguments: [(40 * minute, MarketState.live), (15 * minute, .live), (20 * hour, .closed), (90 * day, .stale)])
    func justFetchedDuringTheSession(sinceTrade: Double, expected: MarketState) throws {
        let now = monday + 16 * hour
        #expect(
            try listed(traded: now - sinceTrade, checked: now, session: monday).state(at: now, extendedHours: true)
                == expected)
    }

    @Test func withUnknownHoursAnHourWithoutATradeIsClosed() throws {
        var quote = try quote()
        (quote.checked, quote.period) = (monday + 59 * minute, minute)
        #expect([59, 61].map { quote.state(at: monday + $0 * minute, extendedHours: true) } == [.live, .closed])
    }

    @Test func afterHoursThePriceIsTheLatestAndThePercentageTheSessions() throws {
        let evening = monday + 21 * hour
        var quote = try listed(traded: monday + 20 * hour, checked: evening, session: monday)
        quote.extended = Quote.Extended(price: try amount("101.49"), state: .post, time: evening, until: evening + 30)
        #expect(drawn(quote, at: evening) == "X $101.49 [▲2.00%]< post>")
        #expect(drawn(quote, at: evening, extendedHours: false) == "(X $102.00 )([▲2.00%])")
        #expect(drawn(quote, at: evening + 31) == "(X $102.00 )([▲2.00%])")
    }

    @Test func aCoinIsQuietForADayAtMost() throws {
        var coin = try quote("ZRC-USD")
        (coin.hours, coin.period) = (TradingHours(open: monday, close: monday + day - 60), day)
        #expect([23, 25].map { coin.state(at: monday + $0 * hour, extendedHours: true) } == [.live, .closed])
    }

    @Test func anAnswerFromTheFutureIsStale() throws {
        #expect(try quote().state(at: monday - hour, extendedHours: true) == .stale)
    }

    @Test func aFlatDayHasNoArrow() throws {
        #expect(drawn(try quote("X", "336.64", close: "336.63"), at: monday) == "X $336.64 <0.00%>")
    }
}
