import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct ImportCommandTests {
    private static let positions =
        "Symbol,Quantity,Cost Basis\nAAPL,10,1500\nMSFT,,\nAAPL  250117C00150000,1,5\nCASH,,\n"

    /// A market in which some letters stand for several companies.
    private func rig() throws -> Rig {
        let rig = try Rig(favorites: "")
        var market = rig.market(["AAPL": "200", "MSFT": "400", "INFY": "18", "AMD": "150", "ENB": "45"])
        let foreign = [
            ("INFY.NS", "1500", "INR", "Infosys"), ("ENB.TO", "60", "CAD", "Enbridge"),
            ("IWDA.L", "110", "USD", "iShares"),
            ("IWDA.AS", "100", "EUR", "iShares"), ("SAN.PA", "90", "EUR", "Sanofi"),
            ("SAN.MC", "8", "EUR", "Banco Santander"),
            ("HIES.L", "260", "GBp", "iShares EM"),
        ]
        for (name, price, currency, title) in foreign {
            market.listings[name] = Market.Listing(
                price: price, close: price, currency: currency, meta: #""longName":"\#(title)""#)
        }
        let hits = ["IE00B4L5Y983": "IWDA.L", "HIES": "HIES.L"]
        rig.respond { [market] request in
            guard request.path.hasSuffix("search") else { return market.reply(to: request) }
            return .ok(#"{"quotes":[\#(hits[request["q"] ?? ""].map { #"{"symbol":"\#($0)"}"# } ?? "")]}"#)
        }
        return rig
    }

    @Test func sharesBecomeHoldingsAndTheRestFavorites() throws {
        let rig = try rig()
        let result = rig.command("import", "-", "--json", input: Self.positions)
        #expect(result.json["favorites"].text == #"["MSFT"]"#)
        #expect(result.json["holdings"].text == #"[{"symbol":"AAPL","shares":10,"cost":1500,"costCurrency":"USD"}]"#)
        #expect(result.json["skipped"][0]["line"].text == "4")
        #expect(rig.lots == ["AAPL 10 @@ 1500", "unpriced ?", "unpriced ?"])
        #expect(rig.text(of: Sandbox.favorites) == "MSFT\n")
    }

    @Test func importingTwiceDoublesNothingAndKeepsACopy() throws {
        let rig = try rig()
        let own = "MSFT 1\n[Imported]\nAMD 3 # mine\n\n# The pension\n[pension]\nAAPL 5\n"
        try rig.write(own, to: Sandbox.holdings)
        let table = "Symbol;Shares\nAAPL;10\n"
        #expect(rig.command("import", "-", input: table).output.contains("in place of its 1 row"))
        rig.command("import", "-", input: table)
        #expect(rig.undatedRows == ["MSFT 1", "[Imported]", "AAPL 10", "# The pension", "[pension]", "AAPL 5"])
        #expect(rig.home.files.names(in: "/home/.local/share/tickline") == ["holdings-2026-10-05-1"])
        #expect(rig.text(of: ".local/share/tickline/holdings-2026-10-05-1") == own)
    }

    @Test func aDryRunARefusalAndAWatchlistLeaveTheHoldingsAlone() throws {
        let rig = try rig()
        try rig.write("[imported]\nAMD 3\n", to: Sandbox.holdings)
        #expect(
            rig.command("import", "-", "--dry-run", input: Self.positions).output.contains("10 shares  for $1,500.00"))
        let history = rig.command("import", "-", input: "Action,Symbol,Quantity\nBuy,AAPL,1\n")
        #expect(history.status == 1)
        #expect(history.errors.contains("positions"))
        #expect(rig.command("import", "-", input: "Symbol,Shares\nNOPE,1\n").status == 1)
        #expect(rig.text(of: Sandbox.favorites) == "")
        rig.command("import", "-", input: "NASDAQ:AAPL,###Chips,NASDAQ:AMD")
        #expect(rig.text(of: Sandbox.favorites) == "AAPL\n\n[Chips]\nAMD\n")
        #expect(rig.text(of: Sandbox.holdings) == "[imported]\nAMD 3\n")
    }

    @Test(arguments: [
        ("Instrument,Qty,LTP\nINFY,5,1480", "INFY.NS"), ("Symbol,Quantity,Currency\nENB,30,CAD", "ENB.TO"),
        ("Symbol,Quantity,Currency,Price\nSAN,3,EUR,8.1", "SAN.MC"),
        ("Symbol,Name,Quantity,Currency\nSAN,Sanofi SA,3,EUR", "SAN.PA"),
        ("Slice,Name,Owned quantity\nHIES,iShares MSCI EM,100", "HIES.L"), ("ISIN,Quantity\nIE00B4L5Y983,2", "IWDA.L"),
    ])
    func aBareSymbolOrAnISINIsLookedUpAndShown(table: String, listing: String) throws {
        let rig = try rig()
        #expect(rig.command("import", "-", input: table).output.contains(listing + " for "))
        #expect(rig.undatedRows.last?.hasPrefix(listing + " ") == true)
    }

    @Test(arguments: [
        ("Symbol,Quantity,Currency\nSAN,3,EUR", "may be SAN.PA or SAN.MC"),
        ("Instrument,Qty,LTP\nINFY,5,18", "about 100 times what the file says"),
        ("Slice,Name,Owned quantity\nAMD,Amadeus,1", "that is 'AMD Corp'"),
        ("ISIN,Quantity\nUS0231351067,2", "was not found"),
        ("Symbol,Quantity,Currency\nAMD,3,CHF", "quoted in USD, and the file says CHF"),
    ])
    func whatCannotBePlacedIsListedAndNotGuessed(table: String, why: String) throws {
        let rig = try rig()
        let json = rig.command("import", "-", "--json", input: table).json
        #expect(json["holdings"].elements == [])
        #expect(json["skipped"][0]["line"].text == "2")
        #expect(json["skipped"][0]["why"].string?.contains(why) == true, "\(json.text)")
    }

    @Test func withoutANetworkOnlyPlainSymbolsAreTaken() throws {
        let rig = try Rig()
        let json = rig.command("import", "-", "--json", input: "Symbol,Quantity,Currency\nAAPL,1,USD\nENB,3,CAD").json
        #expect(json["holdings"].elements.map { $0["symbol"].string } == ["AAPL"])
        #expect(json["skipped"][0]["why"].string?.contains("could not be looked up") == true)
        #expect(json["notes"].text.contains("1 symbol could not be checked"))
    }

    @Test func anotherListingIsPointedOutAndAChoiceIsRemembered() throws {
        let rig = try rig()
        let table = "ISIN,Quantity,Currency,Cost Basis\nIE00B4L5Y983,2,EUR,150\n"
        #expect(rig.command("import", "-", input: table).output.contains("IWDA.L for IE00B4L5Y983"))
        rig.command("import", "-", "--as", "ie00b4l5y983=IWDA.AS", input: table)
        rig.command("import", "-", input: table.replacing(",2,", with: ",3,"))
        #expect(rig.undatedRows == ["[imported]", "IWDA.AS 3 @@ 150 EUR # for IE00B4L5Y983 in EUR"])
        #expect(rig.command("import", "-", "--as", "OTHER=AAPL", input: table).status == 2)
    }

    @Test func aCurrencyThatTheFileDoesNotNameIsNeverAssumedInSilence() throws {
        let rig = try rig()
        let pie = "Slice,Name,Invested value,Owned quantity\nHIES,iShares,253.13,100\n"
        #expect(rig.command("import", "-", input: pie).output.contains("costs are left out"))
        #expect(rig.undatedRows.last == "HIES.L 100 # for HIES")
        rig.command("import", "-", "--currency", "gbp", input: pie)
        #expect(rig.undatedRows.last == "HIES.L 100 @@ 253.13 GBP # for HIES")

        let table = "Symbol,Quantity\n$$CASH,20\nAAPL,1\n$$CASH,5\n"
        rig.command("import", "-", input: table)
        #expect(rig.undatedRows.last == "cash 25 USD")
    }

    @Test(arguments: [
        ("Symbol,Quantity,Cost (£)\nHIES.L,1000,2120", "HIES.L 1000 @@ 2120 GBP"),
        ("Symbol,Quantity,Avg Cost\nHIES.L,10,212p", "HIES.L 10 @@ 2120 GBp"),
        ("Symbol,Quantity,Cost Basis\nHIES.L,1000,$7000", "HIES.L 1000"),
        ("Symbol,Quantity,Cost Basis\nENB.TO,10,$700", "ENB.TO 10 @@ 700"),
        ("ISIN,Quantity,Cost Basis\nIE00B4L5Y983,10,800", "IWDA.L 10 # for IE00B4L5Y983"),
        ("Symbol,Quantity,Market Value\nAAPL,10,2000\nCash,,£500", "cash 500 GBP"),
        ("Symbol,Quantity,Cost (per share)\nAAPL,10,150", "AAPL 10 @@ 1500"),
        ("Symbol,Quantity,Cost Basis (per share),Cost Basis (total)\nAAPL,10,150,1501", "AAPL 10 @@ 1501"),
        ("Symbol,Units,Amount\nAAPL,10,2000.00", "AAPL 10"),
        ("Symbol,Position,Avg Price\nAAPL,10,150", "AAPL 10 @@ 1500"),
        ("Symbol,Quantity,Long/Short\nAAPL,10,Short", "AAPL -10"),
        ("Symbol,Quantity,Analyst rating\nAAPL,10,Buy", "AAPL 10"),
        ("Symbol,Quantity,Exchange,Price\nENB,10,TSX,61", "ENB.TO 10 # for ENB"),
        ("Symbol,Quantity,Exchange\nENB,10,NYSE", "ENB 10"),
        ("Date,Symbol,Quantity\n2024-03-01,AAPL,10\nTotal,,10", "AAPL 10"),
    ])
    func aTableIsReadAsItsHeadingsMeanIt(table: String, row: String) throws {
        let rig = try rig()
        rig.command("import", "-", input: table)
        #expect(rig.undatedRows.last == row)
    }

    @Test(arguments: [
        ("Symbol,Qty,As of\nAAPL,1,2023-01-05\nAMD,1,2023-01-05\nAAPL,5,2024-02-01\nAMD,1,2024-02-01", "out 2 rows"),
        ("Symbol,Price,Mine\nAAPL,200,10", "--column shares="),
        ("Symbol,Quantity,Paid\nAAPL,10,150", "--column cost="),
        ("Symbol,Quantity,Avg Cost\nHIES.L,10,212x", "'212x' are left out"),
        ("Symbol;Name;Anzahl\nAMD;Amadeus;100", "that is 'AMD Corp', and the file says 'Amadeus'"),
        ("Symbol,Quantity,Average Cost,Currency\nHIES.L,1000,212,GBP", "may be in GBp or in GBP"),
        ("Symbol,Quantity,Exchange\nAMD,100,LSE", "'AMD' may be AMD, but no price in the file confirms that"),
    ])
    func whatMayBeMeantOtherwiseIsSaid(table: String, words: String) throws {
        let result = try rig().command("import", "-", input: table)
        #expect((result.output + result.errors).contains(words))
    }

    @Test(arguments: [
        "Symbol,Type,Quantity,Price\nAAPL,Bought,10,150\nAAPL,Sold,4,190",
        "Symbol,Buy/Sell,Quantity\nAAPL,B,10\nAAPL,S,4",
        "Datum;Typ;ISIN;Anzahl\n1.1.2024;Verkauf;IE00B4L5Y983;4",
        "Symbol,Quantity,Cost Basis,Date Sold\nAAPL,4,600,2024-01-01",
    ])
    func salesAreNeverAddedUp(table: String) throws {
        #expect(try rig().command("import", "-", input: table).errors.contains("history of trades"))
    }

    @Test func aNamedCurrencyIsThatOfTotalsButNotOfPrices() throws {
        let rig = try rig()
        rig.command("import", "-", "--currency", "EUR", input: "Symbol,Quantity,Cost Basis\nHIES.L,1000,2000")
        #expect(rig.undatedRows.last == "HIES.L 1000 @@ 2000 EUR")
        rig.command("import", "-", "--currency", "EUR", input: "Symbol,Quantity,Purchase Price\nHIES.L,10,200")
        #expect(rig.undatedRows.last == "HIES.L 10 @@ 2000")
    }

    @Test func theSameLettersInTwoCurrenciesStayApart() throws {
        let rig = try rig()
        for _ in 1...2 { rig.command("import", "-", input: "Symbol,Quantity,Currency\nENB,10,CAD\nENB,5,USD") }
        #expect(rig.undatedRows == ["[imported]", "ENB.TO 10 # for ENB in CAD", "ENB 5"])
    }

    @Test func theSkippedLinesOfAnEarlierReleaseAreNotForgotten() throws {
        let rig = try rig()
        try rig.write("[imported]\n# skipped line 3: 'X' was not found\nAAPL 10", to: Sandbox.holdings)
        #expect(rig.command("holdings").errors.contains("holdings:2: the total lacks 1 line of an import"))
    }
}
