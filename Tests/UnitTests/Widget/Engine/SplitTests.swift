import Formats
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct SplitTests {
    private let opening = monday + day + 13.5 * hour

    /// XYZ closed at 0.57 on Monday, and it is now a minute after Tuesday's opening.
    private func rig(holdings: String = "", alerts: String = "") throws -> Rig {
        let rig = try Rig(alerts: alerts, favorites: "XYZ")
        try rig.write(holdings, to: Sandbox.holdings)
        rig.list("XYZ", Market.Listing(price: "0.57", close: "0.57"))
        rig.run(for: 2)
        rig.now = opening + minute
        return rig
    }

    private func reverseSplit(_ rig: Rig, close: String = "0.57") {
        rig.report(splits: [(opening, "1", "49.426")])
        rig.list("XYZ", Market.Listing(price: "28", close: close))
        rig.run(for: 2)
    }

    @Test(arguments: [
        ("4", "1", true), ("1", "49.426", true), ("3", "2", true), ("150", "100", true), ("2000", "1000", true),
        ("1000", "49426", true), ("7", "9", true), ("1281", "1000", false), ("239", "100", false),
        ("888", "1000", false), ("11", "10", false),
    ])
    func aPlainRatioIsASplitAndAnOddOneASpinOff(new: String, old: String, isPlain: Bool) {
        #expect(Split(time: 0, newShares: Amount(new), oldShares: Amount(old))?.isPlain == isPlain)
    }

    @Test(arguments: ["0.57", "28.17282"])
    func theCloseIsRestatedOnceWhetherOrNotTheProviderHas(close: String) throws {
        let rig = try rig()
        reverseSplit(rig, close: close)
        rig.run(for: 10 * minute, step: 15)
        #expect(rig.line() == "XYZ $28.00 ▼0.61%")
        #expect(rig.splitRequestCount == 1)
    }

    @Test func aRealLeapIsAskedAboutOnceAndThenTold() throws {
        let rig = try rig(alerts: "XYZ move 5%")
        rig.report(splits: [(opening - 30 * day, "1", "2")])
        rig.list("XYZ", Market.Listing(price: "1.14", close: "0.57"))
        rig.run(for: 10 * minute, step: 15)
        #expect(rig.line() == "⚑ XYZ $1.14 ▲100.00%")
        #expect(rig.splitRequestCount == 1)
    }

    @Test func aSplitThatIsNotListedBeforeTheBellIsAskedAboutAgainAfterIt() throws {
        let rig = try rig()
        let hours = Market.hours(open: opening, close: opening + 6.5 * hour, early: opening - 5.5 * hour)
        let early = Market.Listing(
            price: "0.57", close: "0.57", time: opening - 17.5 * hour, meta: hours + #","fulldayPrice":28"#)
        rig.now = opening - minute
        rig.list("XYZ", early)
        rig.run(for: minute)
        rig.report(splits: [(opening, "1", "49.426")])
        rig.list("XYZ", Market.Listing(price: "28", close: "0.57", meta: hours))
        rig.run(for: minute)
        #expect(rig.line() == "XYZ $28.00 ▼0.61%")
        #expect(rig.splitRequestCount == 2)
    }

    @Test func aTickThatLeapsWaitsForThePoll() throws {
        let rig = try Rig(alerts: "AAPL below 80")
        rig.list("AAPL", Market.Listing(price: "100"))
        rig.startStreaming()
        rig.tick("AAPL", 66)
        #expect(rig.line() == "AAPL $100.00 0.00%")
        rig.list("AAPL", Market.Listing(price: "66"))
        rig.run(for: 20)
        #expect(rig.fired == ["66"])
    }
}
