import Formats
import Posix
import Refresher
import Store
import Testing

@testable import Support

/// The refresher as its process runs it: asleep until the time that it names, or until the cache changes.
@Suite(.bounded)
struct SleepTests {
    /// The times of its steps.
    private func steps(of rig: Rig, for seconds: Double) -> [Double] {
        var refresher = Refresher(rig.world)
        var times: [Double] = []
        let end = rig.now + seconds
        while rig.now < end {
            _ = WantedSymbols(home: rig.home).note([], at: rig.now)
            let cache = rig.text(of: Sandbox.cache)
            _ = refresher.step()
            times.append(rig.now)
            rig.now = rig.text(of: Sandbox.cache) == cache ? max(rig.now + 0.001, refresher.nextStep) : rig.now + 0.2
        }
        return times
    }

    private func gaps(_ rig: Rig) -> Set<Int> {
        let times = rig.requests().map(\.time)
        return Set(zip(times, times.dropFirst()).map { Int(($1 - $0).rounded()) })
    }

    @Test func aTradingPriceIsPolledOnTime() throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        #expect(steps(of: rig, for: 600).count == 80)
        #expect(gaps(rig) == [15])
    }

    @Test func aClosedMarketTakesAboutAStepAMinute() throws {
        let rig = try Rig(at: monday + 22 * hour)
        let hours = Market.hours(open: monday + 13.5 * hour, close: monday + 20 * hour)
        rig.list("AAPL", Market.Listing(price: "101", time: monday + 20 * hour, meta: hours))
        #expect(steps(of: rig, for: hour).count < 70)
        #expect(gaps(rig) == [900])
    }

    @Test func aBackOffEndsOnTime() throws {
        let rig = try Rig(settings: #"{"providers":["cnbc"]}"#)
        rig.respond { _ in .reply(500, "") }
        _ = steps(of: rig, for: 110)
        #expect(gaps(rig) == [15, 30, 60])
    }

    @Test func quickBatchesShareAPublicationAfterTheFirst() throws {
        let names = (1...100).map { "S\($0)" }
        let rig = try Rig(favorites: names.joined(by: "\n"))
        let market = rig.market(Dictionary(uniqueKeysWithValues: names.map { ($0, "101") }))
        let cachedAtEachRequest = Guarded<[Int]>([])
        rig.respond { [home = rig.home] request in
            cachedAtEachRequest.update { $0.append(QuoteCache(home: home).symbols.count) }
            market.clock.sleep(0.2)
            return market.reply(to: request)
        }
        rig.run(for: 1)
        #expect(cachedAtEachRequest.value == [0, 20, 20, 20, 80])
        #expect(QuoteCache(home: rig.home).symbols.count == 100)
    }
}
