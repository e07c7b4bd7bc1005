import Formats
import Testing

@testable import Support

/// A row's listing is the one that agrees with the row's own figures.
@Suite(.bounded)
struct ImportCheckTests {
    private static let british = """
        Symbol,Name,Qty,Price,Market Value £
        PRU,Prudential,100,"1,100.00p","£1,100.00"
        LLOY,Lloyds,1000,95.00p,£950.00
        BP.,BP,200,450.00p,£900.00
        """

    @Test func britishSymbolsAreLondons() throws {
        let rig = try Rig.importing()
        let output = rig.command("import", "-", input: Self.british).output
        #expect(rig.lots == ["PRU.L 100", "LLOY.L 1000", "BP.L 200"])
        #expect(output.contains("PRU.L     100 shares  £1,100.00    £1,100.00  Prudential plc"))
        #expect(output.contains("Total\n  £2,950.00 now; £2,950.00 in the file\n\n[imported] now has"))
    }

    @Test(arguments: [
        (
            "Symbol,Name,Security Type,Quantity,Market Price,Market Price Currency\nBTC,Bitcoin,CRYPTOCURRENCY,0.5,87258,CAD",
            ["BTC-CAD 0.5"]
        ),
        ("Symbol,Quantity,Price,Currency\nBTC,0.5,87000,CAD", ["BTC-CAD 0.5"]),
        ("Symbol,Quantity,Price\nBTC,5,28.5", ["BTC 5"]),
        ("Symbol,Quantity,Position Direction\nTSLA,10,SHORT", ["TSLA -10"]),
        ("Symbol,Shares,Cost Basis,Category\nKO,10,500,Dividend", ["KO 10 @@ 500"]),
        ("Symbol,Shares,Opinion\nKO,10,Buy\nAAPL,1,Sell", ["KO 10", "AAPL 1"]),
        ("Symbol,Quantity,Price\nAAPL,1,255\nKO,1,71\nPRU,100,1090", ["AAPL 1", "KO 1", "PRU.L 100"]),
        ("Symbol,Quantity,Value (EUR)\nSAP,10,2100\nKO,10,600", ["SAP.DE 10", "KO 10"]),
        ("Symbol,Quantity,Price,Value (EUR)\nSAP,10,243,2100", ["SAP 10"]),
        ("Symbol;Stück;Kurs\nSAP;10;210,5\nDTE;5;28,1", ["SAP.DE 10", "DTE.DE 5"]),
        ("Symbol,ISIN,Quantity\nPRU,GB0007099541,100", ["PRU.L 100"]),
        ("Symbol,Name,Quantity\nDTE,DT.TELEKOM AG NA,100", ["DTE.DE 100"]),
        ("Symbol,Name,Quantity\nKO,COCA COLA CO,1\nPRU,PRDNTL FINL INC,1", ["KO 1", "PRU 1"]),
        ("Symbol,Country,Quantity\nSAN,ES,100", ["SAN.MC 100"]),
        ("Symbol,Name,Quantity\nTSCO,Tesco,100", ["TSCO.L 100"]),
        ("Code,Units,Last $\nTLS,100,5.05\nCSL,2,181\nNDQ,9,59", ["TLS.AX 100", "CSL.AX 2", "NDQ.AX 9"]),
        ("Name,Quantity,Price,Currency\nEquinor,10,241,NOK\nVolvo B,5,268,SEK", ["EQNR.OL 10", "VOLV-B.ST 5"]),
        ("Investment,Quantity,Price\nA grocer (Ord) (LSE:TSCO),10,4.4", ["TSCO.L 10"]),
        ("Investment,Quantity,Price\nTesco (FUND:B000001),10,4.4", ["TSCO.L 10"]),
        ("Stock,Shares,Price\nAAPL,10,255", ["AAPL 10"]),
        ("Symbol,Account,Quantity\nKO,,10\nKO,U1,4\nKO,U2,6\nAAPL,U1,1\nAAPL,U2,1", ["KO 10", "AAPL 2"]),
        ("Symbol,Quantity,Price\nSAP,10,204\nTSCO,5,436", ["SAP.DE 10", "TSCO.L 5"]),
        ("ISIN,Quantity\nBRPETRACNPR6,10", ["PETR4.SA 10"]),
        // These dollars are old, and agree better with today's price in euros.
        ("Symbol,Quantity,Price\nSAP,10,210\nKO,1,70\nAAPL,1,260", ["SAP 10", "KO 1", "AAPL 1"]),
        ("Symbol,Name,Quantity,Price\nSAP,SAP SE,10,180\nKO,,1,70\nAAPL,,1,260", ["SAP 10", "KO 1", "AAPL 1"]),
        ("Symbol,Quantity,Price\nSAP,10,180\nKO,1,70\nAAPL,1,260", ["SAP 10", "KO 1", "AAPL 1"]),
    ])
    func aRowIsTaken(table: String, lots: [String]) throws {
        let rig = try Rig.importing()
        let output = rig.command("import", "-", input: table).output
        #expect(rig.lots == lots, "\(output)")
    }

    @Test(
        arguments: [
            ("ISIN,Quantity,Price,Value\nDE0001102580,1000,99.732,997.32", "as a bond would", nil),
            ("Symbol,Quantity,Value\nKO,1,7000", "a hundredth", nil),
            ("Symbol,Name,Quantity,Price\nKO,Kodiak Oil,10,12", "that is 'The Coca-Cola Company'", "--as KO=KO"),
            ("Symbol,Quantity,Price\nTSLA,10,£12.50", "that is quoted in USD, and the file says GBP", "--as TSLA=TSLA"),
            ("Symbol,Quantity\nLLOY,10", "no price in the file confirms that", "--as LLOY=LLOY.L"),
            ("Symbol,Quantity,Cost (GBP)\nPRU,100,900", "may be PRU or PRU.L", "--as PRU=PRU"),
            ("Symbol,Name,Quantity\n,Plan fund,1", "'Plan fund' was not found", nil),
            ("Name,Quantity,Price\nTesco PLC,10,9.5", "no price in the file confirms that", "--as 'Tesco PLC=TSCO.L'"),
            ("Name,Quantity,Price\nTesco \\' x,10,9.5", "no price in the file confirms that", nil),
            ("Symbol,Quantity,Average Cost\nAAPL,n/a,150", "has no quantity", nil),
            ("Symbol,Quantity,Average Cost\nTOTAL,10,50", "is taken for a total", nil),
            ("Symbol,Quantity\nQQQ 15JAN27 295 C,9", "is an option", nil),
        ] as [(String, String, String?)])
    func aRowIsSkippedAloud(table: String, why: String, remedy: String?) throws {
        let rig = try Rig.importing()
        let json = rig.command("import", "-", "--json", input: table).json
        #expect(json["skipped"][0]["why"].string?.contains(why) == true, "\(json.text)")
        #expect(json["skipped"][0]["remedy"].string == remedy)
        #expect(rig.lots.allSatisfy { $0.hasPrefix("unpriced") })
        #expect(rig.text(of: Sandbox.favorites) == "")
    }

    @Test func theOfferedFlagTakesTheRowAndIsRemembered() throws {
        let rig = try Rig.importing()
        let table = "Symbol,Name,Quantity,Price\nKO,Kodiak Oil,10,12\n,Tesco PLC,10,9.5"
        rig.command("import", "-", "--as", "KO=KO", "--as", "Tesco PLC=TSCO.L", input: table)
        rig.command("import", "-", input: table.replacing(",10,", with: ",11,"))
        #expect(rig.undatedRows == ["[imported]", "KO 11 # for KO", "TSCO.L 11 # for Tesco PLC"])
    }

    @Test func aNameIsOfferedAsOneWordOfTheShell() throws {
        let json = try Rig.importing().command("import", "-", "--json", input: "Name,Qty,Price\nTesco's $(x),1,9").json
        #expect(json["skipped"][0]["remedy"].isNull)
        let offered = try Rig.importing().command("import", "-", "--json", input: "Name,Qty,Price\nTesco 's $(x),1,9")
            .json
        #expect(offered["skipped"][0]["remedy"].string == #"--as 'Tesco '\''s $(x)=TSCO.L'"#)
    }

    @Test func aTitleInCapitalsLeavesNothingLacking() throws {
        let rig = try Rig.importing()
        let output = rig.command("import", "-", input: "Code,Units,Value\nCHESS,,\nKO,1,70").output
        #expect(output.contains("'CHESS' is known to no provider, and is taken for a title"))
        #expect(rig.undatedRows == ["[imported]", "KO 1"])
    }

    @Test func anOldPriceIsTakenWithBothShown() throws {
        let rig = try Rig.importing()
        let output = rig.command("import", "-", input: "Symbol,Name,Qty,Price\nAAPL,APPLE INC,10,$150.00").output
        #expect(output.contains("$2,600.00 now; $1,500.00 in the file"))
        #expect(rig.lots == ["AAPL 10"])
    }

    @Test(arguments: [
        ("Symbol,Qty,Price,Value,Book Cost\nLLOY,1000,95,950,800", "LLOY.L 1000 @@ 800 GBP"),
        ("Symbol,Qty,Price,Value,Avg Cost\nLLOY,1000,95,950,80", "LLOY.L 1000 @@ 80000"),
        ("Symbol,Qty,Price,Avg Cost,Currency\nLLOY,1000,95,80,GBP", "LLOY.L 1000 @@ 80000 GBp"),
        ("Symbol,Qty,Price,Value (£),Book Cost\nLLOY,1000,95p,950,800", "LLOY.L 1000 @@ 800 GBP"),
        ("Symbol,Qty,Price,Book Cost\nLLOY,1000,95p,800", "LLOY.L 1000 @@ 800 GBP"),
        ("Symbol,Qty,Book Cost\nLLOY.L,1000,80000", "LLOY.L 1000 @@ 80000"),
        ("Symbol,Qty,Avg Cost,Value (EUR)\nKO,10,50,603", "KO 10 @@ 500"),
        ("Symbol,Qty,Price,Currency,Value,Cost\nKO,10,70,USD,6667,5000", "KO 10"),
        ("Symbol;Antal;Kurs;Valuta;Värde;Inköpsvärde\nKO;10;70;USD;6667;5000", "KO 10 @@ 5000 SEK"),
        ("ISIN;Quantité;Cours;PRU\nFR0000120578;10;85,2;70", "SAN.PA 10 @@ 700 EUR"),
        ("ISIN,Quantity,Price,Avg Cost\nUS1912161007,10,60.3,50", "KO 10"),
    ])
    func aCostIsInTheUnitOfTheFigureLikeIt(table: String, lot: String) throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: table)
        #expect(rig.lots == [lot])
    }

    @Test func aShareAbroadIsReadInTheCurrencyOfTheOtherRowsEachTime() throws {
        let rig = try Rig.importing()
        for _ in 1...2 {
            rig.command("import", "-", input: "ISIN,Qty,Price,Avg Cost\nFR0000120578,1,85,70\nUS1912161007,1,60.3,50")
            #expect(rig.lots == ["SAN.PA 1 @@ 70 EUR", "KO 1 @@ 50 EUR"])
        }
    }

    @Test func aChoiceThatIsUnknownIsNotReplacedByASearch() throws {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", "--as", "X=TSKO.L", input: "Symbol,Name,Qty,Price\nX,Tesco,1,440")
        #expect(result.errors.contains("'X' is known to no provider as TSKO.L") && rig.lots == [])
    }

    @Test func aMissingRateConfirmsNothingAndGivesNoTotal() throws {
        let rig = try Rig(favorites: "")
        rig.serve(dollarsFor: [:])
        let json = rig.command("import", "-", "--json", input: "Symbol,Qty,Value (EUR)\nKO,10,700\nSAP,1,210").json
        #expect(rig.lots == [] && json["holdings"][0]["symbol"].string == "SAP.DE")
        #expect(json["skipped"][0]["remedy"].string == "--as KO=KO")
        let mixed = rig.command("import", "-", "--json", input: "Symbol,Qty\nKO,10\nSAP.DE,1").json
        #expect(mixed["total"]["worth"].isNull)
    }

    @Test func hiddenAmountsAreMaskedThroughout() throws {
        let rig = try Rig.importing()
        rig.command("hide", "amounts")
        let table = "Symbol,Qty,Value,Cost\nAAPL,777,77700,77x\nKO,777x,,\nLLOY.L,777,738,7\nCash,,7777,"
        let output = rig.command("import", "-", "--currency", "USD", input: table).output
        #expect(output.contains("Notes") && output.contains("Skipped") && output.contains("Total"))
        #expect(!output.contains("7"), "\(output)")
        #expect(!rig.command("import", "-", input: "KO,777,77").errors.contains("77"))
    }

    @Test func aChoiceOfAnEarlierReleaseStillHolds() throws {
        let rig = try Rig.importing()
        let earlier = "[imported]\n# skipped line 3: 'X' was not found\nSAP 1 # for DE0007164600\nPRU 1 # for PRU\n"
        try rig.write(earlier, to: Sandbox.holdings)
        rig.command("import", "-", input: "Kortnamn;ISIN;Volym;Valuta\nSAP;DE0007164600;2;EUR\nPRU;;3;GBP")
        #expect(rig.lots == ["SAP 2", "PRU 3"])
    }

    private func manyISINs(on rig: Rig) -> (table: String, handler: Server.Handler) {
        let securities = (100..<300).map { Security("F\($0).DE", 10, "EUR", "Fund \($0)", isin: "DE0000000\($0)") }
        let rows = securities.map { "\($0.isin ?? ""),1,€10" }
        return ("ISIN,Quantity,Value\n" + rows.joined(by: "\n"), Security.handler(for: securities, clock: rig.clock))
    }

    @Test func twoHundredRowsAreSearchedForInTurnAndPricedTogether() throws {
        let rig = try Rig(favorites: "")
        let (table, handler) = manyISINs(on: rig)
        rig.respond(handler)
        rig.command("import", "-", input: table)
        #expect(rig.lots.count == 200)
        let times = rig.requests(to: "search").map(\.time)
        #expect(times.count == 200)
        #expect(zip(times, times.dropFirst()).allSatisfy { $1 - $0 > 0.09 })
        #expect(rig.requests(to: "spark").count == 10)
    }

    @Test func aRefusalEndsTheRequestsAndALaterImportGoesOn() throws {
        let rig = try Rig(favorites: "")
        let (table, handler) = manyISINs(on: rig)
        rig.respond { $0["q"] == "DE0000000150" ? .reply(429, "Too Many Requests") : handler($0) }
        let json = rig.command("import", "-", "--json", input: table).json
        #expect(rig.requests(to: "yahoo").count == 51)
        #expect(json["holdings"].elements.count + json["skipped"].elements.count == 200)
        #expect(json["skipped"].elements.last?["why"].string?.contains("too many requests") == true)

        rig.now += 10 * minute
        rig.respond(handler)
        rig.command("import", "-", input: table)
        #expect(rig.lots.count == 200)
        #expect(rig.requests(to: "search").count == 201)
    }

    @Test func theTotalHasTheRatesOfCashToo() throws {
        let table = "Symbol,Qty,Value\nKO,10,$700\nAAPL,1,$260\nCash,,CHF 100\n"
        #expect(
            try Rig.importing().command("import", "-", "--json", input: table).json["total"]["worth"].text == "1085")
    }
}
