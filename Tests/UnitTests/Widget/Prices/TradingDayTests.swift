import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct TradingDayTests {
    @Test(arguments: [(8, 0), (13.5, 0), (23.9, 0), (31.9, 0), (32, 1), (7.9, -1)] as [(Double, Double)])
    func itRunsFromOnePreMarketToTheNext(hours: Double, days: Double) {
        let found = TradingDay(at: monday + hours * hour, hours: newYorkHours(monday))
        #expect(found.open == monday + days * day + 13.5 * hour)
    }

    @Test func aChangeOfTheClocksIsNoNewDay() {
        let summer = TradingDay(open: monday + 13.5 * hour)
        #expect([14.5, 36.5].map { TradingDay(open: monday + $0 * hour).isAfter(summer) } == [false, true])
    }

    @Test func withoutHoursMidnightSplitsNoSession() throws {
        let quote = try quote(at: monday - minute)
        #expect([minute, 2 * hour].map { quote.isOfSameDay(as: monday + $0, orWithin: hour) } == [true, false])
        #expect(quote.tradingDay.open == monday - day)
    }
}
