import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct ShowTests {
    private func show(_ listing: Market.Listing, figures: String, _ arguments: String...) throws -> Sandbox.Result {
        let rig = try Rig()
        var market = rig.market([:])
        market.listings["X"] = listing
        rig.respond { [market] request in
            if request.path.hasSuffix("getcrumb") { return .ok("crumb") }
            guard request.path.hasSuffix("/quote") else { return market.reply(to: request) }
            return .ok(#"{"quoteResponse":{"result":[{"symbol":"X","currency":"\#(listing.currency)",\#(figures)}]}}"#)
        }
        return rig.command(["show", "X"] + arguments)
    }

    @Test func aDayIsMeasuredFromThePreviousCloseAndNotTheFirstBar() throws {
        let listing = Market.Listing(price: "110", close: "105", meta: #""previousClose":100"#)
        #expect(try show(listing, figures: #""bid":1"#).output.matches(of: /[\d.]+%/).map(\.output) == ["10.00%"])
        #expect(try show(listing, figures: #""bid":1"#, "--json").json["rangePercent"].text == "10")
        #expect(try show(listing, figures: #""bid":1"#, "--json", "--range", "5d").json["rangePercent"].text == "4.76")
    }

    @Test func theCompanysFiguresAreShownWhereTheProviderHasThem() throws {
        let figures =
            #""marketCap":3674405863424,"trailingPE":38.763866,"dividendYield":0.41,"trailingAnnualDividendYield":0.06"#
        let words = try show(Market.Listing(price: "110"), figures: figures).output.words.joined(by: " ")
        for figure in ["Market value $3.67T", "P/E 38.8", "Yield 0.41%"] { #expect(words.contains(figure)) }
    }

    @Test(arguments: [(#","netAssets":3.283e11"#, ["Net assets $328.30B"]), ("", [])])
    func aFundsSizeIsItsNetAssets(assets: String, sizes: [String]) throws {
        let figures = #""quoteType":"ETF","marketCap":2.1155e11"# + assets
        let words = try show(Market.Listing(price: "110"), figures: figures).output.words.joined(by: " ")
        #expect(words.matches(of: /\w+ \w+ \$[\d.]+B/).map { String($0.output) } == sizes)
    }

    /// The rig's day is Monday 5 October, and the exchange is four hours behind Greenwich.
    @Test(arguments: [
        (3 * day + 2 * hour, 0, false, "7 Oct"), (12 * hour, 0, true, "about 5 Oct"),
        (-day + 12 * hour, 4 * day, false, "5 Oct–8 Oct"), (-2 * day, day, false, ""),
    ])
    func theNextEarningsAreOnTheExchangesCalendar(start: Double, length: Double, isEstimate: Bool, text: String) throws
    {
        let figures = """
            "gmtOffSetMilliseconds":-14400000,"earningsTimestamp":\(monday + 30 * day),\
            "earningsTimestampStart":\(monday + start),"earningsTimestampEnd":\(monday + start + length),\
            "isEarningsDateEstimate":\(isEstimate)
            """
        let output = try show(Market.Listing(price: "110"), figures: figures).output
        #expect(output.firstMatch(of: /Earnings +(.*?Oct)( {2}|\n)/).map { String($0.1) } ?? "" == text)
        let json = try show(Market.Listing(price: "110"), figures: figures, "--json").json["earnings"]
        #expect(json["estimate"].bool == (text.isEmpty ? nil : isEstimate || length > 0))
    }

    @Test(arguments: [0, 15])
    func anExchangesDelayIsShownIfThereIsOne(minutes: Int) throws {
        let output = try show(Market.Listing(price: "110"), figures: #""exchangeDataDelayedBy":\#(minutes)"#).output
        #expect(output.contains(/Delay +15 min/) == (minutes > 0))
        #expect(output.contains("Delay") == (minutes > 0))
    }

    @Test(arguments: [(0, "1d", ""), (-14_400, "1d", "UTC-4"), (19_800, "5d", "UTC+5:30"), (19_800, "1y", "")])
    func timesNameTheirZoneWhereItIsNotTheUsers(offset: Int, range: String, name: String) throws {
        let listing = Market.Listing(price: "110", meta: #""gmtoffset":\#(offset)"#)
        let output = try show(listing, figures: #""bid":1"#, "--range", range).output
        #expect(output.firstMatch(of: /UTC\S*/).map { String($0.output) } ?? "" == name)
    }

    @Test(arguments: [("2e9", true), ("2e11", false)])
    func aMarketValueForPenceIsInPoundsOrLeftOut(value: String, isShown: Bool) throws {
        let figures = #""marketCap":\#(value),"sharesOutstanding":2e9,"regularMarketPrice":100"#
        let output = try show(Market.Listing(price: "100", currency: "GBp"), figures: figures).output
        #expect(output.contains("Market value") == isShown)
        #expect(output.contains("£2.00B") == isShown)
    }

    @Test(arguments: [("3mo", "since 6 Jul"), ("ytd", "since 1 Jan"), ("max", "2013")])
    func theLongerRanges(range: String, start: String) throws {
        #expect(
            try Rig().command("--demo", "show", "AAPL", "--range", range).output.parts(around: "\n")[1].hasSuffix(start)
        )
    }

    @Test func thePortfolioHasItsGainSinceTheStartAndARefusalBothSums() throws {
        let rig = try Rig()
        rig.feed("AAPL", "100", #""previousClose":100"#)
        rig.command("portfolio", "reset", "1000")
        rig.command("buy", "AAPL", "4")
        rig.feed("AAPL", "110")
        rig.command("sell", "AAPL", "3")
        #expect(
            rig.command("portfolio").output.hasPrefix(
                """
                Paper portfolio  play money

                Net worth     $1,040.00
                Day             +$40.00  ▲4.00%
                Overall gain    +$40.00  ▲4.00%
                Positions       $110.00
                Cash            $930.00

                """))
        for flags in [[], ["--dry-run"]] {
            #expect(
                rig.command(["buy", "AAPL", "9"] + flags).errors
                    == "Not enough money to buy: that costs $990.00, and you have $930.00 on paper\n")
        }
    }

    @Test func afterHoursTheCloseIsNamed() throws {
        let now = monday + 15 * hour
        let hours = Market.hours(open: now - 7 * hour, close: now - 60, early: now - 8 * hour, late: now + hour)
        let output = try show(
            Market.Listing(price: "97", meta: hours + #","fulldayPrice":106.7"#), figures: #""bid":1"#
        ).output
        let lines = output.parts(around: "\n")
        #expect(lines[0].hasSuffix("$106.70  -$3.00  ▼3.00%  post ▲10.0%"))
        #expect(lines[1].hasSuffix("closed at 97.00 ▼3.00%"))
    }

    @Test(arguments: [("ytd", "10"), ("5y", "4.76"), ("max", "4.76"), ("3mo", "-1.79")])
    func aRangeCountsFromItsOwnStart(range: String, percent: String) throws {
        let rig = try Rig()
        let times = "[\(Int(rig.now - 7 * day)),\(Int(rig.now))]"
        rig.list("X", Market.Listing(price: "110"))
        rig.intercept { request in
            let meta = #"{"symbol":"X","range":"\#(range)","chartPreviousClose":100}"#
            let bars = #"{"quote":[{"open":[105,111],"close":[112,110]}]}"#
            let chart = #"{"chart":{"result":[{"meta":\#(meta),"timestamp":\#(times),"indicators":\#(bars)}]}}"#
            return request["range"] == range ? .ok(chart) : nil
        }
        #expect(rig.command("show", "X", "--range", range, "--json").json["rangePercent"].text == percent)
    }

    @Test func aProviderThatSendsLastYearToo() throws {
        let rig = try Rig(settings: #"{"providers":["tiingo"]}"#, keys: Rig.keys)
        let rows = [("2025-12-30", 90), ("2025-12-31", 100), ("2026-01-02", 112), ("2026-10-05", 110)]
        rig.list("X", Market.Listing(price: "110"))
        rig.intercept { request in
            let list = rows.map { #"{"date":"\#($0)T00:00:00Z","close":\#($1)}"# }.joined(by: ",")
            return request.path.hasSuffix("prices") ? .ok("[\(list)]") : nil
        }
        #expect(rig.command("show", "X", "--range", "ytd").output.contains("▲10.00% this year"))
    }

    @Test func aSliverOfAShareIsNotShownAsNone() throws {
        let rig = try Rig()
        rig.feed("BTC-USD", "80000")
        rig.command("buy", "BTC-USD", "0.00004")
        #expect(rig.command("portfolio").output.contains(/BTC-USD +0\.00004\s/))
    }
}
