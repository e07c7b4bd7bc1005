import Formats
import Posix
import Prices
import Testing

@testable import Support

/// Prices from before the opening and after the close.
@Suite(.bounded)
struct ExtendedHoursTests {
    /// Has Yahoo give NVDA a close of 187.63 on Monday, after 176.68, and this `latest` price. The hours that it names
    /// are those of the day that starts at `midnight`.
    private func list(_ latest: String?, in rig: Rig, hoursOf midnight: Double = monday) {
        let hours = Market.hours(
            open: midnight + 13.5 * hour, close: midnight + 20 * hour, early: midnight + 8 * hour, late: midnight + day)
        let meta = hours + (latest.map { #","fulldayPrice":\#($0)"# } ?? "")
        rig.list("NVDA", Market.Listing(price: "187.63", close: "176.68", time: monday + 20 * hour, meta: meta))
    }

    private func rig(at time: Double = monday + 21 * hour, latest: String) throws -> Rig {
        let rig = try Rig(favorites: "NVDA", at: time)
        list(latest, in: rig)
        rig.command("refresh")
        return rig
    }

    @Test(arguments: [
        ("187.19", "NVDA $187.19 ▲6.20% post"), ("172.60", "NVDA $172.60 ▲6.20% post ▼8.0%"),
        ("189.49", "NVDA $189.49 ▲6.20% post"), ("189.51", "NVDA $189.51 ▲6.20% post ▲1.0%"),
    ])
    func theDayStaysTheSessionsAndALargeLaterMoveFollows(latest: String, line: String) throws {
        #expect(try rig(latest: latest).line() == line)
    }

    @Test func aTableGivesEveryLaterMoveAndNoArrowToOneThatRoundsToZero() throws {
        #expect(try rig(latest: "187.19").command("list").output.contains(/▲6.20% +post ▼0.2%/))
        #expect(try rig(latest: "187.68").command("list").output.contains(/▲6.20% +post 0.0%/))
    }

    @Test func theSessionsChartStaysGreen() throws {
        let line = try rig(latest: "187.19").command("--format", "{spark} {change}").output
        #expect(line == "\u{1B}[32m▁▁▁▁▁▁▁█\u{1B}[39m \u{1B}[32m+$10.95\u{1B}[39m\n")
    }

    @Test func jsonStillMeasuresTheLatestPriceFromTheLastClose() throws {
        let rig = try rig(latest: "172.60")
        let row = rig.command("--for", "json").json[0]
        #expect(["price", "previousClose", "state"].map { row[$0].text } == ["172.6", "187.63", #""post""#])
        #expect(rig.command("list", "--json").json[0]["percent"].text == "-8.01")
    }

    /// At night Yahoo may go on giving the last price, go back to the close, or give none.
    @Test(arguments: ["172.60", "187.63", nil])
    func aFallAfterHoursStandsUntilTheNextTrade(atNight: String?) throws {
        let rig = try rig(at: monday + day - minute, latest: "172.60")
        rig.now += 2 * minute
        list(atNight, in: rig)
        rig.run(for: 3 * hour, step: minute)
        let standing = "NVDA $172.60 ▲6.20% post ▼8.0% closed"
        #expect(rig.line() == standing)
        list(atNight, in: rig, hoursOf: monday + day)
        rig.run(for: 6 * hour, step: minute)
        #expect(rig.line() == standing)
        list("170", in: rig, hoursOf: monday + day)
        rig.run(for: 20)
        #expect(rig.line() == "NVDA $170.00 ▼9.40% pre")
        rig.now = monday + day + 14 * hour
        let hours = Market.hours(open: monday + day + 13.5 * hour, close: monday + day + 20 * hour)
        rig.list("NVDA", Market.Listing(price: "187.63", close: "187.63", meta: hours))
        rig.run(for: 20)
        #expect(rig.line() == "NVDA $187.63 0.00%")
    }

    @Test(arguments: [monday, monday + day])
    func aMachineThatWakesAtNightLearnsOfTheFall(hoursOf midnight: Double) throws {
        let rig = try Rig(favorites: "NVDA", at: monday + day + 3 * hour)
        list("172.60", in: rig, hoursOf: midnight)
        rig.command("refresh")
        #expect(rig.line() == "NVDA $172.60 ▲6.20% post ▼8.0% closed")
        #expect(rig.command("--for", "json").json[0]["time"].double == monday + day)
    }

    @Test func aShareThatOpensLateKeepsItsPreMarketPrice() throws {
        let rig = try Rig(favorites: "NVDA", at: monday + day + 13.5 * hour - 20)
        list("200", in: rig, hoursOf: monday + day)
        rig.run(for: 2 * minute)
        #expect(rig.line() == "NVDA $200.00 ▲6.59% pre closed")
    }

    @Test func aSmallMoveGivesWayToTheClose() throws {
        let rig = try rig(at: monday + day - 10, latest: "187.19")
        rig.run(for: minute)
        #expect(rig.line() == "NVDA $187.63 ▲6.20% closed")
    }

    @Test func aTradeAtTheClosingPriceDoesNotCloseTheMarket() throws {
        let rig = try rig(latest: "187.63")
        #expect(rig.line() == "NVDA $187.63 ▲6.20% closed")
        for latest in ["172.60", "187.63"] {
            list(latest, in: rig)
            rig.run(for: 20)
        }
        #expect(rig.line() == "NVDA $187.63 ▲6.20% post")
    }

    @Test func anOutageDoesNotUndoTheFall() throws {
        let rig = try rig(latest: "172.60")
        rig.now += 7 * minute
        #expect(rig.line() == "NVDA $172.60 ▲6.20% post ▼8.0% 7m")
    }

    @Test func aTotalReadsAsItsSharesDoAndItsTableKeepsTheWholeDay() throws {
        let rig = try rig(latest: "172.60")
        try rig.write("NVDA 100", to: Sandbox.holdings)
        #expect(rig.line("@holdings") == "Holdings $17,260.00 ▲6.20% post ▼8.0%")
        #expect(rig.command("--for", "json", "--symbols", "@holdings").json[0]["previousClose"].text == "17668")
        #expect(rig.command("holdings").output.contains("$17,260.00  -$408.00  ▼2.31%  post"))
        let tooltip = rig.command("--for", "waybar", "--symbols", "@holdings").json["tooltip"].string ?? ""
        #expect(tooltip.contains("Day and post") && tooltip.contains("-$408.00"))
        rig.run(for: 5 * hour, step: minute)
        #expect(rig.line("@holdings") == "Holdings $17,260.00 ▲6.20% post ▼8.0% closed")
    }

    @Test func sharesBoughtOnPaperAfterTheFallHadNoPartInIt() throws {
        let rig = try rig(latest: "172.60")
        rig.command("buy", "NVDA", "100")
        #expect(rig.line("@portfolio") == "Portfolio $20,000.00 0.00% post")
    }

    @Test func theEndOfAfterHoursMovesNoTotalAndFiresNothing() throws {
        let rig = try Rig(alerts: "@holdings above 19000", favorites: "@holdings")
        try rig.write("NVDA 100\nBTC-USD 1", to: Sandbox.holdings)
        rig.now = monday + day - minute
        list("172.60", in: rig)
        rig.list("BTC-USD", Market.Listing(price: "1000", close: "1000", type: "CRYPTOCURRENCY"))
        rig.run(for: 30)
        #expect(rig.alertStates == ["armed"])
        list(nil, in: rig)
        rig.run(for: hour, step: 10)
        #expect(rig.line().hasPrefix("Holdings $18,260.00 "))
        #expect(rig.fired == [])
    }

    @Test func aSmallReturnToTheCloseFiresNothingButARealMoveThenDoes() throws {
        let rig = try Rig(alerts: "@holdings above 19700", favorites: "@holdings")
        try rig.write("NVDA 100\nBTC-USD 1", to: Sandbox.holdings)
        rig.now = monday + day - minute
        list("186.50", in: rig)
        rig.list("BTC-USD", Market.Listing(price: "1000", close: "1000", type: "CRYPTOCURRENCY"))
        rig.run(for: 30)
        list(nil, in: rig)
        rig.run(for: hour, step: 10)
        #expect(rig.line().hasPrefix("Holdings $19,763.00 ") && rig.fired == [])
        rig.list("BTC-USD", Market.Listing(price: "1060", close: "1000", type: "CRYPTOCURRENCY"))
        rig.run(for: 2 * minute, step: 10)
        #expect(rig.fired == ["19710"])
    }

    @Test func beforeTheOpeningANewDayCountsFromTheLastClose() throws {
        let rig = try Rig(favorites: "NVDA", at: monday + day + 12 * hour)
        list("172.60", in: rig, hoursOf: monday + day)
        rig.command("refresh")
        #expect(rig.line() == "NVDA $172.60 ▼8.01% pre")
    }

    @Test func aTickBeforeTheOpeningHasItsOwnTime() throws {
        let rig = try Rig(favorites: "NVDA", at: monday + day + 12 * hour)
        list("188", in: rig, hoursOf: monday + day)
        rig.startStreaming()
        rig.run(for: 70)
        let traded = rig.now - 2
        rig.tick("NVDA", 189, ago: 2, hours: 0)
        list("189", in: rig, hoursOf: monday + day)
        rig.run(for: 130)
        #expect(rig.command("--for", "json").json[0]["time"].double == traded)
        #expect(rig.command("doctor").output.contains("last trade 2 minutes ago"))
        let tooltip = try #require(rig.command("--for", "waybar").json["tooltip"].string)
        #expect(tooltip.contains(CivilTime.brief(traded, now: rig.now)))
    }
}
