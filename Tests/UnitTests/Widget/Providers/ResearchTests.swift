import Formats
import Posix
import Prices
import Providers
import Testing

@testable import Support

@Suite(.bounded)
struct ResearchTests {
    private let profile = #"{"quoteSummary":{"result":[{"summaryProfile":{"longBusinessSummary":"Makes things."}}]}}"#

    @Test func aMonthsChartTakesTheChangeFromThePriorDay() throws {
        let friday = Int(monday + 4 * day + 20 * hour)
        let chart = try JSON(
            parsing: """
                {"meta":{"symbol":"X","currency":"USD","regularMarketPrice":102,"regularMarketTime":\(friday),"range":"1mo",
                "dataGranularity":"1d","chartPreviousClose":80},"timestamp":[\(friday - 172_800),\(friday - 86_400),\(friday)],
                "indicators":{"quote":[{"close":[90,100.00000123,102]}]}}
                """)
        #expect(YahooChart(chart).quote(at: Double(friday))?.previousClose?.text == "100")
    }

    @Test(arguments: [200, 429])
    func anErrorIsNeverSavedAsTheCrumbAndStopsNoPrices(status: Int) throws {
        let rig = try Rig()
        let market = rig.market(["AAPL": "101"])
        rig.respond { $0.path.hasSuffix("getcrumb") ? .reply(status, "Too Many Requests") : market.reply(to: $0) }
        #expect(try rig.researcher.description(of: symbol("AAPL")).problem != nil)
        #expect(rig.home.file("yahoo-crumb.json", in: .cache).stamp == nil)
        #expect(try rig.force("AAPL").priced.map(\.source) == ["yahoo"])
    }

    @Test func aRejectedCrumbIsRenewedOnce() throws {
        let rig = try Rig()
        let issued = Guarded(0)
        rig.respond { [profile] request in
            if request.path.contains("fc.yahoo") { return .reply(404, "", headers: ["Set-Cookie: A3=x; Path=/"]) }
            if request.path.hasSuffix("getcrumb") {
                issued.update { $0 += 1 }
                return .ok("c/\(issued.value)")
            }
            return request["crumb"] == "c/2" && request.headers.contains("Cookie: A3=x")
                ? .ok(profile) : .reply(401, "")
        }
        #expect(try rig.researcher.description(of: symbol("AAPL")).value == "Makes things.")
        #expect(issued.value == 2)
    }

    @Test func generalNewsIsFilteredOut() throws {
        let rig = try Rig()
        let stories = [
            ("Markets wobble", "SPY"), ("Acme Tools wins a prize", "SPY"), ("A tagged story", "ACME"),
            ("Acmeology", "X"),
        ]
        let rows = stories.enumerated().map {
            #"{"title":"\#($1.0)","providerPublishTime":\#($0),"relatedTickers":["\#($1.1)"]}"#
        }
        rig.respond { _ in .ok(#"{"news":[\#(rows.joined(by: ","))]}"#) }
        let finding = rig.researcher.headlines(about: try symbol("ACME"), name: "Acme Tools, Inc.")
        #expect(finding.value?.map(\.title) == ["A tagged story", "Acme Tools wins a prize"])
    }

    @Test func repliesAreReusedAndStandInWhenTheNetworkIsDown() throws {
        let rig = try Rig()
        rig.respond(rig.market(["AAPL": "101"]).handler)
        func history() throws -> Finding<History> {
            rig.researcher.history(of: try symbol("AAPL"), range: .day)
        }
        #expect(try history().value == history().value)
        #expect(rig.requests().count == 1)
        rig.now += hour
        rig.respond { _ in .hang }
        #expect(try history().value?.closes.count == 2)
        #expect(try history().problem == "Yahoo Finance: cannot connect")
    }

    @Test func aServiceWithAKeyStepsInAndTiingosReplyIsNotStored() throws {
        let rig = try Rig(keys: Rig.keys)
        rig.respond { $0.path.contains("tiingo") ? .ok(#"{"ticker":"AAPL","description":"Fruit."}"#) : .reply(500, "") }
        let finding = rig.researcher.description(of: try symbol("AAPL"))
        #expect(finding.value == "Fruit.")
        #expect(finding.credits.map(\.title) == ["Tiingo"])
        #expect(rig.home.files.names(in: "/home/.cache/tickline/replies").isEmpty)
    }

    @Test(arguments: [
        ("Nestlé S.A.", "Nestlé"), ("JPMorgan Chase & Co.", "JPMorgan Chase"), ("The Coca-Cola Company", "Coca-Cola"),
        ("Amazon.com, Inc.", "Amazon"), ("AT&T Inc.", "AT&T"), ("Novo Nordisk A/S", "Novo Nordisk"),
        ("Eni S.p.A.", "Eni"),
        ("Eli Lilly and Company", "Eli Lilly"), ("AB Volvo (publ)", "Volvo"),
        ("Group 1 Automotive, Inc.", "Group 1 Automotive"),
        ("McDonald's Corporation", "McDonald's"), ("Johnson & Johnson", "Johnson & Johnson"), (#"" ,"#, "X"),
    ])
    func newsAPIIsAskedForTheNameWithoutItsLegalForm(name: String, phrase: String) throws {
        let rig = try Rig(settings: #"{"providers":[]}"#, keys: ["NEWSAPI_KEY": "news-secret"])
        rig.respond { _ in .ok(#"{"articles":[]}"#) }
        _ = rig.researcher.headlines(about: try symbol("X"), name: name)
        #expect(rig.requests().map { $0.request["q"] } == ["\"\(phrase)\""])
    }

    @Test(arguments: [("ACM.DE", ["Acme Werke"]), ("ACM", ["ACM", "Acme Werke"])])
    func newsIsAskedForByNameWhereTheSymbolGetsNone(name: String, queries: [String]) throws {
        let rig = try Rig()
        let stories = [("ACM opens a plant", "X"), ("A plant opens", "ACMWY"), ("Markets wobble", "SPY")].map {
            #"{"title":"\#($0)","providerPublishTime":1,"relatedTickers":["\#($1)"]}"#
        }
        rig.respond { request in
            guard request["q"] == "Acme Werke" else { return .ok(#"{"news":[\#(stories[2])]}"#) }
            return .ok(
                #"{"quotes":[{"symbol":"ACMWY","longname":"Acme Werke AG"}],"news":[\#(stories.joined(by: ","))]}"#)
        }
        let finding = rig.researcher.headlines(about: try symbol(name), name: "Acme Werke Aktiengesellschaft")
        #expect(finding.value?.map(\.title) == ["ACM opens a plant", "A plant opens"])
        #expect(rig.requests().map { $0.request["q"] } == queries)
    }

    @Test func alphaVantagesDayIsAskedForWithoutExtendedHours() throws {
        let rig = try Rig(
            settings: #"{"providers":["alphavantage"]}"#, keys: ["ALPHAVANTAGE_API_KEY": "vantage-secret"])
        rig.respond { _ in .ok("{}") }
        _ = rig.researcher.history(of: try symbol("IBM"), range: .day)
        #expect(rig.requests().map { $0.request["extended_hours"] } == ["false"])
    }
}
