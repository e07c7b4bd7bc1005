import Formats
import Line
import Posix
import Prices
import Providers
import Research
import Spans
import Testing
import Views

@testable import Support

/// Real replies, which are other people's data and so are kept outside the project.
private let folder = Environment.process["TICKLINE_REPLIES"] ?? repository + "/../shared/replies"

@Suite(.bounded, .enabled(if: Disk().stamp(of: folder) != nil, "the recorded replies are not here"))
struct RecordedReplyTests {
    /// A rig whose one provider answers everything with the named file.
    private func rig(_ name: String, status: Int = 200) throws -> Rig {
        let body = [read("\(folder)/recorded/\(name)"), read("\(folder)/quoted/\(name)")].joined()
        try #require(!body.isEmpty)
        let provider = name.pieces { $0 == "/" }[0]
        let keys = Rig.keys.merging(["NEWSAPI_KEY": "news-secret"]) { $1 }.filter {
            $0.key.hasPrefix(provider == "alpaca" ? "APCA" : provider.uppercased())
        }
        let rig = try Rig(
            settings: provider == "newsapi" ? #"{"providers":[]}"# : #"{"providers":["\#(provider)"]}"#, keys: keys,
            at: 1_795_426_100)
        rig.respond {
            $0.path.hasSuffix("getcrumb")
                ? .ok("crumb") : $0.path.contains("fc.yahoo") ? .reply(404, "") : .reply(status, body)
        }
        return rig
    }

    private func facts(_ quote: Quote?) -> String {
        quote.map { "\($0.price.text) \($0.previousClose?.text ?? "none") \($0.currency.code)" } ?? "no quote"
    }

    @Test(arguments: [
        ("7203.T-daily", "7203.T", "3102 3117 JPY"), ("AAPL-1m-null-gap", "AAPL", "225.67 226.78 USD"),
        ("AAPL-6mo-daily", "AAPL", "269.7 269 USD"), ("AAPL-no-bars", "AAPL", "244.87 244.47 USD"),
        ("BTC-USD-daily", "BTC-USD", "97208.17 none USD"), ("DJI-1m-multiday", "^DJI", "33966.35 34108.64 USD"),
        ("EURUSD_X-1d", "EURUSD=X", "1.1592 1.1593 USD"), ("GC_F-daily", "GC=F", "2952.5 none USD"),
        ("GS2C.DE-5d-daily", "GS2C.DE", "19.948 20.08 EUR"), ("HSBA.L-1d-GBp", "HSBA.L", "1545.2 1533.4 GBp"),
        ("INFY.NS-meta-only", "INFY.NS", "1148.1 1161 INR"), ("INR_X-null-day", "INR=X", "83.89 none INR"),
        ("OCDO.L-daily-GBp", "OCDO.L", "305.3 none GBp"), ("TSLA-30m-prepost", "TSLA", "1156.87 1137.06 USD"),
        ("VFINX-max", "VFINX", "636.38 none USD"), ("WSKT.JK-suspended", "WSKT.JK", "202 none IDR"),
        ("LUCYW-null-currency", "LUCYW", "0.1246 none USD"), ("fund-TO-daily", "0P000071W8.TO", "153.9 none CAD"),
    ])
    func chartsGiveAQuoteAndDraw(file: String, name: String, expected: String) throws {
        let rig = try rig("yahoo/chart-\(file).json")
        try rig.force(name)
        #expect(facts(rig[name]) == expected)

        var detail = Detail()
        detail.history = rig.researcher.history(of: try symbol(name), range: .year)
        let viewport = Viewport(width: 80, height: 23, style: TickerStyle(), now: rig.now)
        let ticker = ticker(try #require(rig[name]), at: rig.now)
        var options = DetailOptions()
        options.range = .year
        let lines = DetailView(
            ticker, detail: detail, options: options, isFavorite: false,
            priceCredit: Catalog.standard.prices[0].credit, buyingHint: "buy", viewport: viewport
        )
        .lines
        #expect(lines.count <= 23)
        #expect(lines.allSatisfy { $0.width <= 80 })
        let closes = try #require(detail.history?.value).closes
        guard let low = closes.min()?.double, let high = closes.max()?.double else {
            return #expect(lines.contains { $0.text.contains("No prices") })
        }
        let chartRows = lines.dropFirst(2).prefix { !$0.text.contains(/[A-Za-z:]/) }
        let legend = chartRows.compactMap { $0.text.firstMatch(of: /[\d,]+\.\d+/) }
            .compactMap { Double($0.output.replacing(",", with: "")) }
        let margin = max((high - low) / 8, high / 1e6)
        #expect(legend.count >= (low < high ? 2 : 1))
        #expect(legend.allSatisfy((low - margin...high + margin).contains), "\(legend)")
    }

    @Test(arguments: [
        ("yahoo/spark-v7-DJI-1d-5m", "^DJI", "33966.35 34108.64 USD"),
        ("yahoo/spark-v7-batch13-5d", "^GDAXI", "25034.32 24802.78 EUR"),
        ("yahoo/spark-v7-batch13-5d", "KRW=X", "1343.43 1346.1303 KRW"),
        ("yahoo/spark-v7-batch13-5d", "CL=F", "82.84 83.41 USD"),
        ("yahoo/spark-v7-batch13-5d", "^GSPC", "6910.39 7175.83 USD"),
        ("yahoo/spark-v7-batch13-5d", "EWY", "123.26 134.59 USD"),
        ("yahoo/spark-v7-batch13-5d", "^TNX", "4.912 5.052 USD"),
        ("yahoo/spark-v7-batch13-5d", "^FTSE", "10409.18 10346.3 GBP"),
        ("cnbc/quote-batch5-saturday", "AAPL", "336.64 340.42 USD"),
        ("cnbc/quote-batch5-saturday", "^FTSE", "10552.05 10441.6 GBP"),
        ("cnbc/quote-batch5-saturday", "TSLA", "382.7 375 USD"),
        ("cnbc/quote-batch5-saturday", "BTC-USD", "83074.89 82322.43 USD"),
        ("cnbc/quote-batch5-saturday", "BADSYM", "no quote"),
        ("tiingo/iex-batch-free-key", "AAPL", "319.97 328.21 USD"),
        ("tiingo/iex-batch-free-key", "MSFT", "499.7 510.12 USD"),
    ])
    func batches(file: String, name: String, expected: String) throws {
        let rig = try rig(file + ".json")
        try rig.force(name)
        #expect(facts(rig[name]) == expected)
    }

    @Test func theStatesOfTheirDay() throws {
        let monday = try rig("yahoo/spark-v7-batch13-5d.json")
        try monday.force("^GDAXI", "^GSPC", "EWY", "GC=F")
        #expect(try ["^GDAXI", "^GSPC", "EWY", "GC=F"].map(monday.state) == [.live, .closed, .pre, .live])
        let saturday = try rig("cnbc/quote-batch5-saturday.json")
        saturday.now = 1_791_654_900
        try saturday.force("AAPL", "^FTSE", "BTC-USD")
        #expect(try ["AAPL", "^FTSE", "BTC-USD"].map(saturday.state) == [.closed, .closed, .live])
    }

    @Test(arguments: [
        ("yahoo/429-edge.txt", 429, "too many requests"), ("yahoo/chart-404-unknown.json", 404, "no provider knows it"),
        ("yahoo/chart-400-bad-dates.json", 400, "HTTP 400"),
        ("yahoo/spark-404-all-unknown.json", 404, "no provider knows it"),
        ("yahoo/spark-400-too-many.json", 400, "HTTP 400"), ("yahoo/401-invalid-crumb.json", 401, "refused (HTTP 401)"),
        ("yahoo/spark-v8-batch4.json", 200, "could not be read"),
        ("tiingo/403-no-token.json", 403, "key was not accepted"),
        ("tiingo/403-bad-token.json", 403, "key was not accepted"),
        ("tiingo/404-unknown.json", 404, "no provider knows it"),
        ("tiingo/429-hourly.json", 429, "too many requests"), ("tiingo/429-hourly.json", 200, "too many requests"),
        ("tiingo/200-monthly-symbols.json", 200, "monthly allowance is spent"),
        ("alphavantage/limit-burst.json", 200, "too many requests"),
        ("tiingo/news-403.json", 403, "not part of the key's plan"),
        ("alphavantage/limit-daily-echoes-key.json", 200, "too many requests"),
        ("alphavantage/error-missing-key.json", 200, "key was not accepted"),
        ("alphavantage/unknown-symbol.json", 200, "no provider knows it"),
    ])
    func errors(file: String, status: Int, cause: String) throws {
        #expect(try rig(file, status: status).force("AAPL").cause(for: symbol("AAPL")).contains(cause))
    }

    private func researcher(_ name: String, status: Int = 200) throws -> Researcher {
        try rig(name + ".json", status: status).researcher
    }

    @Test(arguments: [
        ("yahoo/search-AAPL", "AAPL"), ("yahoo/search-EUR", "EURUSD=X"), ("yahoo/search-no-results", nil),
        ("tiingo/search-apple", "AAPL"), ("alphavantage/symbol-search-BA", "BA"),
    ])
    func searches(file: String, wanted: String?) throws {
        let results = try #require(researcher(file).search("x").value)
        #expect(results.count { $0.symbol.text == wanted } == (wanted == nil ? 0 : 1))
        #expect(results.isEmpty == (wanted == nil))
        #expect(results.allSatisfy { $0.exchange != nil && $0.type != nil })
    }

    @Test(arguments: [
        ("yahoo/profile-AAPL", "AAPL", "smartphones"), ("yahoo/profile-QQQ", "QQQ", "NASDAQ-100"),
        ("yahoo/profile-BTC-USD", "BTC-USD", "mining"),
        ("tiingo/daily-meta-GOOGL", "GOOGL", "advertising"), ("alphavantage/overview-IBM", "IBM", "Armonk"),
    ])
    func descriptions(file: String, name: String, word: String) throws {
        #expect(try researcher(file).description(of: symbol(name)).value?.contains(word) == true)
    }

    @Test(arguments: [
        ("tiingo/daily-prices-weekly", "GOOGL", ChartRange.fiveYears, "1110.29"),
        ("tiingo/daily-prices-latest", "GOOGL", .month, "1037.29"),
        ("tiingo/iex-prices-30min", "GOOGL", .day, "1061.91"), ("alphavantage/daily-IBM", "IBM", .month, "128.58"),
        ("alphavantage/intraday-IBM-5min", "IBM", .day, "234.515"),
    ])
    func histories(file: String, name: String, range: ChartRange, close: String) throws {
        #expect(
            try researcher(file).history(of: symbol(name), range: range).value?.closes.contains(amount(close)) == true)
    }

    @Test(arguments: [
        ("yahoo/search-AAPL", 200, 3), ("newsapi/articles-ok", 200, 19), ("tiingo/news", 200, 1),
        ("newsapi/removed-article", 200, 0),
        ("newsapi/429-rate-limited", 429, nil), ("newsapi/no-user-agent", 400, nil), ("tiingo/news-403", 403, nil),
    ])
    func news(file: String, status: Int, count: Int?) throws {
        let finding = try researcher(file, status: status).headlines(about: symbol("AAPL"), name: "Apple Inc.")
        #expect(finding.value?.count == count)
        #expect((finding.problem == nil) == (count != nil))
        let lines = NewsView(finding).lines(on: Viewport(width: 80, height: 23, style: TickerStyle(), now: monday))
        #expect((1...23).contains(lines.count))
        #expect(lines.allSatisfy { $0.width <= 80 })
    }

    @Test func aMissingProfileIsNoProblem() throws {
        let finding = try researcher("yahoo/profile-404-EURUSD", status: 404).description(of: symbol("X"))
        #expect(finding.value == nil)
        #expect(finding.problem == nil)
    }

    @Test(arguments: [
        ("BMW-by-name", "BMW.DE", "Bayerische Motoren Werke Aktiengesellschaft", 4),
        ("OCDO.L-general-news", "OCDO.L", "Ocado Group plc", 0),
        ("SPOT-word-match", "SPOT", "Spotify Technology S.A.", 0),
    ])
    func onlyTheCompanysOwnNewsIsKept(file: String, name: String, company: String, count: Int) throws {
        #expect(
            try researcher("yahoo/search-" + file).headlines(about: symbol(name), name: company).value?.count == count)
    }

    @Test func everyStreamedFrameDecodesToItsPrice() throws {
        let lines = TextFile(Array(read("\(folder)/recorded/yahoo/stream-frames.jsonl").utf8)).lines
        #expect(lines.count > 60)
        for line in lines {
            let recording = try JSON(parsing: line)
            let message = JSON(["type": .string("pricing"), "message": recording["frame"]])
            let tick = try #require(YahooStream.price(in: Array(message.text.utf8)))
            let known = recording["decoded"]
            #expect(tick.symbol.text == known["id"].string)
            #expect(tick.price.text == known["price"].string)
            #expect(tick.time * 1_000 == known["time"].double)
            #expect(tick.currency?.code == known["currency"].string)
            #expect(tick.session == [0: .pre, 1: .live, 2: .post, 4: .closed][known["market_hours"].integer ?? -1])
        }
    }

    @Test(arguments: [
        ("snapshots-AAPL", "AAPL", "2022-03-18T14:34:00Z", "161.1998 160.62 USD live"),
        ("snapshots-premarket", "AAPL", "2022-08-17T10:19:00Z", "173.03 173.19 USD pre 172.61"),
        ("snapshots-nulls", "AAPL", "2021-05-03T14:49:00Z", "133.4201 131.46 USD live"),
        ("snapshots-nulls", "MSFT", "2021-05-03T14:49:00Z", "253.8738 none USD live"),
        ("snapshots-nulls", "KO", "2021-05-03T14:49:00Z", "no quote unknown"),
        ("crypto-snapshots-BTC", "BTC-USD", "2026-04-04T04:15:00Z", "66832.6 66961.45 USD live"),
    ])
    func alpacasSnapshots(file: String, name: String, time: String, expected: String) throws {
        let rig = try rig("alpaca/\(file).json")
        rig.now = try #require(CivilTime.parse(iso: time))
        try rig.force(name)
        let seen = [facts(rig[name]), try rig.state(name).rawValue, rig[name]?.extended?.price.text]
        #expect(seen.compactMap { $0 }.joined(by: " ") == expected)
    }
}
