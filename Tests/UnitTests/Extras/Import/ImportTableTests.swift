import Formats
import Import
import Money
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct ImportTableTests {
    @Test(arguments: [
        "Symbol,Quantity,Cost\nKO,4,250.5", "Ticker;Qty (Quantity);Cost Basis\nKO;4;250,5",
        "Cost\tNo. of shares\tSYMBOL\n250.5\t4\tko", "sep=;\nSymbol;Shares;Invested\nKO;4;250.5",
        "\"sep=|\"\nSymbol|Shares|Cost\nKO|4|250.5", "Mine; as of today\n\nSymbol,Shares,Cost,\nKO,4,250.5,,,\n",
        "Symbol, Shares, Cost\n KO , \"4\" , $250.50", "Symbol,Sort by\nAll,Name\nSymbol,Shares,Cost\nKO,4,250.5",
        "Symbol,Amount,Quantity,Cost %,Cost\nKO,9,4,7,250.5", "Symbol,Shares,Cost,Note\nKO,4,250.5,ticker",
    ])
    func layouts(text: String) throws {
        #expect(try imported(text).brief == ["KO 4 250.5"])
        #expect(try imported(text).skipped == [])
    }

    @Test(arguments: savings)
    func howeverItIsSaved(save: @Sendable (String) -> [UInt8]) throws {
        #expect(try ImportedFile(save("Symbol;Name;Shares\nNESN.SW;Nestlé;2,5\n")).brief == ["NESN.SW 2.5"])
    }

    @Test func quotedCellsHoldAnything() throws {
        let file = try imported("Symbol,Name,Shares\nKO,\"Cola, \"\"the\"\"\nreal\u{1B} one\",4\nPEP,12\" cans,5")
        #expect(file.items.map(\.name) == ["Cola, \"the\" real one", "12\" cans"])
        #expect(file.items.map(\.line) == [2, 4])
    }

    @Test(arguments: ["KO,\"Cola,4\nPEP,Pepsi,5", "KO,\"Cola,4\nPEP,\"Pepsi\",5"])
    func anOpenQuoteIsRefused(rows: String) {
        #expect(importRefusal(of: "Symbol,Name,Shares\n\(rows)".utf8)?.line == 2)
    }

    @Test func aHeaderHoldsUntilTheNext() throws {
        let file = try imported("Symbol,Shares\nKO,4\nSecond account\nShares,Symbol\n5,KO\nSymbol,Yield\nKO,3")
        #expect(file.brief == ["KO 9"])
        #expect(file.reasons == ["6: the table that starts here has no column of shares"])
    }

    @Test func symbolsAloneAreAWatchlist() throws {
        #expect(try imported("Name;Ticker;Price\nCola;KO;60,5\nCash Converters;CCV.AX;1").brief == ["KO", "CCV.AX"])
    }

    @Test(arguments: [
        "Action,Symbol,Quantity,Cost Price\nBought,KO,4,60", "Symbol,Quantity,Settlement Date\nKO,4,2025-01-02",
        "Kind,Symbol,Quantity,Price\nbuy,KO,4,60", "ISIN,Quantity,Order ID\nUS0000000018,4,a1",
        "Symbol,Quantity,Purchase Price,Kind\nKO,4,1,Sell",
        "Accruals,Header,Symbol,Quantity\nAccruals,Data,KO,4",
    ])
    func aHistoryIsRefused(text: String) {
        let refusal = importRefusal(of: text.utf8)?.sentences.joined(by: " ") ?? ""
        #expect(refusal.includes("a history of trades") && refusal.includes("export"))
    }

    @Test func aHistoryAfterPositionsIsLeftOut() throws {
        let file = try imported("Symbol,Shares\nKO,4\n\nKind,Symbol,Shares\nBuy,KO,4")
        #expect(file.brief == ["KO 4"])
        #expect(file.reasons == ["4: the table that starts here is a history of trades"])
    }

    @Test func nothingIsCountedTwice() throws {
        #expect(try imported("Symbol,Shares\nKO,4\n 03/04/2021,3\n --,1\nTotal,4").brief == ["KO 4"])
        let statement = """
            Positions,Header,DataDiscriminator,Symbol,Quantity
            Positions,Data,Summary,KO,4
            Positions,Data,Lot,KO,4
            Fees,Header,Kind,Payee,Sum
            Fees,Data,Summary,PEP,9
            """
        #expect(try imported(statement).brief == ["KO 4"])
    }

    @Test(arguments: [("2025-01-31", "2024-12-31"), ("01.02.2025", "02.01.2025"), ("1/13/2025", "12/1/2024")])
    func onlyTheLatestDateCounts(latest: String, earlier: String) throws {
        let file = try imported(
            "Date,Symbol,Shares\n\(latest),KO,4\n\(earlier),KO,3\n\(earlier),PEP,1", columns: [.snapshot: "Date"])
        #expect(file.brief == ["KO 4"])
        #expect(file.notes.contains { $0.cause.includes("leaves out 2 rows") })
    }

    @Test(arguments: ["02/01/2025", "yesterday"])
    func datesWithoutAnOrderAreRefused(date: String) {
        let table = "As of,Symbol,Shares\n\(date),KO,4\n\(date),PEP,1\n01/02/2025,KO,3\n01/02/2025,PEP,1"
        #expect(importRefusal(of: table.utf8)?.line == 2)
    }

    @Test func titlesAndTotalsArePassedOver() throws {
        let file = try imported(
            "Symbol,Shares,Value\nFunds,,\nKO,4,9\nPEP,,\nSubtotal of funds,,9\nPending activity,0,\n,,9\nNo advice.")
        #expect(file.brief == ["KO 4", "PEP"])
        #expect(file.skipped == [])
    }

    @Test(arguments: [
        ("-KO270115C70,,1", "'-KO270115C70' is an option"), ("KO 15JAN27 70 P,,1", "'KO 15JAN27 70 P' is an option"),
        ("123456AB7,,1", "'123456AB7' is a CUSIP, not a symbol"),
        (",,7", "the quantity '7' has no symbol"), ("KO,,0", "'KO' has a quantity of zero"),
        ("@portfolio,,x", "the quantity of '@portfolio', 'x', is not a number of shares"),
        ("KO;;4\n", "'KO;;4' is not divided like the other rows"),
        ("KO,,1,500", "'KO,,1,500' has more cells than there are headings"),
        ("KO,,$500", "the quantity of 'KO', '$500', is not a number of shares"),
        ("CASH,,", "'CASH' is cash, but its amount cannot be read"),
    ])
    func whatCannotBePlacedIsListed(row: String, why: String) throws {
        let file = try imported("Symbol,Name,Shares\n" + row)
        #expect(file.reasons == ["2: " + why])
        #expect(file.items == [])
    }

    @Test func noWordForATotalIsAnAmericanSymbol() throws {
        #expect(try imported("Symbol,Shares\nSUM,4").brief == ["SUM 4"])
    }

    @Test func aContractIsNoShare() throws {
        #expect(try imported("Symbol,Quantity,Mult\nKO,4,1\nESH7,1,50").brief == ["KO 4"])
    }

    @Test func cash() throws {
        let file = try imported(
            """
            Symbol,Name,Shares,Value,Currency,Type
            $CASH,,12.5,,EUR,
            CORE**,,,$7.00,,
            ,Cash at hand,--,-3,,
            CASH,,,8,,
            CASH,A bank,2,150,,
            COWS,Cash flow fund,2,50,,Cash
            CALF,Small cash flow fund,,,,
            """)
        #expect(file.briefCash == ["2: 12.5 EUR", "3: 7 ?", "4: -3 ?", "5: 8 ?"])
        #expect(file.brief == ["CASH 2", "COWS 2", "CALF"])
    }

    @Test func cashMayHaveAQuantityAndAFooterStandAnywhere() throws {
        let file = try imported(
            "Stück;Name;Kurs;Wert (€)\n1;Cash EUR;1;50,00\n2;Cash Flow Fund;9,5;19\nDepotwert;69,00")
        #expect(file.briefCash == ["2: 50 EUR"])
        #expect(file.brief == ["name 2"])
        #expect(file.skipped == [])
        #expect(try imported("Name;Ticker;Qtd\nCola;KO;1\nTotal\n319,31").skipped == [])
    }

    @Test func aLocalValueStandsBesideItsCurrency() throws {
        let file = try imported(
            "Product;ISIN;Anzahl;Local value;;Value in CHF\nCash;;;EUR;5,5;6\nX;US0000000018;4;USD;10;9")
        #expect(file.briefCash == ["2: 5.5 EUR"])
        #expect(file.items.map(\.currency) == [.dollar])
        #expect(file.items.map(\.value?.currency?.code) == ["CHF"])
    }

    @Test(arguments: [
        ("Currency", "ENB,4,USD", "ENB"), ("Currency", "ENB,4,CAD", "ENB.TO|ENB.V|ENB.NE?ENB"),
        ("Currency", "TD.TO,4,CAD", "TD.TO"), ("Currency", "EUR=X,4,EUR", "EUR=X"),
        ("Currency", "BTC-EUR,4,EUR", "BTC-EUR"), ("Currency", "BARCl,4,GBP", "BARC.L?BARC"),
        ("Currency", "BP.,4,GBX", "BP.L?BP"), ("Currency", "5,4,HKD", "0005.HK?5"),
        ("Currency", "REI.UN,4,CAD", "REI-UN.TO|REI-UN.V|REI-UN.NE?REI-UN"), ("Currency", "AB,4,KES", "?AB"),
        ("Price", "BARC,4,£2.10", "BARC.L?BARC"), ("Price", "BRK B,4,1", "BRK-B"), ("Price", "LSE:BP.,4,1", "BP.L"),
        ("LTP", "TCS,4,1", "TCS.NS|TCS.BO?TCS"), ("LTP", "ABC-BE,4,1", "ABC.NS|ABC.BO|ABC-BE.NS?ABC"),
        ("LTP", "BAJAJ-AUTO,4,1", "BAJAJ-AUTO.NS|BAJAJ-AUTO.BO?BAJAJ-AUTO"), ("Slice", "KO,4,", "KO?KO"),
        ("Price", "us0000000018,4,1", "isin:US0000000018"), ("ISIN", ",4,US0000000018", "isin:US0000000018"),
    ])
    func aBareSymbolMayBeAnotherListing(heading: String, row: String, spelling: String) throws {
        #expect(try imported("Symbol,Shares,\(heading)\n\(row)").brief == [spelling + " 4"])
    }

    @Test func listingsInTwoCurrenciesStayApart() throws {
        let file = try imported("Symbol,Shares,Currency\nBHP,1,USD\nBHP,2,AUD\nBHP,4,GBP\nBHP,8,AUD")
        #expect(file.brief == ["BHP 1", "BHP.AX?BHP 10", "BHP.L?BHP 4"])
    }
}
