import Formats
import Prices
import Refresher
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct AlertFiringTests {
    @Test(arguments: [
        ("above 50", "49.9 50.1 49.9 50.2", ["50.1"]), ("above 50", "49.9 50.1 49.9 50.2 49 50.3", ["50.1", "50.3"]),
        ("above 50", "49 50 49.51 51 49.5 52", ["50", "52"]), ("above 50", "51 52 50 49.99 53", ["53"]),
        ("below 50", "51 50 50.49 49 50.5 48", ["50", "48"]), ("below 50", "51 0 51", []),
        ("below -5", "-4 -6 -4.96 -7 -4.9 -8", ["-6", "-8"]),
        ("above 0", "-1 1 2 -1 3", ["1", "3"]), ("move 2%", "101 102 100 97 103", ["102"]),
        ("move 2", "103 101 98", ["98"]),
    ])
    func itFiresOnceUntilThePriceHasGoneBack(terms: String, prices: String, expected: [String]) throws {
        let (apart, together) = (try Rig(alerts: "AAPL " + terms), try Rig(alerts: "AAPL " + terms))
        apart.feed("AAPL", each: prices, #""previousClose":100"#)
        let rows = prices.words.map { #"{"symbol":"AAPL","price":\#($0),"previousClose":100}"# }
        together.command("feed", input: rows.joined(by: "\n"))
        #expect(apart.fired == expected)
        #expect(together.fired == expected)
    }

    @Test func oneThatIsSetTooLateSaysSoAndWaits() throws {
        let rig = try Rig(alerts: "")
        rig.feed("AAPL", "51")
        #expect(
            rig.command("alert", "AAPL", "above", "50").output == """
                Alert set: AAPL above $50.00
                AAPL is at $51.00
                It is already past that, so the alert waits for a price below $50.00.

                """)
        rig.feed("AAPL", each: "52")
        #expect(rig.alertStates == ["waiting"])
        rig.feed("AAPL", each: "49.9 50.1")
        #expect(rig.fired == ["50.1"])
    }

    @Test func oneWrittenByHandIsArmedByThePriceBefore() throws {
        let rig = try Rig(alerts: "")
        rig.feed("AAPL", "49")
        try rig.write("aapl ABOVE 50", to: Rig.alerts)
        rig.feed("AAPL", each: "51")
        #expect(rig.fired == ["51"])
    }

    @Test func aCrossingDuringSleepOrBeforeARestartIsToldOnce() throws {
        let rig = try Rig(alerts: "MSFT above 50")
        rig.list("MSFT", Market.Listing(price: "49"))
        rig.run(for: 2)
        rig.now += 9 * hour
        rig.list("MSFT", Market.Listing(price: "55"))
        rig.run(for: 1)
        rig.restart()
        rig.run(for: 60)
        #expect(rig.fired == ["55"])
        #expect(rig.line().hasPrefix("⚑ MSFT $55.00"))
    }

    @Test func aTickThatOnlyTouchesTheLevelCounts() throws {
        let rig = try Rig(alerts: "AAPL above 101")
        rig.list("AAPL", Market.Listing(price: "100"))
        rig.startStreaming()
        rig.stream.send(tickMessage("AAPL", 101.5, at: rig.now))
        rig.tick("AAPL", 100.5)
        #expect(rig.fired == ["101.5"])
        #expect(rig.line() == "⚑ AAPL $100.50 ▲0.50%")
    }

    @Test func aTickThatCrossesIsToldThoughTwentyMoreFollowBeforeThePublication() throws {
        let rig = try Rig(alerts: "AAPL above 101")
        rig.list("AAPL", Market.Listing(price: "100"))
        rig.startStreaming()
        rig.tick("AAPL", 100.1)
        for price in [101.5] + Array(repeating: Float(100.2), count: 20) {
            rig.stream.send(tickMessage("AAPL", price, at: rig.now))
        }
        rig.run(for: 4)
        #expect(rig.fired == ["101.5"])
    }

    @Test(arguments: [(5, 5), (6, 1)])
    func overFiveNoticesAtOnceBecomeOneSummary(count: Int, shownCount: Int) throws {
        let rig = try Rig(alerts: (1...count).map { "S\($0) above 5\n" }.joined(), settings: #"{"onAlert":"true"}"#)
        for price in [4, 6] {
            rig.command("feed", input: (1...count).map { #"{"symbol":"S\#($0)","price":\#(price)}"# + "\n" }.joined())
        }
        #expect(rig.routes.ran.value.count == count)
        #expect(rig.notices.value.count == shownCount)
        #expect(
            rig.notices.value[0].title == (count == 5 ? "S1 is above $5.00" : "6 alerts: S1, S2, S3, S4, S5 and 1 more")
        )
    }

    @Test(arguments: [
        #""price":1400,"state":"stale""#, #""price":1400,"time":1791200000"#, #""price":14.5"#, #""price":0"#,
        #""price":14.5,"previousClose":null"#, #""price":15.45,"currency":"GBP""#, #""price":1400,"currency":"EUR""#,
    ])
    func aDoubtfulPriceOrAnotherUnitIsNoCrossing(row: String) throws {
        let rig = try Rig(alerts: "HSBA.L below 1500")
        rig.feed("HSBA.L", "1545", #""currency":"GBp","previousClose":1540"#)
        for _ in 1...2 { rig.command("feed", input: #"{"symbol":"HSBA.L",\#(row)}"#) }
        #expect(rig.fired == [])
        #expect(rig.alertStates == [row.contains("currency") ? "paused" : "armed"])
        #expect(rig.command("doctor").output.contains("it was set in GBp") == row.contains("currency"))
        rig.feed("HSBA.L", each: "1490 1490", #""currency":"GBp""#)
        #expect(rig.fired == ["1490"])
    }

    @Test func aMoveArmsAgainOnTheNextTradingDay() throws {
        let rig = try Rig(alerts: "AAPL move 2%")
        func trade(_ price: String, close: String, on date: Double, time: Double? = nil) {
            let hours = Market.hours(open: date + 13.5 * hour, close: date + 20 * hour)
            rig.list("AAPL", Market.Listing(price: price, close: close, time: time, meta: hours))
            rig.run(for: 20)
        }
        trade("100", close: "100", on: monday)
        trade("103", close: "100", on: monday)
        rig.now = monday + day + 9 * hour
        trade("103", close: "100", on: monday + day, time: monday + 20 * hour)
        #expect(rig.fired == ["103"])
        rig.now = monday + day + 14 * hour
        trade("99", close: "103", on: monday + day)
        #expect(rig.fired == ["103", "99"])
    }

    @Test func neitherMidnightNorAShiftingCloseRepeatsAFedMove() throws {
        let rig = try Rig(alerts: "@coin move 2%")
        rig.feed("@coin", each: "100 105", #""previousClose":100"#)
        rig.feed("@coin", each: "100 105", #""previousClose":100.1"#)
        rig.now += day
        rig.feed("@coin", each: "105", #""previousClose":100"#)
        #expect(rig.fired == ["105"])
        rig.feed("@coin", each: "109", #""previousClose":105"#)
        #expect(rig.fired == ["105", "109"])
    }

    @Test func aTotalFiresOnAnyPartsPrice() throws {
        let rig = try Rig.inEuros()
        rig.command("alert", "@holdings", "above", "16500")
        rig.command("alert", "@holdings", "move", "6%")
        rig.command("feed", input: #"{"symbol":"MSFT","price":460}\#n{"symbol":"MSFT","price":440}"#)
        rig.feed("GBPUSD=X", each: "1.36")
        #expect(rig.notices.value.map(\.title) == ["Holdings is above your level", "Holdings is up 6%"])
        #expect(rig.notices.value.first?.body == "Now up 5.49% on the day")
        #expect(rig.notices.value.first.map { [$0.price, $0.alert] } == ["16561.82", "@holdings above 16500"])
    }

    @Test func aTotalsMoveIsNotToldAgainWhenOnlyOneMarketHasOpened() throws {
        let rig = try Rig.inEuros("MSFT 100\nHSBA.L 1")
        try rig.write("{}", to: Sandbox.settings)
        rig.feed("MSFT", "400")
        rig.command("alert", "@holdings", "move", "2%")
        rig.feed("MSFT", each: "440")
        let lastTrade = Int(rig.now)
        rig.now += day
        rig.feed("MSFT", "440", #""time":\#(lastTrade),"checked":\#(Int(rig.now))"#)
        rig.feed("GBPUSD=X", "1.32")
        rig.feed("HSBA.L", "991", #""previousClose":990"#)
        #expect(rig.fired.count == 1)
        rig.feed("MSFT", each: "400", #""previousClose":440"#)
        #expect(rig.fired.count == 2)
    }

    @Test func hiddenAmountsStayOutOfTheNotice() throws {
        let rig = try Rig.inEuros()
        try rig.write(#"{"currency":"EUR","onAlert":"true"}"#, to: Sandbox.settings)
        rig.command("hide", "amounts")
        let confirmation = rig.command("alert", "@holdings", "above", "16500").output
        rig.feed("MSFT", each: "460")
        let notice = try #require(rig.routes.ran.value.first)
        #expect(
            [notice.title, notice.body, notice.price, notice.alert] == [
                "Holdings is above your level", "Now up 5.49% on the day", "•••", "@holdings above •••",
            ])
        let shown = [["alert"], ["--for", "waybar"], ["--for", "json"], ["alert", "remove", "@holdings"]].map {
            rig.command($0).output
        }
        #expect((shown + [confirmation]).filter { $0.contains(/16,?[35]\d\d/) } == [])
    }

    @Test func hidePausesThemAndSaysSo() throws {
        let rig = try Rig(alerts: "AAPL above 50")
        rig.feed("AAPL", "49")
        #expect(rig.command("hide").output.contains("alerts are paused"))
        rig.feed("AAPL", each: "51 49")
        #expect(rig.command("alert").output.contains("Alerts are paused"))
        rig.command("hide", "off")
        rig.feed("AAPL", each: "49.5 52")
        #expect(rig.fired == ["52"])
    }

    @Test func withNoReaderTheRefresherStaysForTheAlertsAlone() throws {
        let rig = try Rig(alerts: "MSFT above 50")
        rig.respond(rig.market(["AAPL": "1", "MSFT": "2"]).handler)
        var refresher = Refresher(rig.world)
        let staysForOne = refresher.step()
        #expect(staysForOne)
        #expect(rig.requests().flatMap(\.request.symbols) == ["MSFT"])
        try rig.write("@fed above 1", to: Rig.alerts)
        let staysForASeries = refresher.step()
        #expect(!staysForASeries)
    }

    /// AAPL closed at `close` on Monday, from 100 the day before. Each step is hours into the week, and an extended price.
    private func afterHours(_ terms: String, close: String, _ steps: [(hours: Double, price: String?)]) throws
        -> [String]
    {
        let rig = try Rig(alerts: "AAPL " + terms)
        for (hours, price) in steps {
            rig.now = monday + hours * hour
            let date = hours < 26 ? monday : monday + day
            let session = Market.hours(
                open: date + 13.5 * hour, close: date + 20 * hour, early: date + 8 * hour, late: date + day)
            let meta = session + (price.map { #","fulldayPrice":\#($0)"# } ?? "")
            rig.list(
                "AAPL",
                Market.Listing(price: hours < 16 ? "100" : close, time: min(rig.now, monday + 20 * hour), meta: meta))
            try rig.force("AAPL")
        }
        return rig.fired
    }

    @Test func goingBackToTheCloseWhenExtendedTradingEndsIsNoCrossing() throws {
        #expect(try afterHours("above 105", close: "106", [(21, "103"), (25, nil)]) == [])
        #expect(
            try afterHours("above 105", close: "106", [(15, nil), (19, nil), (21, "103"), (25, nil), (33, "107")]) == [
                "106", "107",
            ])
        #expect(
            try afterHours("above 105", close: "101", [(15, nil), (21, "107"), (25, nil), (33, "107.5")]) == ["107"])
        #expect(try afterHours("move 5", close: "106", [(21, "106.5"), (25, nil)]) == [])
        #expect(try afterHours("move 5", close: "106", [(15, nil), (19, nil), (33, "106.5"), (34, nil)]) == ["106"])
        #expect(try afterHours("move 5", close: "101", [(15, nil), (21, "90"), (33, "90.1")]) == ["90"])
    }

    @Test func aListingFarPastTheLevelIsInAnotherUnitButASeriesMaySpike() throws {
        let rig = try Rig(alerts: "X below 500\n@queue above 100")
        rig.feed("X", each: "600 6 6.01 0 6.02")
        rig.feed("@queue", each: "2 15000 3")
        #expect(rig.fired == ["15000"])
    }

    @Test func neitherABadPartNorAnEditFiresATotal() throws {
        let rig = try Rig.inEuros()
        rig.feed("HSBA.L", "990", #""previousClose":null"#)
        rig.command("alert", "@holdings", "below", "15000")
        rig.feed("MSFT", each: "0 440")
        rig.feed("HSBA.L", each: "9.9 990 990.1")
        rig.command("hold", "MSFT", "0")
        rig.feed("HSBA.L", each: "991")
        #expect(rig.fired == [])
        #expect(rig.alertStates == ["waiting"])
    }

    @Test func aPriceFromWhileHiddenArmsButNeverFires() throws {
        let rig = try Rig(alerts: "X above 50")
        for (hidden, shown) in [("49", "51"), ("45", "51.1"), ("45", "46"), ("55", "47")] {
            rig.command("hide")
            rig.feed("X", each: hidden)
            rig.command("hide", "off")
            rig.feed("X", each: shown)
        }
        #expect(rig.fired == ["51", "51.1"])
    }
}
