import Prices
import Testing

@testable import Support

/// Which streamed prices are believed, and how they meet polled ones.
@Suite(.bounded)
struct TickTests {
    private static let bell = monday + 13.5 * hour
    private static let close = monday + 20 * hour
    private static let hours = Market.hours(open: bell, close: close, early: monday + 8 * hour, late: monday + day)

    /// AAPL at 101 from a close of 100, last traded at `traded`, with the stream up and quick enough to show each tick.
    private func rig(
        at start: Double = monday + 15 * hour, traded: Double? = nil, extendedHours: Bool = true,
        currency: String = "USD",
        price: String = "101", close: String = "100", meta: String = Self.hours
    ) throws -> Rig {
        let rig = try Rig(settings: #"{"tickSeconds":0.5,"extendedHours":\#(extendedHours)}"#, at: start)
        rig.list(
            "AAPL",
            Market.Listing(price: price, close: close, currency: currency, time: traded ?? start - 5, meta: meta))
        rig.startStreaming()
        return rig
    }

    @Test func aTickMovesThePolledQuoteAndItsHighlight() throws {
        let rig = try rig(meta: Self.hours + #","regularMarketChangePercent":1.0"#)
        rig.tick("AAPL", 102.37)
        #expect(rig.line() == "AAPL $102.37 ▲2.37%")
        #expect(rig["AAPL"]?.lastMove?.from.text == "101")
        #expect(rig["AAPL"]?.source == "yahoo")
        rig.list("AAPL", Market.Listing(price: "102.4", meta: Self.hours))
        try rig.force("AAPL")
        #expect(rig["AAPL"]?.lastMove?.from.text == "102.37")
    }

    @Test func penceStayPence() throws {
        let rig = try rig(currency: "GBp")
        rig.tick("AAPL", 108.5)
        #expect(rig.line() == "AAPL 108.50p ▲8.50%")
        rig.tick("AAPL", 1.09)
        rig.tick("AAPL", 109, currency: "GBP")
        #expect(rig.line() == "AAPL 108.50p ▲8.50%")
    }

    @Test(arguments: [(60, 1), (3 * day, 1), (-5 * minute, 1), (0, 0), (0, 2), (0, 3), (0, 4)] as [(Double, UInt8)])
    func oneThatIsOldEarlyOrOfOtherHoursIsDropped(ago: Double, hours: UInt8) throws {
        let rig = try rig()
        let before = rig["AAPL"]
        rig.tick("AAPL", 105, ago: ago, hours: hours)
        #expect(rig["AAPL"] == before)
    }

    @Test func aBadTickDoesNotHideAGoodOneBeforeIt() throws {
        let rig = try rig()
        rig.stream.send(tickMessage("AAPL", 101.5, at: rig.now - 1))
        rig.stream.send(tickMessage("AAPL", 102, at: rig.now))
        rig.tick("AAPL", 103, ago: -hour)
        #expect(rig["AAPL"]?.price.text == "102")
        #expect(rig["AAPL"]?.lastMove?.from.text == "101")
    }

    @Test func twoTicksCanShareASecondButAPollHasTheLastWord() throws {
        let rig = try rig()
        rig.tick("AAPL", 105, ago: 7)
        #expect(rig["AAPL"]?.price.text == "101")
        rig.tick("AAPL", 102)
        rig.tick("AAPL", 103, ago: 1)
        #expect(rig["AAPL"]?.price.text == "103")
    }

    @Test func aDelayedExchangeTicks() throws {
        let rig = try rig(traded: monday + 14.7 * hour)
        rig.tick("AAPL", 102, ago: 15 * minute)
        #expect(rig.line() == "AAPL $102.00 ▲2.00%")
    }

    @Test func aFloatTooCoarseForCentsIsNoMove() throws {
        let rig = try rig(price: "745123.45", close: "745000")
        rig.tick("AAPL", 745_123.45)
        #expect(rig["AAPL"]?.price.text == "745123.45")
        #expect(rig["AAPL"]?.lastMove == nil)
    }

    @Test func aShutMarketsReplayIsDropped() throws {
        let rig = try rig(at: Self.close + 2 * hour, traded: Self.close - 9)
        #expect(rig.stream.isConnected)
        rig.tick("AAPL", 105, ago: 2 * hour + 4)
        rig.tick("AAPL", 105)
        #expect(rig.line() == "AAPL $101.00 ▲1.00% closed")
    }

    @Test func afterHoursIsPostAndCountsFromTheClose() throws {
        let rig = try rig(at: Self.close + hour, traded: Self.close, meta: Self.hours + #","fulldayPrice":101.5"#)
        rig.tick("AAPL", 103.02, hours: 2)
        #expect(rig.line() == "AAPL $103.02 ▲1.00% post ▲2.0%")
        try rig.force("AAPL")
        #expect(rig.line() == "AAPL $103.02 ▲1.00% post ▲2.0%")
        rig.tick("AAPL", 104, ago: 9, hours: 2)
        #expect(rig.line() == "AAPL $103.02 ▲1.00% post ▲2.0%")
    }

    @Test func aPostTickWaitsForTheClose() throws {
        let rig = try rig(at: Self.close - 4)
        rig.run(for: 3)
        rig.tick("AAPL", 105, hours: 2)
        #expect(rig["AAPL"]?.extended == nil)
    }

    @Test func extendedHoursCanBeRefused() throws {
        let rig = try rig(at: Self.bell - hour, traded: monday - 2 * day, extendedHours: false)
        #expect(rig.stream.attempts.isEmpty)
    }

    @Test func theFirstTradeOfADayWaitsForItsClose() throws {
        let rig = try rig(at: Self.bell - 9, traded: monday - 2 * day - 4 * hour)
        rig.tick("AAPL", 103.02, hours: 0)
        #expect(rig.line() == "AAPL $103.02 ▲2.00% pre")
        rig.run(for: 20)
        rig.tick("AAPL", 104)
        #expect(rig["AAPL"]?.price.text == "101")
    }

    @Test func aSlowerPollKeepsTheTickAndWakesNoFallback() throws {
        let rig = try rig()
        rig.tick("AAPL", 102)
        let tick = rig["AAPL"]?.lastMove
        rig.list("AAPL", Market.Listing(price: "101.5", close: "96", time: rig.now - 3, meta: Self.hours))
        rig.run(for: 3 * minute)
        #expect(rig.line() == "AAPL $102.00 ▲6.25%")
        #expect(rig["AAPL"]?.lastMove == tick)
        #expect(rig.requests(to: "cnbc").isEmpty)
        #expect(rig.command("doctor").output.contains("is older") == false)
    }

    @Test func aPollOfYesterdayDoesNotLendItsClose() throws {
        let rig = try rig()
        rig.tick("AAPL", 102)
        rig.list("AAPL", Market.Listing(price: "100", close: "90", time: monday - 3 * day, meta: Self.hours))
        try rig.force("AAPL")
        #expect(rig.line() == "AAPL $102.00 ▲2.00%")
    }

    @Test func theOfficialCloseReplacesTheLastTick() throws {
        let rig = try rig(at: Self.close - 4)
        rig.tick("AAPL", 102)
        rig.list("AAPL", Market.Listing(price: "102.05", time: Self.close - 3, meta: Self.hours))
        rig.run(for: minute)
        #expect(rig.line() == "AAPL $102.05 ▲2.05% closed")
        #expect(rig.requests(to: "cnbc").isEmpty)
    }

    @Test func aFeedIsLeftAlone() throws {
        let rig = try rig()
        rig.stream.send(tickMessage("AAPL", 102, at: rig.now + 1))
        rig.feed("AAPL", "99")
        rig.run(for: 2)
        #expect(rig["AAPL"]?.price.text == "99")
    }
}
