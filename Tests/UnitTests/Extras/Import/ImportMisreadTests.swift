import Formats
import Testing

@testable import Support

/// Rows that look like plain positions and are something else. Each is read rightly, or else the preview says so, or the user is asked.
@Suite(.bounded)
struct ImportMisreadTests {
    private func importing(_ table: String) throws -> (lots: [String], output: String) {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", input: table)
        return (rig.lots, result.output + result.errors)
    }

    @Test(arguments: [("Cost Basis", "2000"), ("Average Cost", "10")])
    func anOptionInYahoosSpellingIsContractsOfAHundred(heading: String, cost: String) throws {
        let (lots, output) = try importing(
            "Symbol,Quantity,Mult,Price,Value,\(heading)\nQQQ270115C00295000,2,100,12.4,2480,\(cost)")
        #expect(lots == ["QQQ270115C00295000 2 @@ 2000"])
        #expect(output.contains("2 contracts") && output.contains("$2,500.00 now; $2,480.00 in the file"))
        #expect(!output.contains("Notes"))
    }

    @Test(arguments: [("Type", "Call"), ("Asset Type", "Equity Option"), ("Call/Put", "PUT")])
    func anOptionIsNotAddedToItsUnderlyingShares(heading: String, kind: String) throws {
        let (lots, output) = try importing("Symbol,\(heading),Quantity\nAAPL,\(kind),2\nAAPL,,10")
        #expect(lots == ["AAPL 10", "unpriced ?"])
        #expect(output.contains("line 2: 'AAPL' is an option or a future"))
    }

    @Test(arguments: [("Type", "Short", "Long"), ("Position", "Short", "Long"), ("L/S", "S", "L")])
    func aShortPositionIsNegative(heading: String, short: String, long: String) throws {
        let table = "Symbol,Quantity,\(heading)\nTSLA,10,\(short)\nKO,5,\(long)"
        #expect(try importing(table).lots == ["TSLA -10", "KO 5"])
    }

    @Test func aShortTermIsNoShortPosition() throws {
        #expect(try importing("Symbol,Quantity,Term\nTSLA,10,Short").lots == ["TSLA 10"])
    }

    @Test(arguments: [
        ("Account,Symbol,Quantity\nIRA,KO,10\nJoint,KO,5\nTotal,KO,15", "KO 15", "is counted once"),
        (
            "Symbol,Qty,Acquired,Cost\nKO,15,Multiple,800\nKO,10,2020-01-02,500\nKO,5,2021-01-04,300", "KO 15 @@ 800",
            "is counted once"
        ),
        (
            "Symbol,Qty,Acquired,Cost\nKO,15,,990\nKO,10,2020-01-02,500\nKO,5,2021-01-04,300", "KO 30 @@ 1790",
            "30 shares"
        ),
    ])
    func noPositionIsDoubledInSilence(table: String, lot: String, note: String) throws {
        let (lots, output) = try importing(table)
        #expect(lots == [lot])
        #expect(output.contains(note))
    }

    @Test(arguments: [
        "Executed,Ticker,What,Shares\n2024-01-02,KO,Market buy,10\n2024-03-04,KO,Limit sell,4",
        "Date,Symbol,Description,Quantity\n2024-01-02,KO,YOU BOUGHT KO,10\n2024-03-04,AAPL,YOU SOLD AAPL,4",
        "Symbol,Quantity,Date Acquired,Closed Date\nKO,10,2020-01-02,2024-01-02",
        "Symbol,B/S,Quantity\nKO,B,10\nKO,S,4",
    ])
    func tradesAreNotPositions(table: String) throws {
        let (lots, output) = try importing(table)
        #expect(lots == [])
        #expect(output.contains("a history of trades"))
    }

    @Test func aHeadingOrACountryMayTellTheMarket() throws {
        #expect(try importing("ASX Code,Units\nCSL,2").lots == ["CSL.AX 2"])
        #expect(try importing("Symbol,Market,Quantity\nSAP,CA,2\nKO,US,1").lots == ["SAP.TO 2", "KO 1"])
        let (lots, output) = try importing("EPIC,Quantity\nPRU,100")
        #expect(lots == [])
        #expect(output.contains("--as PRU=PRU.L"))
    }

    @Test func aCoinIsNotTheFundThatIsNamedAfterIt() throws {
        let (lots, output) = try importing("Symbol,Name,Quantity\nBTC,Bitcoin,0.5")
        #expect(lots == [])
        #expect(output.contains("'BTC' may be BTC or BTC-USD"))
        #expect(try importing("Symbol,Name,Quantity\nBTC,Grayscale Bitcoin Mini,5").lots == ["BTC 5"])
    }

    @Test(arguments: [
        ("Quantity Available,Quantity Pledged (Margin),Quantity Pledged (Loan)", "6,3,1"),
        ("Quantity,Quantity Pledged", "10,3"), ("Available Units,Total Units", "6,10"),
    ])
    func sharesThatCannotBeSoldNowAreStillHeld(headings: String, counts: String) throws {
        #expect(try importing("Symbol,\(headings)\nINFY.NS,\(counts)").lots == ["INFY.NS 10"])
    }

    @Test func cashAtAPriceOfOneMayHaveASymbol() throws {
        let file = try imported(
            """
            Ticker,Description,Quantity,Price,Value
            QBANK,BANK DEPOSIT SWEEP,120.5,1,120.5
            EUR,,30,1.00,30
            ABCXX,CASH RESERVES FUND,40,1,40
            USD,Semiconductor fund,2,50,100
            CAD,,7.5,0,7.5
            """)
        #expect(file.briefCash == ["2: 120.5 ?", "3: 30 EUR", "6: 7.5 CAD"])
        #expect(file.brief == ["ABCXX 40", "USD 2"])
    }

    @Test func aFundWithACurrencysLettersIsDoubted() throws {
        let rig = try Rig(favorites: "")
        rig.serve([Security("USD", 50, "USD", "Semiconductor fund")])
        let refusal = rig.command("import", "-", input: "Symbol,Qty\nUSD,500")
        #expect(refusal.errors.contains("but it may also be cash"))
        try rig.command(refusal.advisedCommands[1], input: "Symbol,Qty\nUSD,500")
        #expect(rig.lots == ["cash 500 USD"])
        rig.command("import", "-", input: "Symbol,Qty\nUSD,600")
        #expect(rig.lots == ["cash 600 USD"])
    }

    @Test(arguments: [
        ("Cash,120.50", "", ["cash 120.5 USD"]), ("Guthaben,99.50,EUR", "", ["cash 99.5 EUR"]),
        ("Cash (GBP),7", "", ["cash 7 GBP"]),
        ("Cash buying power,900", "", []), ("Kind,Joint", "\nCash,0,500", ["cash 500 USD"]),
        ("Cash,120.50", "\nCash,,120.50", ["cash 120.5 USD"]),
    ])
    func cashAboveTheTableCountsOnce(title: String, footer: String, cash: [String]) throws {
        let (lots, output) = try importing("Account,Mine\n\(title)\n\nSymbol,Quantity,Value\nKO,10,700\(footer)")
        #expect(lots == ["KO 10"] + cash)
        #expect(!output.contains("Skipped"))
    }

    @Test(arguments: [("430", "500"), ("503", "503")])
    func aConvertedTotalGivesWayToTheCostOfEach(total: String, cost: String) throws {
        let table = "Symbol,Currency,Qty,Avg Cost,Book Cost,Price,Value €\nKO,USD,10,50,\(total),70,603"
        #expect(try importing(table).lots == ["KO 10 @@ \(cost) USD"])
    }

    @Test(arguments: [
        ("KO,10,-,-\nAAPL,5,-,-", ["KO 10", "AAPL 5"]), ("KO,10,,\nAAPL,5,", ["KO 10", "AAPL 5"]),
        ("KO,10,500,\nAAPL,5,900,", ["KO 10", "AAPL 5"]), ("KO,1,200,\nAAPL,5,", ["AAPL 5", "unpriced ?"]),
        ("KO,1,200,-\nAAPL,5,-", ["AAPL 5", "unpriced ?"]),
    ])
    func blankCellsPastTheHeadingsDoNoHarmUnlessANumberMayBeSplit(rows: String, lots: [String]) throws {
        #expect(try importing("Symbol,Qty,Gain %\n" + rows + "\n").lots == lots)
    }

    @Test(arguments: [
        ("SAP:CA,,2,66", "SAP.TO 2"), ("DE:SAP,,2,420", "SAP.DE 2"), ("KO:US,,2,140", "KO 2"),
        ("SAN:XYZ,Sanofi,2,€170", "SAN.PA 2"), ("ABC:XYZ,,2,€170", "unpriced 170 EUR"),
    ])
    func aSymbolMayComeWithItsCountryOrAnUnknownExchange(row: String, lot: String) throws {
        let (lots, output) = try importing("Symbol,Name,Qty,Value\n\(row)\n")
        #expect(lots == [lot], "\(output)")
    }

    @Test func aValueInAnUnnamedCurrencyIsNotShownAsDollars() throws {
        let output = try importing("Symbol,Qty,Price,Value\nKO,10,69,958\n").output
        #expect(output.contains("$700.00 now; $690.00 in the file"))
    }

    @Test(arguments: [("30000", "INFY.NS 20 @@ 24000 INR"), ("€284", "INFY.NS 20")])
    func aCostOfOneShareIsInTheListingsCurrencyWhereTheValueIs(value: String, lot: String) throws {
        #expect(try importing("ISIN,Qty,Avg Price,Value\nINE009A01021,20,1200,\(value)\n").lots == [lot])
    }

    @Test(arguments: [
        ("7203トヨタ,2,3000,6000", ["7203.T 2"]), ("7203 トヨタ,2,3000,6000", ["7203.T 2"]),
        ("1号基金,2,3000,6000", ["unpriced 6000 JPY"]), ("285A キオクシア,2,900,1800", ["285A.T 2"]),
    ])
    func aCountIsHeldWhateverScriptItsSymbolIsIn(row: String, lots: [String]) throws {
        let rig = try Rig(favorites: "")
        rig.serve([
            Security("7203.T", 3000, "JPY", "Toyota Motor Corporation"), Security("285A.T", 900, "JPY", "Kioxia"),
        ])
        let result = rig.command("import", "-", "--currency", "JPY", input: "Symbol,Qty,Price,Value\n\(row)\n")
        #expect(rig.lots == lots, "\(result.errors)")
    }

    @Test func aNameSettlesASymbolThatIsAlsoACurrency() throws {
        let rig = try Rig(favorites: "")
        rig.serve([Security("NOK", 6, "USD", "Nokia Oyj")])
        rig.command("import", "-", input: "Symbol,Name,Qty\nNOK,Nokia Oyj,100")
        #expect(rig.lots == ["NOK 100"])
    }

    @Test func aNegativeValueInAnotherTableIsNotTakenUnasked() throws {
        let table = "Symbol,Qty,Price,Value\nAAPL,1,260,260\n\nTicker,Shares,Value\nKO,10,-700\n"
        #expect(try importing(table).lots == ["AAPL 1", "unpriced ?"])
    }

    @Test(arguments: [
        "Symbol,Qty,Value\nAAPL,10,260.00,\nKO,5,350.00,\nTotal,,610.00", "Symbol;Qty;Gain %\nAAPL;10;260;\nKO;5;350",
        "Symbol,Qty,Price,Value\nAAPL,10,260.00,2600.00,\nKO,5,70.00,350.00",
    ])
    func aTrailingSeparatorSplitsNoNumberThatSomethingElseConfirms(table: String) throws {
        #expect(try importing(table + "\n").lots == ["AAPL 10", "KO 5"])
    }

    @Test(arguments: [("CORE**", "cash 700 USD"), ("**KO**", "unpriced 700 USD")])
    func aSymbolInBoldIsNoCash(symbol: String, lot: String) throws {
        #expect(try importing("Symbol,Qty,Value\nAAPL,1,$260\n\(symbol),10,$700\n").lots == ["AAPL 1", lot])
    }
}
