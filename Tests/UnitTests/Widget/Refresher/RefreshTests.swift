import Formats
import Prices
import Providers
import Refresher
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct RefreshTests {
    @Test func symbolsGoInBatchesOfTwentyAndAreEncoded() throws {
        let names = ["M&M.NS", "^GSPC", "GC=F"] + (1...38).map { "S\($0)" }
        let rig = try Rig(favorites: names.joined(by: "\n"))
        let prices = (10...50).map { "100.\($0)" }
        rig.respond(rig.market(Dictionary(uniqueKeysWithValues: zip(names, prices))).handler)
        rig.run(for: 1)
        #expect(rig.requests().map(\.request.symbols.count) == [20, 20, 1])
        #expect(rig.requests()[0].request.target.contains("symbols=M%26M.NS,%5EGSPC,GC%3DF,S1,"))
        #expect(rig["GC=F"]?.price.text == "100.12")
        #expect(rig["S38"]?.price.text == "100.5")
    }

    @Test func aRefusalFailsOverAtOnceAndBacksOffAcrossRestarts() throws {
        let rig = try Rig()
        let market = rig.market(["AAPL": "101"])
        rig.respond { $0.path.contains("yahoo") ? .reply(429, "Too Many Requests") : market.reply(to: $0) }
        rig.run(for: 1)
        #expect(rig["AAPL"]?.source == "cnbc")
        for _ in 0..<14 {
            rig.restart()
            rig.run(for: 15 * minute, step: 15)
        }
        let times = rig.requests(to: "yahoo").map(\.time)
        #expect(zip(times.dropFirst(), times).map { Int(($0 - $1) / minute) } == [5, 10, 20, 40, 60, 60])

        rig.respond(market.handler)
        rig.run(for: hour + 10 * minute, step: 5)
        #expect(rig["AAPL"]?.source == "yahoo")
        #expect(
            rig.requests(to: "yahoo").count { $0.time >= rig.now - 10 * minute } == 10,
            "once a minute for the rest of the day")
    }

    @Test(arguments: [("7200", 7_200.0), ("30", 30), ("Mon, 05 Oct 2026 16:00:00 GMT", 3_600), ("soon", 300)])
    func retryAfter(header: String, wait: Double) throws {
        let rig = try Rig(settings: #"{"providers":["yahoo"]}"#)
        rig.respond { _ in .reply(429, "", headers: ["retry-after: " + header]) }
        rig.run(for: wait + 1, step: 10)
        #expect(rig.requests().map { $0.time - monday - 15 * hour } == [0, wait])
        #expect(try rig.force("AAPL").priced.isEmpty)
        #expect(rig.requests().count == 2)
    }

    @Test func aPartialReplyLeavesTheRestAsTheyWere() throws {
        let names = (1...16).map { "S\($0)" }
        let rig = try Rig(favorites: names.joined(by: " "))
        rig.respond(rig.market(Dictionary(uniqueKeysWithValues: names.map { ($0, "101") })).handler)
        rig.run(for: 1)
        let before = names.map { rig[$0] }
        rig.respond(rig.market(["S1": "102", "S2": "102", "S3": "102"]).handler)
        for _ in 0..<60 {
            rig.restart()
            rig.run(for: minute, step: 5)
        }
        #expect(names.prefix(3).allSatisfy { rig[$0]?.price.text == "102" })
        #expect(names.dropFirst(3).map { rig[$0] } == Array(before.dropFirst(3)))
        #expect(rig.requests().count { $0.request.symbols.contains("S16") } < 12)
    }

    @Test func anUnknownSymbolIsRarelyAskedForAndStallsNothing() throws {
        let rig = try Rig(favorites: "AAPL DJI @own")
        rig.respond(rig.market(["AAPL": "101"]).handler)
        rig.run(for: hour, step: 5)
        #expect(try [rig.state("AAPL"), rig.state("DJI"), rig.state("@own")] == [.live, .unknown, .pending])
        #expect(rig.requests(to: "yahoo").count == 240)
        #expect(rig.requests(to: "yahoo").count { $0.request.symbols.contains("DJI") } == 5)
    }

    @Test(arguments: [
        ("1.01", "USD", 0.0), ("10100", "USD", 0), ("101000", "USD", 0), ("102", "EUR", 0), ("102", "USD", -hour),
    ])
    func aFallbacksWrongUnitOrOlderPriceIsRefused(price: String, currency: String, age: Double) throws {
        let rig = try Rig()
        rig.respond(rig.market(["AAPL": "101"]).handler)
        try rig.force("AAPL")
        let good = rig["AAPL"]
        rig.now += 20
        var market = rig.market([:])
        market.listings["AAPL"] = Market.Listing(price: price, currency: currency, time: rig.now + age)
        rig.respond { [market] in $0.path.contains("yahoo") ? .reply(403, "") : market.reply(to: $0) }
        #expect(try rig.force("AAPL").rejections.count == 1)
        #expect(rig["AAPL"] == good)
    }

    @Test func aBrokenBatchCallFallsBackToChartsOnceAMinute() throws {
        let rig = try Rig(favorites: "AAPL MSFT")
        let market = rig.market(["AAPL": "101", "MSFT": "102"])
        rig.respond { $0.path.hasSuffix("spark") ? .reply(500, "") : market.reply(to: $0) }
        rig.run(for: 59)
        #expect(rig.requests().map { $0.request.path.suffix(5) } == ["spark", "spark", "/AAPL", "/MSFT"])
        #expect(rig.requests()[1].request.path.hasPrefix("/query2."))
        #expect(rig["MSFT"]?.source == "yahoo")
    }

    @Test func aClosedMarketRestsAndWakesAtItsOpening() throws {
        let rig = try Rig(at: monday + 12.9 * hour)
        var market = rig.market(["AAPL": "101"])
        market.listings["AAPL"]?.time = monday - 2 * day
        market.listings["AAPL"]?.meta = Market.hours(open: monday + 13.5 * hour, close: monday + 20 * hour)
        rig.respond(market.handler)
        rig.run(for: 36 * minute + 20)
        #expect(rig.requests().map { $0.time - monday - 12.9 * hour } == [0, 900, 1_800, 2_160, 2_175])
    }

    @Test(arguments: [("BTC-USD", "{}", 5), ("BTC-USD AAPL", "{}", 20), ("BTC-USD", #"{"interval":10}"#, 30)])
    func coinsAloneAreFetchedOnceAMinute(favorites: String, settings: String, count: Int) throws {
        let rig = try Rig(favorites: favorites, settings: settings)
        var market = rig.market(["AAPL": "101", "BTC-USD": "9"])
        market.listings["BTC-USD"]?.type = "CRYPTOCURRENCY"
        rig.respond(market.handler)
        rig.run(for: 5 * minute)
        #expect(rig.requests().count == count)
    }

    @Test(arguments: [8 * hour, -8 * hour])
    func afterAJumpOfTheClockPricesFollowTheNetworkWithinTenSeconds(jump: Double) throws {
        let rig = try Rig()
        rig.respond(rig.market(["AAPL": "101"]).handler)
        rig.run(for: 20)
        rig.respond { _ in .hang }
        rig.run(for: 200)
        rig.now += jump
        #expect(try rig.state("AAPL") == .stale)
        rig.run(for: 20)
        rig.respond(rig.market(["AAPL": "105"]).handler)
        rig.run(for: 10)
        #expect(try rig.state("AAPL") == .live)
        #expect(rig["AAPL"]?.price.text == "105")
        #expect(rig["AAPL"]?.lastMove == nil)
    }

    @Test func aFedSymbolIsNotFetchedWhileFresh() throws {
        let rig = try Rig()
        let fed = try quote(at: rig.now, source: "feed")
        try QuoteCache(home: rig.home).update { $0.put(.quote(fed)) }
        rig.respond(rig.market(["AAPL": "101"]).handler)
        rig.run(for: 299)
        #expect(try rig.force("AAPL").priced.isEmpty)
        #expect(rig.requests().isEmpty)
        rig.run(for: 2)
        #expect(rig["AAPL"]?.source == "yahoo")
    }

    @Test func aFeedThatStoppedYieldsToAClosedExchange() throws {
        let rig = try Rig(at: monday + 23 * hour)
        let fed = try quote(at: rig.now - 400, source: "feed")
        try QuoteCache(home: rig.home).update { $0.put(.quote(fed)) }
        var market = rig.market([:])
        market.listings["AAPL"] = Market.Listing(
            price: "101", time: monday + 20 * hour,
            meta: Market.hours(open: monday + 13 * hour, close: monday + 20 * hour))
        rig.respond(market.handler)
        #expect(try rig.force("AAPL").priced.count == 1)
        #expect(try rig.state("AAPL") == .closed)
    }

    @Test func aListingWithoutAPriceIsUnknown() throws {
        let rig = try Rig()
        rig.respond(rig.market(["AAPL": "null"]).handler)
        rig.run(for: 1)
        #expect(try rig.state("AAPL") == .unknown)
    }

    @Test func clicksLeaveSomeQuotaForPrices() throws {
        let rig = try Rig(settings: #"{"providers":["tiingo"]}"#, keys: Rig.keys)
        rig.respond(rig.market(["AAPL": "101"]).handler)
        for _ in 0..<60 { _ = rig.researcher.search("apple") }
        #expect(rig.requests(to: "tiingo").count == 40)
        #expect(try rig.force("AAPL").priced.count == 1)
    }

    @Test func nothingIsFetchedWhileHiddenOrWithBrokenSettings() throws {
        let rig = try Rig(settings: "{oops")
        rig.respond(rig.market(["AAPL": "101"]).handler)
        rig.run(for: 30)
        try rig.write("{}", to: Sandbox.settings)
        try Display.update(in: rig.home) { $0.isHidden = true }
        rig.run(for: 30)
        #expect(rig.requests().isEmpty)
        try Display.update(in: rig.home) { $0.isHidden = false }
        rig.run(for: 1)
        #expect(rig.requests().count == 1)
    }

    @Test func theRefresherEndsTenMinutesAfterTheLastReader() throws {
        let rig = try Rig()
        var refresher = Refresher(rig.world)
        #expect(WantedSymbols(home: rig.home).note([try symbol("MSFT")], at: rig.now))
        rig.respond(rig.market(["AAPL": "1", "MSFT": "2"]).handler)
        rig.now += 599
        let steps = [
            refresher.step(),
            { () -> Bool in
                rig.now += 1
                return refresher.step()
            }(),
        ]
        #expect(steps == [true, false])
        #expect(rig["MSFT"] != nil)
    }

    @Test(arguments: [("tiingo", "", 50), ("alphavantage", "", 25), ("tiingo", #""tiingo":70"#, 70)])
    func quotasHoldAcrossProcesses(provider: String, quotas: String, limit: Int) throws {
        let rig = try Rig(settings: #"{"providers":["\#(provider)"],"quotas":{\#(quotas)}}"#, keys: Rig.keys)
        // Requests that never left the machine do not count.
        for _ in 0..<100 { try rig.force("AAPL") }
        rig.respond(rig.market(["AAPL": "101"]).handler)
        for _ in 0..<100 { try rig.force("AAPL") }
        #expect(rig.requests().count == limit)
        #expect(try rig.force("AAPL").cause(for: symbol("AAPL")).contains("its quota is spent; next try in"))
    }

    @Test func aNewKeyIsTriedAtOnce() throws {
        let rig = try Rig(settings: #"{"providers":["tiingo"]}"#, keys: Rig.keys)
        rig.respond { _ in .reply(403, #"{"detail":"That token is no good"}"#) }
        for _ in 0..<2 { try rig.force("AAPL") }
        #expect(rig.requests().count == 1)
        rig.variables["TIINGO_API_KEY"] = "a-better-one"
        rig.respond(rig.market(["AAPL": "101"]).handler)
        #expect(try rig.force("AAPL").priced.count == 1)
    }

    @Test(arguments: [
        ("BRK-B", "BRK.B"), ("^GSPC", ".SPX"), ("BTC-USD", "BTC.CM="), ("EURUSD=X", "EUR="), ("SAP.DE", "SAP-DE"),
        ("GC=F", "@GC.1"),
        ("EUR=X", nil), ("7203.T", nil), ("DOGE-USD", nil), ("^STI", nil), ("BT-A.L", nil),
    ])
    func onlyKnownMappingsAreUsed(yahoo: String, cnbc: String?) throws {
        #expect(CNBC.name(of: try symbol(yahoo)) == cnbc)
    }

    @Test func readersClearOldNotesWhereNoRefresherRuns() throws {
        let rig = try Rig()
        for number in 1...30 {
            #expect(WantedSymbols(home: rig.home).note([try symbol("S\(number)")], at: rig.now))
            rig.now += 4 * minute
        }
        #expect(rig.home.files.names(in: "/home/.cache/tickline/wanted").count == 3)
    }

    @Test(arguments: [(Server.Response.hang, true), (.reply(502, ""), true), (.reply(429, ""), false)])
    func onlyARefusalHoldsUpAnotherRoute(failure: Server.Response, isFetchedAtOnce: Bool) throws {
        let rig = try Rig()
        rig.respond { _ in failure }
        rig.run(for: 1)
        rig.respond(rig.market(["AAPL": "101"]).handler)
        rig.run(for: 1)
        #expect(rig["AAPL"] == nil)
        rig.changeRoute()
        rig.run(for: 1)
        #expect((rig["AAPL"] != nil) == isFetchedAtOnce)
    }

    @Test(arguments: ["A", "B"])
    func withoutTheBatchCallOneBrokenChartSkipsOnlyItself(broken: String) throws {
        let rig = try Rig(favorites: "A B C", settings: #"{"providers":["yahoo"]}"#)
        let market = rig.market(["A": "1", "B": "2", "C": "3"])
        rig.respond {
            $0.path.hasSuffix("spark") || $0.path.hasSuffix("/" + broken) ? .reply(500, "") : market.reply(to: $0)
        }
        #expect(
            try rig.force("A", "B", "C").cause(for: symbol(broken)) == "Yahoo Finance: the service failed (HTTP 500)")
        for _ in 0..<60 {
            rig.run(for: minute, step: 5)
            #expect(try ["A", "B", "C"].filter { try rig.state($0) != .live } == [broken])
        }
    }

    @Test func alphaVantagesRequestToSlowDownIsNotItsDailyLimit() throws {
        let rig = try Rig(settings: #"{"providers":["alphavantage"]}"#, keys: Rig.keys)
        rig.respond { _ in .ok(#"{"Information":"Ask more sparingly, or lift the limit of 25 requests per day."}"#) }
        try rig.force("AAPL")
        #expect(rig.requests().count == 2)
        rig.now += 61
        rig.respond(rig.market(["AAPL": "101"]).handler)
        #expect(try rig.force("AAPL").priced.count == 1)
    }

    @Test func tiingosMonthlyCapIsNamedAndRespected() throws {
        let rig = try Rig(settings: #"{"providers":["tiingo"]}"#, keys: Rig.keys)
        rig.respond { _ in .ok(#"{"detail":"You have run over the symbols for this month."}"#) }
        #expect(try rig.force("AAPL").cause(for: symbol("AAPL")) == "Tiingo: the plan's monthly allowance is spent")
        rig.run(for: 4 * minute)
        #expect(rig.requests().count == 1)
    }

    @Test func whatOneSetOfProvidersLacksIsAskedOfAnotherAtOnce() throws {
        let rig = try Rig(favorites: "7203.T", settings: #"{"providers":["cnbc"]}"#)
        rig.respond(rig.market(["7203.T": "101"]).handler)
        rig.run(for: 2)
        #expect(try rig.state("7203.T") == .unknown)
        try rig.write("{}", to: Sandbox.settings)
        rig.run(for: 1)
        #expect(try rig.state("7203.T") == .live)
    }

    @Test func aBrokenChartAloneInItsBatchIsNoFailureOfTheService() throws {
        let good = (1...20).map { "S\($0)" }
        let rig = try Rig(favorites: (good + ["B"]).joined(by: " "), settings: #"{"providers":["yahoo"]}"#)
        let market = rig.market(Dictionary(uniqueKeysWithValues: good.map { ($0, "1") }))
        rig.respond { $0.path.hasSuffix("spark") || $0.path.hasSuffix("/B") ? .reply(500, "") : market.reply(to: $0) }
        rig.run(for: 1)
        #expect(rig.fetcher.pool.forPrices[0].state.failure == nil)
    }
}
