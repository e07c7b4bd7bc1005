import Formats
import Prices
import Providers
import Testing

@testable import Support

/// Prices and sums that other tickers, or this one, have got wrong.
@Suite(.bounded)
struct WrongNumberTests {
    @Test func aFutureInCentsIsPaidInDollars() throws {
        let rig = try Rig(favorites: "KC=F")
        rig.list("KC=F", Market.Listing(price: "294.3", close: "294.3", currency: "USX", type: "FUTURE"))
        #expect(rig.command("buy", "KC=F", "100").output.contains("at 294.30¢ for $294.30 on paper."))
        #expect(rig.command("--for", "plain", "--ascii").output == "KC=F 294.30 USX 0.00%\n")
        #expect(rig.line("@portfolio") == "Portfolio $20,000.00 0.00%")
    }

    @Test(arguments: ["yahoo", "cnbc"], ["5.854", "58540"])
    func poundsForPenceAreHeldBack(provider: String, price: String) throws {
        let rig = try Rig(favorites: "EZJ", settings: #"{"providers":["\#(provider)"]}"#)
        rig.feed("GBPUSD=X", "1.25")
        rig.list("EZJ", Market.Listing(price: price, close: "609.6", currency: "GBp"))
        #expect(rig.command("buy", "EZJ", "1").errors.contains("is about 100 times off its previous close"))
        #expect(rig.line() == "EZJ …")

        rig.list("EZJ", Market.Listing(price: "585.4", close: "609.6", currency: "GBp"))
        try rig.force("EZJ")
        rig.list("EZJ", Market.Listing(price: price, close: "609.6", currency: "GBp"))
        rig.run(for: 6 * minute, step: 15)
        #expect(rig.line() == "EZJ 585.40p ▼3.97% 6m")
    }

    @Test func aFedPriceIsHeldBackTooButACoinMayTrulyFall() throws {
        let rig = try Rig(favorites: "EZJ.L LUNA-USD")
        rig.feed("EZJ.L", "609.6", #""previousClose":609.6,"currency":"GBp""#)
        let result = rig.feed("EZJ.L", "5.854")
        #expect(result.status == 1)
        #expect(result.errors.contains("line 1: the price of EZJ.L is about 100 times off"))
        rig.feed("LUNA-USD", "5.854", #""previousClose":609.6"#)
        #expect(rig.line() == "EZJ 609.60p 0.00%  LUNA $5.85 ▼99.04%")
    }

    @Test(arguments: [
        ("GBp", "600,6.05,610,612,5.854", ["600", "610", "612"]),
        ("GBp", "900,300,90,30,9,3", ["900", "300", "90", "30", "9", "3"]),
        ("GBp", "600,601,602,603,6.1,6.2,6.1", ["600", "601", "602", "603"]),
        ("USD", "600,610,5.854", ["600", "610", "5.854"]),
    ])
    func aBarInPoundsIsLeftOutOfAChart(currency: String, closes: String, expected: [String]) throws {
        let times = closes.pieces { $0 == "," }.indices.map { String(Int(monday + Double($0) * day)) }
        let chart = try JSON(
            parsing: """
                {"meta":{"currency":"\(currency)"},"timestamp":[\(times.joined(by: ","))],"indicators":{"quote":[{"close":[\(closes)]}]}}
                """)
        #expect(YahooChart(chart).history.closes.map(\.text) == expected)
    }

    @Test func aDaysFiguresInPoundsAreLeftOut() throws {
        let rig = try Rig()
        let meta = #""regularMarketDayLow":5.854,"regularMarketDayHigh":612"#
        rig.list("EZJ.L", Market.Listing(price: "600", close: "609.6", currency: "GBp", meta: meta))
        let json = rig.command("show", "EZJ.L", "--json").json
        #expect([json["low"].text, json["high"].text] == ["null", "612"])
    }

    @Test(arguments: [("1e-7", "A $25.00"), ("1e9", "A $25.00"), ("2.272727", "A $25.00 +$22.73 ▲1,000.00%")])
    func anAbsurdPreviousCloseGivesNoChange(close: String, expected: String) throws {
        let rig = try Rig(favorites: "A", settings: #"{"format":"{label} {price} {change} {arrow}{percent}"}"#)
        let percent = (25 / (try #require(Double(close))) - 1) * 100
        rig.list("A", Market.Listing(price: "25", close: close, meta: #""regularMarketChangePercent":\#(percent)"#))
        try rig.force("A")
        #expect(rig.line() == expected)
    }

    @Test func theDayIncludesTheRatesMove() throws {
        let rig = try Rig()
        rig.command("portfolio", "reset", "50000")
        rig.feed("SAP.DE", "229.10", #""previousClose":228,"currency":"EUR""#)
        rig.feed("EURUSD=X", "1.1601", #""previousClose":1.15"#)
        rig.command("buy", "SAP.DE", "100")
        #expect(rig.command("portfolio", "--json").json["dayChange"].text == "0")
        rig.now += day
        rig.feed("SAP.DE", "231.59", #""previousClose":229.10"#)
        rig.feed("EURUSD=X", "1.1638", #""previousClose":1.1601"#)
        let json = rig.command("portfolio", "--json").json
        #expect([json["dayChange"].text, json["positions"][0]["dayChange"].text] == ["374.55", "374.55"])
        rig.command("sell", "SAP.DE", "100")
        #expect(rig.command("portfolio", "--json").json["dayChange"].text == "374.55")
    }

    @Test(arguments: [("GBp", "250", "GBP", "3"), ("GBP", "2.5", "GBp", "300"), ("GBp", "250", "EUR", "2.5")])
    func aHoldingIsValuedInTheUnitThatItHasNow(old: String, bought: String, new: String, price: String) throws {
        let rig = try Rig()
        rig.list("GBPUSD=X", Market.Listing(price: "1.25", close: "1.25"))
        rig.list("EURUSD=X", Market.Listing(price: "1.5", close: "1.5"))
        rig.list("FUND.L", Market.Listing(price: bought, close: bought, currency: old))
        #expect(rig.command("buy", "FUND.L", "1000").output.contains("for $3,125.00"))
        rig.list("FUND.L", Market.Listing(price: price, close: price, currency: new))
        rig.run(for: 6 * minute, step: 15)
        let position = rig.command("portfolio", "--json").json["positions"][0]
        #expect(["value", "currency", "state"].map { position[$0].text } == ["3750", "\"\(new)\"", "\"live\""])
    }

    @Test func theDaysTradesSurviveAChangeOfUnit() throws {
        let rig = try Rig()
        rig.feed("GBPUSD=X", "1.25")
        rig.feed("FUND.L", "250", #""previousClose":200,"currency":"GBp""#)
        rig.command("buy", "FUND.L", "1000")
        rig.feed("FUND.L", "3", #""previousClose":2,"currency":"GBP""#)
        rig.command("buy", "FUND.L", "1")
        #expect(rig.command("portfolio", "--json").json["dayChange"].text == "625")
    }

    @Test func aPriceWithoutACurrencyIsDollarsOnlyForAUSListing() throws {
        let rig = try Rig(favorites: "", settings: #"{"providers":["yahoo"]}"#)
        for name in ["LUCYW", "A.L"] { rig.list(name, Market.Listing(price: "101", meta: #""currency":null"#)) }
        #expect(rig.command("add", "LUCYW", "A.L").status == 0)
        #expect(rig.line() == "LUCYW $101.00 ▲1.00%  A 101.00 ▲1.00%")
        #expect(
            rig.command("buy", "A.L", "1").errors.contains("the currency of A.L is not known: its source names none"))

        rig.list("A.L", Market.Listing(price: "102", currency: "GBp"))
        try rig.force("A.L")
        rig.list("A.L", Market.Listing(price: "103", meta: #""currency":null"#))
        try rig.force("A.L")
        #expect(rig.line("A.L") == "A 103.00p ▲3.00%")
    }

    @Test(arguments: Catalog.standard.priceNames)
    func aRowThatCannotBeReadIsNoUnknownSymbol(provider: String) throws {
        let rig = try Rig(favorites: "", settings: #"{"providers":["\#(provider)"]}"#, keys: Rig.keys)
        rig.respond(rig.market(["A": #"{"raw":5}"#, "B": "7"]).handler)
        let result = rig.command("add", "A", "B")
        #expect(result.errors.contains(/A was added, but could not be checked: .*: the reply could not be read/))
        #expect(rig.line().hasPrefix("A …  B $7.00"))
    }

    @Test(
        arguments: [
            // 23:30 in New York on the Friday before the clocks go forward, and the Monday after.
            ("America/New_York", -14_400, "5d", [1_772_857_800, 1_773_063_000], ["Fri 6", "Mon 9"]),
            // Days that start at midnight in London, seen from the winter.
            ("Europe/London", 0, "6mo", [1_777_590_000, 1_780_268_400, 1_798_156_800], ["Jun", "Dec"]),
            ("../../etc/passwd", 3_600, "5d", [1_772_857_800, 1_773_063_000], ["Sat 7", "Mon 9"]),
        ])
    func eachBarIsOnItsOwnDaysClock(zone: String, offset: Int, range: String, times: [Int], labels: [String]) throws {
        let rig = try Rig()
        rig.respond { _ in
            .ok(
                """
                {"chart":{"result":[{"meta":{"symbol":"A","exchangeTimezoneName":"\(zone)","gmtoffset":\(offset)},
                "timestamp":\(times),"indicators":{"quote":[{"close":[1,2,3]}]}}]}}
                """)
        }
        let lines = rig.command("show", "A", "--range", range).output.pieces { $0 == "\n" }
        #expect(lines.contains { $0.words.filter { !$0.hasPrefix("UTC") } == labels.flatMap(\.words) }, "\(lines)")
    }

    @Test(arguments: [(3.9, "closed", ""), (4, "closed 4d", " 4d"), (6, "closed 6d", " 6d")])
    func aLongClosedPriceShowsItsAge(days: Double, words: String, inColour: String) throws {
        let rig = try Rig()
        rig.list("AAPL", Market.Listing(price: "101", time: rig.now - days * day))
        #expect(rig.command("list").output.contains("▲1.00%  \(words)  "))
        #expect(rig.line() == "AAPL $101.00 ▲1.00% " + words)
        #expect(rig.command().output.replacing(/\e\[[\d;]+m/, with: "") == "AAPL $101.00 ▲1.00%\(inColour)\n")
    }

    @Test func aTradeFetchesFirstWhateverTheInterval() throws {
        let rig = try Rig(settings: #"{"interval":3600}"#)
        func quote(_ price: String, rate: String) {
            rig.list("SAP.DE", Market.Listing(price: price, currency: "EUR"))
            rig.list("EURUSD=X", Market.Listing(price: rate, close: rate))
        }
        quote("100", rate: "1.1")
        try rig.force("SAP.DE", "EURUSD=X")
        rig.now += 57 * minute
        rig.respond { _ in .hang }
        #expect(rig.command("buy", "SAP.DE", "1").errors.contains("only a stale price: Yahoo Finance: cannot connect"))
        quote("110", rate: "1.2")
        #expect(rig.command("buy", "SAP.DE", "1").output.contains("at €110.00 for $132.00"))
    }

    @Test func numbersAreReadAsAGermanTypesThem() throws {
        let rig = try Rig(settings: #"{"locale":"de_DE"}"#)
        #expect(rig.command("buy", "X", "1", "--price", "88,40").output.contains("for 88,40 $"))
        let doubtful = rig.command("buy", "X", "1.500", "--price", "2")
        #expect(try rig.command(doubtful.advisedCommands[1]).output.contains("Bought 1,5 shares"))
        #expect(
            rig.command("portfolio", "reset", "100.000").errors.contains(
                "CASH: '100.000' is ambiguous; write 100000 or 100"))
        #expect(rig.command("portfolio", "history", "--json").json.elements.count == 2)
        #expect(rig.command("buy", "X", "1.500", "--price", "2", "--locale", "en_US").errors == "")
    }

    @Test(arguments: [#""previousClose":null"#, #""currency":null"#])
    func poundsForPenceAreHeldBackEvenWithAFieldMissing(meta: String) throws {
        let rig = try Rig(favorites: "EZJ.L", settings: #"{"providers":["yahoo"]}"#)
        rig.list("EZJ.L", Market.Listing(price: "600", close: "600", currency: "GBp"))
        try rig.force("EZJ.L")
        rig.list("EZJ.L", Market.Listing(price: "5.854", close: "600", currency: "GBp", meta: meta))
        try rig.force("EZJ.L")
        #expect(rig.line() == "EZJ 600.00p 0.00%")
    }

    @Test func aCloseStillInPenceIsNoBaseForAPriceInPounds() throws {
        let rig = try Rig()
        rig.feed("AAPL", "3", #""previousClose":250,"currency":"GBP""#)
        #expect(rig.line() == "AAPL £3.00")
    }

    @Test func aPriceThatIsHeldBackIsExplained() throws {
        let rig = try Rig(favorites: "EZJ.L", settings: #"{"providers":["yahoo"]}"#)
        rig.list("EZJ.L", Market.Listing(price: "5.854", close: "609.6", currency: "GBp"))
        rig.run(for: 1)
        let texts = [rig.command("list").errors, rig.command("show", "EZJ.L").errors, rig.command("doctor").output]
        #expect(texts.map { $0.contains("Yahoo Finance's price is about 100 times off") } == [true, true, true])
    }

    @Test func aTradeAtANamedPriceTakesNoCloseFromAStaleQuote() throws {
        let rig = try Rig()
        rig.feed("X", "100", #""previousClose":90"#)
        rig.now += day
        rig.command("buy", "X", "10", "--price", "120")
        rig.feed("X", "120", #""previousClose":100"#)
        #expect(rig.command("portfolio", "--json").json["dayChange"].text == "0")
    }

    @Test func aHoldingWhoseQuoteLacksACurrencyCanBeSoldAtANamedPrice() throws {
        let rig = try Rig()
        rig.feed("GBPUSD=X", "2")
        rig.feed("Z.L", "250", #""currency":"GBp""#)
        rig.command("buy", "Z.L", "10")
        rig.feed("Z.L", "250", #""currency":"XXX""#)
        #expect(rig.command("sell", "Z.L", "10", "--price", "300").output.contains("at 300.00p for $60.00"))
    }
}
