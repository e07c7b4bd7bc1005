import Formats
import Posix
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct UserDayTests {
    private let tuesday = monday + day

    /// Feeds a closed market's last price, as checked just now.
    private func close(_ rig: Rig, _ name: String, _ price: String, from close: String, at time: Double) {
        rig.feed(name, price, #""previousClose":\#(close),"time":\#(Int(time)),"checked":\#(Int(rig.now))"#)
    }

    @Test func yesterdaysMoveInNewYorkIsNotPartOfFrankfurtsMorning() throws {
        let rig = try Rig(holdings: "US 100\nSAP.DE 100", hoursEast: 2)
        try rig.write("@holdings move 2%", to: Rig.alerts)
        rig.now = tuesday + 6 * hour
        close(rig, "US", "105", from: "100", at: monday + 20 * hour)
        close(rig, "SAP.DE", "95", from: "100", at: monday + 15 * hour)
        #expect(rig.line() == "Holdings $20,000.00 0.00% closed")
        rig.now += hour
        close(rig, "US", "105", from: "100", at: monday + 20 * hour)
        rig.feed("SAP.DE", "95", #""previousClose":95"#)
        #expect(rig.line() == "Holdings $20,000.00 0.00%")
        #expect(rig.fired == [])
    }

    /// At midnight in Tokyo its own fall leaves the day, and New York's rise is all that is left.
    @Test(arguments: [1, 2 * hour])
    func aChangeOfBaseAloneFiresNothingButAMoveFromThereDoes(pause: Double) throws {
        let rig = try Rig(holdings: "US 100\n7203.T 100", hoursEast: 9)
        try rig.write("@holdings move 2%", to: Rig.alerts)
        rig.now = monday + 15 * hour - 1
        close(rig, "7203.T", "95", from: "100", at: monday + 6 * hour)
        rig.feed("US", "105", #""previousClose":100"#)
        #expect(rig.line() == "Holdings $20,000.00 0.00%")
        rig.now += pause
        rig.feed("US", "105")
        close(rig, "7203.T", "95", from: "100", at: monday + 6 * hour)
        #expect(rig.line() == "Holdings $20,000.00 ▲2.56%")
        rig.feed("US", each: "105.01 106 108.8")
        #expect(rig.fired == [])
        rig.feed("US", each: "109.1 115")
        #expect(rig.fired == ["20410"])
    }

    @Test func aMoveIsToldOnTheUsersNextDayHoweverSoonThatStarts() throws {
        let rig = try Rig(holdings: "US 100\n7203.T 100", hoursEast: 2)
        try rig.write("@holdings move 2%", to: Rig.alerts)
        func trade(_ name: String, _ price: String, from open: Double, lastAt time: Double? = nil) throws {
            rig.list(
                name, Market.Listing(price: price, time: time, meta: Market.hours(open: open, close: open + 6.5 * hour))
            )
            try rig.force("US", "7203.T")
        }
        try trade("7203.T", "100", from: monday, lastAt: monday + 6 * hour)
        for price in ["100", "105"] { try trade("US", price, from: monday + 13.5 * hour) }
        rig.run(for: 1)
        rig.now = tuesday + minute
        try trade("US", "105", from: monday + 13.5 * hour, lastAt: monday + 20 * hour)
        try trade("7203.T", "88", from: tuesday)
        #expect(rig.fired == ["20500", "19300"])
    }

    @Test func aWholeDayThatWasSleptThroughIsToldThoughTheWorthIsBackWhereItWas() throws {
        let rig = try Rig(holdings: "US 100")
        try rig.write("@holdings move 2%", to: Rig.alerts)
        rig.feed("US", "100", #""previousClose":100"#)
        rig.now += day
        rig.feed("US", "99.5", #""previousClose":103"#)
        #expect(rig.fired == ["9950"])
    }

    @Test func aGapAtTheOpeningFires() throws {
        let rig = try Rig(holdings: "US 100")
        try rig.write("@holdings move 2%", to: Rig.alerts)
        rig.feed("US", each: "100 103", #""previousClose":100"#)
        rig.now += day
        rig.feed("US", "106", #""previousClose":103"#)
        #expect(rig.fired == ["10300", "10600"])
    }

    @Test(arguments: [("EQUITY", day), ("MUTUALFUND", 3 * day)])
    func anOldFallIsShownInItsRowAndNotCounted(type: String, age: Double) throws {
        let rig = try Rig(holdings: "FELL 100\nROSE 100")
        rig.list("FELL", Market.Listing(price: "2.5", close: "22.5", type: type, time: rig.now - age))
        rig.list("ROSE", Market.Listing(price: "101"))
        let table = rig.command("holdings").output
        #expect(table.hasPrefix("Holdings  $10,350.00  +$100.00  ▲0.98%"))
        #expect(table.contains("(-$2,000.00)"))
        #expect(table.contains("A move in brackets is from before Mon 5 Oct"))
        let row = rig.command("holdings", "--json").json["positions"][0]
        #expect(["dayChange", "counted", "lastMove"].map { row[$0].text } == ["0", "false", "-2000"])
    }

    @Test(arguments: [(true, "100"), (false, "-2000")])
    func beforeTheBellOnlyWhatHasTradedCounts(showsExtendedHours: Bool, change: String) throws {
        let rig = try Rig(
            holdings: "FELL 100\nROSE 100", settings: #"{"extendedHours":\#(showsExtendedHours)}"#, hoursEast: -4)
        rig.now = tuesday + 10 * hour
        let hours = Market.hours(open: tuesday + 13.5 * hour, close: tuesday + 20 * hour, early: tuesday + 8 * hour)
        let lastClose = monday + 20 * hour
        rig.list("FELL", Market.Listing(price: "2.5", close: "22.5", time: lastClose, meta: hours))
        rig.list("ROSE", Market.Listing(price: "100", time: lastClose, meta: hours + #","fulldayPrice":101"#))
        let json = rig.command("holdings", "--json").json
        #expect(json["dayChange"].text == change)
        #expect(json["day"].string == (showsExtendedHours ? "2026-10-06" : "2026-10-05"))
    }

    @Test(arguments: [("US 100", "600"), ("US 100\nBTC-USD 1", "100")])
    func afterHoursPastMidnightStartNoDayAndBringNoSessionIntoOne(holdings: String, change: String) throws {
        let rig = try Rig(holdings: holdings, hoursEast: 2)
        rig.now = monday + 23 * hour
        let hours = Market.hours(
            open: monday + 13.5 * hour, close: monday + 20 * hour, early: monday + 8 * hour, late: tuesday)
        rig.list("US", Market.Listing(price: "105", time: monday + 20 * hour, meta: hours + #","fulldayPrice":106"#))
        rig.list("BTC-USD", Market.Listing(price: "100", type: "CRYPTOCURRENCY"))
        #expect(rig.command("holdings", "--json").json["dayChange"].text == change)
    }

    @Test func aRateCountsOnlyOnItsOwnDay() throws {
        let rig = try Rig(holdings: "US 110\ncash 110 USD", settings: #"{"currency":"EUR"}"#)
        rig.now = tuesday + 6 * hour
        close(rig, "US", "101", from: "100", at: monday + 20 * hour)
        rig.feed("EURUSD=X", "1.10", #""previousClose":1.25"#)
        #expect(rig.command("holdings", "--json").json["dayChange"].text == "100")
        rig.feed("US", "101", #""previousClose":101"#)
        #expect(rig.command("holdings", "--json").json["dayChange"].text == "1224")
    }

    @Test func aSuspendedSharesLastDayIsNobodysDay() throws {
        let rig = try Rig(holdings: "GONE 100\ncash 750 USD")
        close(rig, "GONE", "2.5", from: "22.5", at: rig.now - 15 * day)
        #expect(rig.line() == "Holdings $1,000.00 0.00% 15d")
    }

    @Test(arguments: [("2026-03-29T12:00Z", "2026-03-28T23:00Z", 23.0), ("2026-10-25T22:30Z", "2026-10-24T22:00Z", 25)])
    func aDayOnWhichTheClocksChangeRunsFromMidnightToMidnight(time: String, start: String, hours: Double) throws {
        let times = ["2026-03-29T01:00Z", "2026-10-25T01:00Z", time, start].compactMap(CivilTime.parse(iso:))
        let berlin = Clock(now: { 0 }, sleep: { _ in }) { (times[0]..<times[1]).contains($0) ? 2 * hour : hour }
        #expect(berlin.day(around: times[2]) == times[3]..<times[3] + hours * hour)
    }

    /// The fund's price for `date` comes the next morning, and the share trades until `lastTrade`.
    @Test(arguments: [(0.0, 1.375, "-4000"), (4, 4.6, "-4000"), (0, 2.375, "0")])
    func aLateFundCountsOnTheDayThatItsPriceComes(date: Double, lastTrade: Double, change: String) throws {
        let rig = try Rig(holdings: "FUND 1000\nSHARE 10")
        func list(fund price: String, from close: String, for date: Double) throws {
            let stamp = monday + date * day + 12 * hour
            rig.list("FUND", Market.Listing(price: price, close: close, type: "MUTUALFUND", time: stamp))
            rig.list("SHARE", Market.Listing(price: "100", time: min(rig.now, monday + lastTrade * day)))
            try rig.force("FUND", "SHARE")
        }
        try list(fund: "100", from: "99", for: date - 1)
        rig.now = monday + (date + 1) * day + 8 * hour
        try list(fund: "96", from: "100", for: date)
        rig.now = max(rig.now + hour, monday + lastTrade * day)
        try list(fund: "96", from: "100", for: date)
        #expect(rig.command("holdings", "--json").json["dayChange"].text == change)
    }

    /// It closed at 120 yesterday, and is at 105 after a low of 98 and a high of 118.
    @Test(arguments: [
        ("", "+10", "100", "50"), ("RK 1", "+10", "98", "55"), ("RK 1 @ 5", "+10", "50 EUR", "35"),
        ("", "+10", "97.99", "-150"), ("", "+10", "119", "-150"), ("", "10", "100", "-150"),
    ])
    func aPurchaseWithinTodaysPricesCountsFromItsCost(held: String, count: String, cost: String, change: String) throws
    {
        let rig = try Rig(holdings: held, settings: #"{"currency":"USD"}"#)
        let range = #""regularMarketDayLow":98,"regularMarketDayHigh":118"#
        rig.list("RK", Market.Listing(price: "105", close: "120", meta: range))
        rig.list("EURUSD=X", Market.Listing(price: "2", close: "2", type: "CURRENCY"))
        rig.command("hold", "RK", count, "--cost", cost)
        func dayOfTheLine() -> String {
            let total = rig.command("--for", "json").json[0]
            return total["previousClose"].amount.flatMap { close in total["price"].amount.map { $0 - close } }?.text
                ?? ""
        }
        #expect(dayOfTheLine() == change)
        #expect(rig.command("holdings", "--json").json["dayChange"].text == change)
        rig.now += day
        rig.list("RK", Market.Listing(price: "105", close: "105", meta: range))
        rig.run(for: 2)
        #expect(dayOfTheLine() == "0")
    }
}
