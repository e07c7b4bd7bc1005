import Prices
import Testing

@testable import Support

/// How often streamed prices are published, and what highlights and alerts make of the ticks in between.
@Suite(.bounded)
struct PaceTests {
    private static let close = monday + 20 * hour
    private static let hours = Market.hours(
        open: monday + 13.5 * hour, close: close, early: monday + 8 * hour, late: monday + day)

    private func rig(settings: String = "{}", alerts: String = "", at start: Double = monday + 15 * hour) throws -> Rig
    {
        let rig = try Rig(favorites: "AAPL MSFT", settings: settings, at: start)
        try rig.write(alerts, to: Rig.alerts)
        for name in ["AAPL", "MSFT"] { rig.list(name, Market.Listing(price: "101", time: start - 5, meta: Self.hours)) }
        rig.startStreaming()
        return rig
    }

    @Test(arguments: [("{}", 3.0), (#"{"tickSeconds":0.5}"#, 0.5), (#"{"tickSeconds":8}"#, 8)])
    func theFirstTickShowsAtOnceAndTheRestAtThePace(settings: String, pace: Double) throws {
        let rig = try rig(settings: settings)
        var seen: [String] = []
        for step in 0..<9 {
            rig.stream.send(tickMessage("AAPL", 110 + Float(step), at: rig.now))
            rig.run(for: pace / 4, step: pace / 4)
            seen.append(rig["AAPL"]?.price.text ?? "")
        }
        #expect(seen == ["110", "110", "110", "110", "114", "114", "114", "114", "118"])
    }

    @Test func aTickAfterAQuietSpellShowsAtOnce() throws {
        let rig = try rig()
        rig.tick("AAPL", 102)
        rig.run(for: 2)
        rig.tick("MSFT", 103)
        #expect(rig["MSFT"]?.price.text == "103")
    }

    @Test func changesRollTogetherFromThePricesOnShow() throws {
        let rig = try rig()
        rig.tick("AAPL", 102)
        rig.stream.send(tickMessage("MSFT", 105, at: rig.now))
        rig.tick("AAPL", 109)
        rig.tick("AAPL", 102.5)
        #expect(rig.line() == "AAPL $102.00 ▲2.00%  MSFT $101.00 ▲1.00%")
        rig.run(for: 1)
        #expect(rig.line() == "AAPL $102.50 ▲2.50%  MSFT $105.00 ▲5.00%")
        #expect([rig["AAPL"]?.lastMove?.from.text, rig["MSFT"]?.lastMove?.from.text] == ["102", "101"])
        #expect(rig["AAPL"]?.lastMove?.time == rig["MSFT"]?.lastMove?.time)
    }

    @Test func anAlertSeesOneTickAmongHundreds() throws {
        let rig = try rig(alerts: "AAPL above 110")
        rig.tick("AAPL", 102)
        for price in [111] + [Float](repeating: 103, count: 300) {
            rig.stream.send(tickMessage("AAPL", price, at: rig.now))
        }
        rig.run(for: 3)
        #expect(rig.fired == ["111"])
        #expect(rig["AAPL"]?.price.text == "103")
    }

    @Test func anAlertSeesATickThatAPollOvertakes() throws {
        let rig = try rig(settings: #"{"tickSeconds":60}"#, alerts: "AAPL above 110")
        rig.tick("AAPL", 102)
        rig.tick("AAPL", 111)
        rig.list("AAPL", Market.Listing(price: "104", meta: Self.hours))
        rig.run(for: 20)
        #expect(rig.fired == ["111"])
        #expect(rig["AAPL"]?.price.text == "104")
        #expect(rig["AAPL"]?.lastMove?.from.text == "102")
        rig.run(for: minute)
        #expect(rig.fired == ["111"])
    }

    @Test(arguments: [true, false])
    func anAlertSeesTheLastTickBeforeTheBell(extendedHours: Bool) throws {
        let rig = try rig(
            settings: #"{"extendedHours":\#(extendedHours)}"#, alerts: "AAPL above 110", at: Self.close - 4)
        rig.tick("AAPL", 102)
        rig.tick("AAPL", 111)
        rig.run(for: 3)
        #expect(rig.fired == ["111"])
    }

    @Test func hideDropsTheTicksThatWait() throws {
        let rig = try rig()
        rig.tick("AAPL", 102)
        rig.tick("AAPL", 103)
        rig.command("hide")
        rig.run(for: 5)
        #expect(rig["AAPL"]?.price.text == "102")
    }

    @Test(arguments: ["0.4", "61", #""3""#])
    func aPaceOutOfRangeIsRefused(value: String) throws {
        let rig = try Rig(settings: #"{"tickSeconds":\#(value)}"#)
        #expect(rig.command().errors.contains("'tickSeconds' must be a number of seconds from 0.5 to 60"))
    }

    @Test func ticksThatWaitStillPutOffThePolls() throws {
        let rig = try rig()
        let before = rig.requests(to: "yahoo").count
        for second in 0..<600 {
            rig.stream.send(tickMessage("MSFT", 101 + Float(second % 7), at: rig.now))
            rig.tick("AAPL", 101 + Float(second % 7))
        }
        #expect(rig.requests(to: "yahoo").count - before == 2)
    }
}
