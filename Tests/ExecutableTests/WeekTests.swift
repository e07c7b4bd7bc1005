import Formats
import Posix
import Prices
import Providers
import Testing

@testable import Support

/// A week on a fake clock: the network is down for two hours on Tuesday, Yahoo refuses for three on Wednesday, and
/// Thursday is a holiday.
@Suite(.bounded, .slow)
struct WeekTests {
    private static func market(at now: Double) -> Market {
        let tradingDays = [-3.0, 0, 1, 2, 4, 7].map { monday + $0 * day }
        let lastOpened = tradingDays.last { $0 + 13.5 * hour <= now } ?? monday
        let session = tradingDays.first { now < $0 + day } ?? monday
        var market = Market([:])
        market.clock = Clock(now: { now }, sleep: { _ in })
        let time = min(now, lastOpened + 20 * hour)
        let hours = Market.hours(
            open: session + 13.5 * hour, close: session + 20 * hour, early: session + 8 * hour, late: session + day)
        for name in ["AAPL", "MSFT"] {
            market.listings[name] = Market.Listing(price: "\(100 + Int(time) % 7)", time: time, meta: hours)
        }
        return market
    }

    private func week(_ favorites: String, providers: String, step: Double) throws -> Rig {
        let rig = try Rig(favorites: favorites, settings: #"{"providers":[\#(providers)]}"#, keys: Rig.keys, at: monday)
        rig.respond { [clock = rig.clock] request in
            let hours = (clock.now() - monday) / hour
            if (39..<41).contains(hours) { return .hang }
            if (62..<65).contains(hours), request.path.contains("yahoo") { return .reply(429, "") }
            return Self.market(at: clock.now()).reply(to: request)
        }
        var states: [MarketState] = []
        for hours in [15.0, 40, 42, 63, 88, 136, 168] {
            rig.run(for: monday + hours * hour - rig.now, step: step)
            states.append(try rig.state("AAPL"))
        }
        if !providers.hasPrefix("\"alphavantage") {
            #expect(states == [.live, .stale, .live, .live, .closed, .closed, .closed])
        }
        return rig
    }

    /// The most requests in any stretch of that length.
    private func peak(_ rig: Rig, within seconds: Double) -> Int {
        let times = rig.requests().map(\.time)
        var first = 0
        return times.indices.map { last in
            while times[last] - times[first] >= seconds { first += 1 }
            return last - first + 1
        }.max() ?? 0
    }

    @Test func byDefault() throws {
        let rig = try week("AAPL MSFT", providers: #""yahoo","cnbc""#, step: 15)
        #expect(
            [rig.requests(to: "yahoo").count, rig.requests(to: "cnbc").count, peak(rig, within: hour)] == [
                13_313, 877, 244,
            ])
    }

    @Test func withTiingo() throws {
        let rig = try week("AAPL MSFT", providers: #""tiingo""#, step: 60)
        #expect([rig.requests().count, peak(rig, within: hour), peak(rig, within: day)] == [1_392, 30, 291])
    }

    @Test func withAlpaca() throws {
        let rig = try week("AAPL MSFT", providers: #""alpaca""#, step: 15)
        #expect([rig.requests().count, peak(rig, within: hour), peak(rig, within: day)] == [10_110, 240, 2_575])
    }

    @Test func withAlphaVantage() throws {
        let rig = try week("AAPL MSFT", providers: #""alphavantage""#, step: 60)
        #expect([rig.requests().count, peak(rig, within: day), peak(rig, within: 1)] == [106, 16, 1])
    }
}
