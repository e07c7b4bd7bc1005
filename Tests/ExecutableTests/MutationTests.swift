import Formats
import Foundation
import Hosts
import Line
import Money
import Posix
import Prices
import Refresher
import Research
import Snapshot
import Spans
import Store
import Testing
import Views

@testable import Commands
@testable import Providers
@testable import Support

/// Feeds every parser damaged input, and then draws what it accepted. A trap would end the test run.
@Suite(.bounded, .slow)
struct MutationTests {
    /// Draws the rig's favorites in several ways, and says whether any had a price.
    private func draw(_ rig: Rig) throws -> Bool {
        let settings = rig.settings
        let snapshot = Snapshot(
            of: try UserFile<Favorites>(home: rig.home).load().symbols(), settings: settings, from: Inputs(rig.world))
        let tickers = snapshot.tickers(at: rig.now)
        _ = snapshot.isRefreshDue(at: rig.now)
        var composer = LineComposer(
            style: TickerStyle(motion: Motion(rollSeconds: settings.rollSeconds)),
            layout: Layout(template: settings.format, width: 20), pages: .turning(every: settings.rotateSeconds),
            isFollowing: true)
        let frame = composer.frame(of: tickers, turner: Display(home: rig.home).turner, now: rig.now + 0.1)
        let line = Hosts.Host.waybar.encode(frame, settings.theme)
        #expect(try JSON(parsing: line)["text"].string?.unicodeScalars.contains(where: \.isControl) == false)
        let overview = snapshot.overview(
            of: try Inputs(rig.world).checkedFavorites(), alerts: Inputs(rig.world).alerts,
            crediting: rig.world.network.catalog(), at: rig.world.now)
        let viewport = Viewport(width: 80, height: 24, style: TickerStyle(), now: rig.now)
        let portfolio = snapshot.portfolioView(at: rig.now)
        _ = (OverviewTable.page(of: overview, on: viewport), portfolio.lines(on: viewport), portfolio.json)
        _ = snapshot.holdingsView(at: rig.now).map { ($0.lines(on: viewport, title: ""), $0.json) }
        return tickers.first?.reading != nil
    }

    @Test(arguments: [
        Sandbox.cache, Sandbox.holdings, Sandbox.settings, Sandbox.favorites, Sandbox.ledger,
        ".local/state/tickline/display.json", ".local/state/tickline/providers/yahoo.json",
    ])
    func files(name: String) throws {
        let settings =
            #"{"format":"{label} {price} {gain} {spark}","interval":15,"rotateSeconds":8,"rollSeconds":0.25,"symbols":{"AAPL":{"decimals":2}}}"#
        let rig = try Rig(favorites: "AAPL @portfolio @holdings # 1\n[g2]\n7203.T\n", settings: settings)
        try rig.write("[a]\nAAPL 10 @ 150.25 2024-03-01\nAAPL -2 @@ 30.5 USD\ncash 2500 USD\n", to: Sandbox.holdings)
        for price in ["101.5", "102.25"] {
            var market = rig.market(["AAPL": price])
            market.listings["AAPL"]?.meta =
                Market.hours(open: rig.now - 99, close: rig.now - 9, early: rig.now - 999, late: rig.now + 99)
                + #","fulldayPrice":1\#(price)"#
            rig.respond(market.handler)
            try rig.force("AAPL", "7203.T")
        }
        var trade = try Trade(
            .buy, symbol("AAPL"), shares: amount("2.5"), price: amount("100"), currency: .dollar, rate: .one,
            time: rig.now - 9)
        trade.previousClose = try amount("102.25")
        _ = try LedgerFile(home: rig.home).edit(at: rig.now) { try $0.record(trade) }
        try Display.update(in: rig.home) { $0.turn(by: 1, at: rig.now, every: 8) }
        rig.respond { _ in .reply(429, "") }
        try rig.force("AAPL")

        let sample = String(
            decoding: try #require(try rig.home.files.contents(of: "/home/" + name, limit: .max)), as: UTF8.self)
        let drawn = try mutations(of: sample).count { bytes in
            try rig.home.files.writeInPlace("/home/" + name, with: bytes)
            if name.contains("providers") { try rig.force("AAPL") }
            return try draw(rig)
        }
        #expect(drawn > 40, "too few mutations got past the parser to test anything behind it")
    }

    @Test(arguments: Catalog.standard.priceNames)
    func replies(provider: String) throws {
        func rig() throws -> Rig { try Rig(settings: #"{"providers":["\#(provider)"]}"#, keys: Rig.keys) }
        let first = try rig()
        var market = first.market(["AAPL": "101.5"])
        market.listings["AAPL"]?.meta =
            Market.hours(open: first.now - 99, close: first.now + 99)
            + #","priceHint":2,"gmtoffset":3600,"regularMarketChangePercent":1.5"#
        first.respond(market.handler)
        try first.force("AAPL")
        let request = try #require(first.requests().first).request
        let sample = try #require(market.reply(to: request).body)
        let drawn = try mutations(of: sample).count { bytes in
            let rig = try rig()
            rig.respond { _ in .ok(String(decoding: bytes, as: UTF8.self)) }
            try rig.force("AAPL")
            return try draw(rig)
        }
        #expect(drawn > 20)
    }

    @Test func charts() throws {
        let sample = """
            {"meta":{"symbol":"A","currency":"USD","regularMarketPrice":3,"regularMarketTime":1791212400,"gmtoffset":3600,
            "dataGranularity":"1d","regularMarketChangePercent":1},"timestamp":[1791039600,1791126000,1791212400],
            "indicators":{"quote":[{"close":[1.5,2,3],"volume":[10,20,30]}]}}
            """
        let drawn = try mutations(of: sample, count: 600).count { bytes in
            let chart = YahooChart((try? JSON(parsing: bytes[...])) ?? .null)
            var (detail, options) = (Detail(), DetailOptions())
            (detail.history, options.range, options.averageLength) = (Finding(value: chart.history), .year, 2)
            let ticker = Ticker(try symbol("A"), entry: chart.quote(at: monday).map(CacheEntry.quote), at: monday)
            let viewport = Viewport(
                width: 10 + bytes.count % 90, height: bytes.count % 30, style: TickerStyle(), now: monday)
            _ = (
                DetailView(
                    ticker, detail: detail, options: options, isFavorite: true, buyingHint: "buy", viewport: viewport
                ).lines,
                detail.json(ticker, options: options, isFavorite: true)
            )
            return !chart.history.points.isEmpty
        }
        #expect(drawn > 100)
    }

    @Test func feedLines() throws {
        let sample =
            #"{"symbol":"A","price":1.5,"previousClose":2,"decimals":2,"time":1791158000,"checked":1791158001,"name":"\ud83d\ude80"}"#
        let accepted = mutations(of: sample, count: 2_000).count { bytes in
            var splitter = LineSplitter()
            let lines =
                splitter.lines(adding: Array(bytes.prefix(7))) + splitter.lines(adding: Array(bytes.dropFirst(7)))
                + splitter.lines(adding: [])
            guard let line = lines.first ?? nil, let row = try? FeedRow(JSON(parsing: line), now: monday) else {
                return false
            }
            return !Fields(ticker(row.quote(after: nil)), style: TickerStyle(), now: monday).filling(.full).isEmpty
        }
        #expect(accepted > 100)
    }

    @Test(arguments: [
        "2026-10-10T13:54:56.000-0400", "{label} ({price})", "sr_RS.UTF-8@latin", "#12ab34",
        "\u{1B}[1;5A\u{1B}[6~x\u{1B}[<0;12;5M\u{1B}[200~a\u{1B}[201~",
        "-12.5e3", "1.234.567,25",
        "HTTP/1.1 100 Go\r\n\r\nHTTP/1.1 429 No\r\nRetry-After: Fri, 25 Dec 2026 09:00:00 GMT\r\n\r\n{}",
        "https://a.example/1?b=2",
        "show A --sma 20 --range=1y",
    ])
    func shortTexts(sample: String) {
        for bytes in mutations(of: sample) {
            let text = String(decoding: bytes, as: UTF8.self)
            var decoder = KeyDecoder()
            _ = (
                CivilTime.parse(iso: text).map(CivilTime.isoText), try? Template(text), NumberStyle(locale: text),
                Color(text), Symbol(text)
            )
            _ = (
                decoder.keys(adding: bytes), try? TypedNumber(text),
                try? DetailOptions(Invocation(text.words))
            )
            try? Curl.reply(in: bytes[...]).checkStatus(at: monday)
            #expect(WebAddress(text)?.text.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F } != false)
            #expect(Amount(text).flatMap { Amount($0.text) } == Amount(text))
        }
    }

    @Test func jsonAgreesWithFoundation() throws {
        let sample = #"{"a":[1,-2.5e3,true,null,{"b":"x\n\u00e9\ud83d\ude80\"\\"}],"c":{},"d":[]}"#
        #expect(try JSON(parsing: sample)["a"][4]["b"].string == "x\né🚀\"\\")
        for bytes in mutations(of: sample, count: 2_000) {
            guard let ours = try? JSON(parsing: bytes[...]) else { continue }
            #expect(try JSON(parsing: ours.text) == ours)
            guard let theirs = try? JSONSerialization.jsonObject(with: Data(bytes)) as? NSDictionary else { continue }
            #expect(try JSONSerialization.jsonObject(with: Data(ours.text.utf8)) as? NSDictionary == theirs)
        }
    }
}
