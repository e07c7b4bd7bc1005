import Prices
import Testing

@testable import Support

/// When a running refresher lets a price turn stale.
@Suite(.bounded)
struct StaleTests {
    /// The states that the symbol has at each of so many seconds.
    private func states(of name: String, in rig: Rig, for seconds: Int) throws -> [MarketState] {
        try (0..<seconds).map { _ in
            rig.run(for: 1)
            return try rig.state(name)
        }
    }

    @Test func whenTheNetworkGoesAPriceIsStaleWithinAMinute() throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.run(for: 20)
        rig.respond { _ in .hang }
        let states = try states(of: "AAPL", in: rig, for: 60)
        #expect(states.prefix(45).allSatisfy { $0 == .live } && states.last == .stale)
    }

    @Test func aCoinStaysLiveWhenTheCloseSlowsItsPolls() throws {
        let close = monday + 20 * hour
        let rig = try Rig(favorites: "AAPL BTC-USD", at: close - 20)
        rig.list("AAPL", Market.Listing(price: "101", meta: Market.hours(open: close - 6 * hour, close: close)))
        rig.list("BTC-USD", Market.Listing(price: "101", type: "CRYPTOCURRENCY"))
        #expect(try states(of: "BTC-USD", in: rig, for: 200).allSatisfy { $0 == .live })
    }

    @Test func aPriceStaysLiveWhenABrokenBatchSlowsItsPolls() throws {
        let rig = try Rig(settings: #"{"providers":["yahoo"]}"#)
        rig.list("AAPL", Market.Listing(price: "101"))
        rig.run(for: 20)
        rig.intercept { $0.path.hasSuffix("spark") ? .reply(500, "") : nil }
        #expect(try states(of: "AAPL", in: rig, for: 200).allSatisfy { $0 == .live })
    }
}
