import Formats
import Posix
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct AlpacaTests {
    private func rig(_ favorites: String, keys: [String: String] = Rig.keys, at time: Double = monday + 15 * hour)
        throws -> Rig
    {
        try Rig(favorites: favorites, settings: #"{"providers":["alpaca"]}"#, keys: keys, at: time)
    }

    /// A snapshot whose bars begin so many days before Monday, at midnight in New York.
    private func snapshot(tradeAt time: Double, condition: String, bars: [(daysAgo: Double, close: Int)]) -> String {
        let days = zip(["dailyBar", "prevDailyBar"], bars).map { key, bar in
            #","\#(key)":{"c":\#(bar.close),"t":"\#(CivilTime.isoText(monday + 4 * hour - bar.daysAgo * day))"}"#
        }
        let trade = #"{"p":121,"t":"\#(CivilTime.isoText(time))","c":["@","\#(condition)"]}"#
        return #"{"KO":{"latestTrade":\#(trade)\#(days.joined())}}"#
    }

    @Test(arguments: [
        (15.0, "", [(0.0, 120), (3, 110)], "121 live 110"),
        // The first trade of the day, before there is a bar for it.
        (13.5, "", [(3, 110), (4, 100)], "121 live 110"),
        (12.5, "T", [(3, 110), (4, 100)], "110 pre 100"), (12.5, "T", [(0, 121), (3, 110)], "110 pre none"),
        (20.5, "T", [(0, 120), (3, 110)], "120 post 110"),
        // After an early close.
        (17.5, "T", [(0, 120), (3, 110)], "120 post 110"),
        (15, "", [(0, 120), (30, 110)], "121 live none"), (15, "", [], "121 live none"),
    ])
    func theCloseIsThatOfTheDayBeforeThePrice(
        utcHour: Double, condition: String, bars: [(Double, Int)], expected: String
    ) throws {
        let rig = try rig("KO", at: monday + utcHour * hour + 5)
        let reply = snapshot(tradeAt: rig.now - 2, condition: condition, bars: bars)
        rig.respond { _ in .ok(reply) }
        try rig.force("KO")
        let quote = try #require(rig["KO"])
        #expect("\(quote.price.text) \(try rig.state("KO")) \(quote.previousClose?.text ?? "none")" == expected)
        #expect(quote.extended?.price.double == (condition == "T" ? 121 : nil))
    }

    @Test(arguments: [(12.5, "T", "KO …"), (20.5, "T", "KO …"), (15, "", "KO $121.00")])
    func aBarWithoutTheOneAfterItIsNotTakenForTheLastClose(utcHour: Double, condition: String, line: String) throws {
        let rig = try rig("KO", at: monday + utcHour * hour)
        let reply = snapshot(tradeAt: rig.now - 2, condition: condition, bars: [(4, 100)])
        rig.respond { _ in .ok(reply.replacing("dailyBar", with: "prevDailyBar")) }
        try rig.force("KO")
        #expect(rig.line() == line)
    }

    @Test(arguments: ["KO", "ATOM-USD"], [(14.0, "alpaca"), (16, "yahoo")])
    func aTradeThatIsTooOldToLookLiveIsLeftToTheNextProvider(name: String, given: (minutes: Double, by: String)) throws
    {
        let rig = try Rig(favorites: name, settings: #"{"providers":["alpaca","yahoo"]}"#, keys: Rig.keys)
        rig.list(name, Market.Listing(price: "101", time: rig.now - given.minutes * 60))
        try rig.force(name)
        #expect(rig[name]?.source == given.by)
    }

    @Test func afterHoursGoOnThoughYahooStampedItsCloseASecondLater() throws {
        let rig = try Rig(
            favorites: "KO", settings: #"{"providers":["yahoo","alpaca"]}"#, keys: Rig.keys, at: monday + 20.5 * hour)
        rig.list("KO", Market.Listing(price: "110.05", time: monday + 20 * hour + 1))
        try rig.force("KO")
        let reply = snapshot(tradeAt: rig.now - 2, condition: "T", bars: [(0, 110), (3, 100)])
        rig.respond { $0.path.contains("alpaca") ? .ok(reply) : .reply(500, "") }
        try rig.force("KO")
        #expect(rig.line() == "KO $121.00 ▲10.00% post ▲10.0%")
    }

    @Test func onlyKnownNamesAreSentAndKeysOnlyForShares() throws {
        let rig = try rig("AAPL BRK-B SAP.DE ^GSPC BTC-USD TON-USD BTC-EUR EURUSD=X")
        rig.respond(rig.market([:]).handler)
        rig.run(for: 1)
        let requests = rig.requests().map(\.request)
        #expect(requests.map(\.symbols) == [["AAPL", "BRK.B"], ["BTC/USD"]])
        #expect(requests.map { $0["feed"] } == ["iex", nil])
        let keys = requests.map { $0.headers.filter { $0.hasPrefix("APCA") } }
        #expect(keys == [["APCA-API-KEY-ID: alpaca-id", "APCA-API-SECRET-KEY: alpaca-secret"], []])
    }

    @Test(arguments: [[:], ["APCA_API_KEY_ID": "alpaca-id"], Rig.keys])
    func coinsComeWhateverIsWrongWithTheKeys(keys: [String: String]) throws {
        let rig = try rig("AAPL BTC-USD", keys: keys)
        rig.list("BTC-USD", Market.Listing(price: "101"))
        rig.intercept { $0.path.contains("stocks") ? .reply(403, "<html>Forbidden</html>") : nil }
        rig.run(for: 400)
        #expect(rig.line() == "AAPL …  BTC $101.00 ▲1.00%")
        #expect(rig.requests(to: "stocks").count == (keys == Rig.keys ? 1 : 0))
    }

    @Test func aUserOfCoinsAloneIsNotAskedForKeys() throws {
        let rig = try rig("BTC-USD", keys: [:])
        #expect(rig.command("doctor").output.contains("APCA_API_KEY_ID is not set, but none of your symbols needs it"))
    }

    @Test(arguments: [403, 422])
    func aFeedOutsideThePlanIsNoBadKey(status: Int) throws {
        let rig = try rig("AAPL")
        rig.respond { _ in .reply(status, #"{"message":"your subscription does not permit this"}"#) }
        #expect(try rig.force("AAPL").failures.map(\.error) == [.notOnPlan])
    }

    @Test(arguments: [1, 2])
    func strayRefusalsSlowNothingDownForLong(inARow: Int) throws {
        let rig = try rig("AAPL")
        rig.list("AAPL", Market.Listing(price: "101"))
        let count = Guarded(0)
        rig.intercept { _ in
            count.update { $0 += 1 }
            return count.value % 7 < inARow ? .reply(429, #"{"message":"too many requests."}"#) : nil
        }
        for _ in 0..<60 {
            rig.run(for: 10)
            #expect(rig.now - (rig["AAPL"]?.checked ?? 0) <= 33)
        }
    }

    @Test func itIsNotAskedUnlessItIsChosen() throws {
        let rig = try Rig(favorites: "AAPL BTC-USD", keys: Rig.keys)
        rig.respond { _ in .reply(429, "") }
        rig.run(for: 60)
        #expect(rig.requests(to: "alpaca").isEmpty)
    }

    @Test func aSymbolThatItRefusesLosesNoOther() throws {
        let rig = try rig("AAPL BRK-B KO")
        rig.respond(rig.market(["AAPL": "101", "KO": "102"]).handler)
        rig.intercept {
            $0.symbols.contains("BRK.B") ? .reply(400, #"{"message":"code=400, message=invalid symbol: BRK.B"}"#) : nil
        }
        rig.run(for: 1)
        #expect(rig.line() == "AAPL $101.00 ▲1.00%  BRK-B ?  KO $102.00 ▲2.00%")
    }

    /// Alpaca comes first, and has this reply. Yahoo has a price of 130 from this very moment, or else from the close.
    private func lineBesideYahoo(_ reply: String, at time: Double, yahooFails: Bool = false) throws -> String {
        let rig = try Rig(favorites: "KO", settings: #"{"providers":["alpaca","yahoo"]}"#, keys: Rig.keys, at: time)
        let midnight = (time / day).rounded(.down) * day
        let hours = Market.hours(
            open: midnight + 13.5 * hour, close: midnight + 20 * hour, early: midnight + 8 * hour, late: midnight + day)
        let isAfterHours = time > midnight + 20 * hour
        let listing = Market.Listing(
            price: isAfterHours ? "120" : "130", close: "125", time: min(time, midnight + 20 * hour),
            meta: hours + #","fulldayPrice":130"#)
        rig.list("KO", listing)
        rig.intercept { $0.path.contains("alpaca") ? .ok(reply) : yahooFails ? .reply(500, "") : nil }
        rig.run(for: 1)
        let first = rig.line()
        rig.run(for: 40)
        #expect(rig.line() == first)
        return first
    }

    @Test(arguments: [3.0, 700])
    func aTradeFromAnEarlierSessionIsKeptOnlyIfNobodyHasANewer(daysAgo: Double) throws {
        let reply = snapshot(
            tradeAt: monday + 19.9 * hour - daysAgo * day, condition: "", bars: [(daysAgo, 121), (daysAgo + 1, 110)])
        #expect(try lineBesideYahoo(reply, at: monday + 15 * hour) == "KO $130.00 ▲4.00%")
        #expect(
            try lineBesideYahoo(reply, at: monday + 15 * hour, yahooFails: true).hasPrefix("KO $121.00 "))
    }

    @Test func aTradeFromJustAfterTheCloseIsNotCurrentHoursLater() throws {
        let reply = snapshot(tradeAt: monday + 20 * hour + 5 * minute, condition: "T", bars: [(0, 121), (3, 110)])
        #expect(try lineBesideYahoo(reply, at: monday + 23 * hour) == "KO $130.00 ▼4.00% post ▲8.3%")
        #expect(try lineBesideYahoo(reply, at: monday + 23 * hour, yahooFails: true) == "KO $121.00 ▲10.00% closed")
    }

    @Test func mondaysBarIsNoCloseForAWednesday() throws {
        let wednesday = monday + 2 * day + 15 * hour
        let reply = snapshot(tradeAt: wednesday, condition: "", bars: [(-2, 121), (0, 110)])
        #expect(try lineBesideYahoo(reply, at: wednesday) == "KO $130.00 ▲4.00%")
        #expect(try lineBesideYahoo(reply, at: wednesday, yahooFails: true) == "KO $121.00")
        // Unless Tuesday was a holiday, as other shares show.
        let members = ["KO", "A", "B"].map { String(reply.dropFirst().dropLast().replacing("KO", with: $0)) }
        #expect(try lineBesideYahoo("{\(members.joined(by: ","))}", at: wednesday) == "KO $121.00 ▲10.00%")
    }
}
