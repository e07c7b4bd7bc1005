import Prices
import Testing

@testable import Support

/// A stream sleeps until these times, so no change may come before them.
@Suite(.bounded)
struct NextChangeTests {
    @Test(arguments: [false, true], [9.0, 14, 19.95, 20.5])
    func noStateOrAgeChangesSooner(hasHours: Bool, tradeHour: Double) throws {
        var quote = try quote("AAPL", "101", close: "100", at: monday + tradeHour * hour)
        quote.period = hour
        if hasHours {
            quote.hours = TradingHours(open: monday + 13.5 * hour, close: monday + 20 * hour, lateClose: monday + day)
            if tradeHour > 20 {
                quote.extended = Quote.Extended(
                    price: .one, state: .post, time: monday + 20 * hour, until: monday + 21 * hour)
            }
        }
        var changes = 0
        for now in stride(from: quote.time, to: quote.time + day, by: 20) {
            let (before, after) = (
                try #require(Reading(.quote(quote), at: now, extendedHours: true)),
                try #require(Reading(.quote(quote), at: now + 20, extendedHours: true))
            )
            guard before.state != after.state || before.age(at: now) != after.age(at: now + 20) else { continue }
            let next = min(quote.nextChangeOfState(after: now, extendedHours: true), before.nextChangeOfAge(after: now))
            #expect(next > now && next <= now + 20)
            changes += 1
        }
        #expect(changes > 0)
    }
}
