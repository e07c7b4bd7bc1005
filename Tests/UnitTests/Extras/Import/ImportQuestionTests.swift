import Formats
import Testing

@testable import Support

/// A file with two readings saves neither, and one whose figures do not add up has its columns offered.
@Suite(.bounded)
struct ImportQuestionTests {
    @Test(arguments: [
        (
            "Symbol,Quantity\nTSCO,1000\nLLOY.L,5000", "--currency GBP",
            ["TSCO 1000; LLOY.L 5000", "TSCO.L 1000; LLOY.L 5000", "LLOY.L 5000; unpriced ?"]
        ),
        (
            "Symbol,Quantity,Average Cost\nBTC,0.5,30000", "",
            ["BTC 0.5 @@ 15000", "BTC-USD 0.5 @@ 15000", "BTC-CAD 0.5 @@ 15000", ""]
        ),
        (
            "Symbol,Shares,Cost\nAAPL,10,150.00\nKO,20,55", "",
            ["AAPL 10 @@ 150; KO 20 @@ 55", "AAPL 10 @@ 1500; KO 20 @@ 1100"]
        ),
        ("Symbol,Quantity,Purchase Price\nAAPL,100,15000", "", ["AAPL 100 @@ 15000", "AAPL 100 @@ 1500000"]),
        (
            "Ticker,Shares,Avg Cost\nTSCO.L,200,3.50\nLLOY.L,100,0.5\nKO,1,60", "",
            [
                "TSCO.L 200 @@ 700 GBP; LLOY.L 100 @@ 50 GBP; KO 1 @@ 60",
                "TSCO.L 200 @@ 700 GBp; LLOY.L 100 @@ 50 GBp; KO 1 @@ 60",
            ]
        ),
        (
            "Ticker,Shares,Avg Cost\nTSCO.L,200,3.50\nLLOY.L,100,80\nBP.L,1,400p", "",
            [
                "TSCO.L 200 @@ 700 GBP; LLOY.L 100; BP.L 1 @@ 400 GBp",
                "TSCO.L 200 @@ 700 GBp; LLOY.L 100 @@ 8000 GBp; BP.L 1 @@ 400 GBp",
            ]
        ),
        ("Symbol,Currency,Qty,Book Cost,Value €\nKO,USD,10,430,603", "", ["KO 10 @@ 430 EUR", "KO 10 @@ 430 USD"]),
        (
            "Symbol,Qty,Avg Cost,Price,Cost,Value\nKO,10,50,70,500,972\nCash,,,,,C$5", "",
            ["KO 10 @@ 500 CAD; cash 5 CAD", "KO 10 @@ 500; cash 5 CAD"]
        ),
        ("Symbol,Name,Quantity,Value\nKO,Kodiak's $(x),10,$120", "", ["KO 10", "unpriced 120 USD"]),
        ("Ticker,Shares,Avg Cost,Price\nTSCO.L,200,3.50,440", "", ["TSCO.L 200 @@ 700 GBP", "TSCO.L 200 @@ 700 GBp"]),
        ("Symbol,Quantity,Value\nTSLA,10,-4300\nKO,-5,-350", "", ["TSLA -10; KO -5", "TSLA 10; KO -5"]),
        ("Symbol,Qty\nKO,1\nCASH,510.84", "", ["KO 1; cash 510.84 USD", "KO 1; unpriced ?"]),
        ("Symbol,Qty\nKO,1\nEUR,20", "", ["KO 1; cash 20 EUR", "KO 1; unpriced ?"]),
        (
            "Symbol,Qty,Price\nKO,1,$70\nPLAN,200,$96.50", "",
            ["KO 1; unpriced 19300 USD", "KO 1; unpriced 193 USD", "KO 1; unpriced ?"]
        ),
        (
            "Symbol,Qty,Price,Currency\nKO,1,70,USD\nPLAN,-3,10.5,EUR", "",
            ["KO 1; unpriced -31.5 EUR", "KO 1; unpriced -0.315 EUR", "KO 1; unpriced ?"]
        ),
        ("Symbol;Shares\nKO;1.500", "", ["KO 1.5", "KO 1500"]),
        (
            "Symbol,Quantity\n$$CASH,20\nKO,1\nSAP.DE,1", "",
            ["KO 1; SAP.DE 1; cash 20 EUR", "KO 1; SAP.DE 1; cash 20 USD"]
        ),
    ])
    func eachReadingIsACommandThatWorks(table: String, flags: String, results: [String]) throws {
        let asking = try Rig.importing()
        let refusal = asking.command(["import", "-"] + flags.words, input: table)
        #expect(refusal.status == 1 && asking.lots == [])
        let outcomes = try refusal.advisedCommands.map { advised in
            let rig = try Rig.importing()
            rig.command(advised, input: table)
            let lots = rig.lots
            // The answer is remembered, but for a currency or a decimal mark.
            let again = rig.command(
                advised.contains("--currency") || advised.contains("--locale") ? advised : ["import", "-"], input: table
            )
            #expect(lots.isEmpty || (again.status == 0 && rig.lots == lots), "\(again.errors)")
            return lots.joined(by: "; ")
        }
        #expect(outcomes == results, "\(refusal.errors)")
    }

    @Test func eachListingSaysWhatItWouldBeWorth() throws {
        let errors = try Rig.importing().command("import", "-", "--currency", "GBP", input: "Symbol,Qty\nTSCO,1000")
            .errors
        #expect(errors.contains("For TSCO (Tractor Supply Company), worth $55,000.00:\n"))
        #expect(errors.contains("For TSCO.L (Tesco PLC), worth £4,400.00:\n"))
        #expect(errors.hasSuffix("Give the command the same input again.\n"))
    }

    @Test(arguments: [
        (
            "Symbol,Qty,Price,+/- value (EUR)\nSAP.DE,10,210,350\nDTE.DE,100,28,-90", "value=none",
            "SAP.DE 10; DTE.DE 100"
        ),
        ("Product,Symbol,Qty\nISA,KO,10\nISA,AAPL,5", "name=none", "KO 10; AAPL 5"),
        ("Action,Symbol,Qty\nBuy,KO,10\nBuy,AAPL,5", "shares=3", "KO 10; AAPL 5"),
        ("Symbol,Qty,Entry,Value\nKO,10,50,700", "cost-each=3", "KO 10 @@ 500"),
        ("Symbol,Qty,Price,Outlay\nKO,10,70,500", "cost=4", "KO 10 @@ 500"),
        ("Symbol,Qty,Cost,Net\nKO,10,500,700\n912828XG0,1000,990,995", "value=4", "KO 10 @@ 500; unpriced 995 USD"),
        ("Symbol,Qty,Currency\nKO,10,Dollars\nAAPL,5,USD", "currency=none", "KO 10; AAPL 5"),
        (
            "Symbol,Qty,Cost,Now\nNDQ,1,50,59\nLLOY,100,80,95", "value=none price=4",
            "NDQ.AX 1 @@ 50; LLOY.L 100 @@ 80 GBP"
        ),
        ("Symbol,Amount\nKO,2000", "shares=2", "KO 2000"),
        ("Symbol,Mine\nKO,10", "shares=2", "KO 10"), ("Symbol,Qty,Held\nKO,many,10", "shares=3", "KO 10"),
        ("AAPL 10\nKO 1,500.5", "symbol=1 shares=2", "AAPL 10; KO 1500.5"),
    ])
    func theColumnsAreOffered(table: String, answers: String, lots: String) throws {
        let rig = try Rig.importing()
        var command = ["import", "-"]
        for answer in answers.words {
            let advised = try rig.command(command, input: table).advisedCommands
            #expect(rig.lots == [] && rig.text(of: Sandbox.favorites) == "")
            command = try #require(advised.first { $0.last == answer }, "\(advised)")
        }
        let result = rig.command(command, input: table)
        #expect(rig.lots.joined(by: "; ") == lots, "\(result.errors)")
    }

    @Test func aTableAlignedWithSpacesComesIn() throws {
        let rig = try Rig.importing()
        rig.command(
            "import", "-",
            input: "Symbol  Name           Shares  Cost Basis\nKO      Coca-Cola Co   1,200   60,000.50\n")
        #expect(rig.lots == ["KO 1200 @@ 60000.5"])
    }

    @Test func unevenLinesOfWordsGetAdviceThatWorks() throws {
        let (rig, table) = (try Rig.importing(), "Symbol Shares Cost\nAAPL 10\nKO 5 300\n")
        #expect(rig.command("import", "-", input: table).output.contains("put commas between a table's cells"))
        rig.command("import", "-", input: table.replacing(" ", with: ","))
        #expect(rig.lots == ["AAPL 10", "KO 5 @@ 300"])
    }

    @Test(arguments: ["Symbol,Qty,Value,Result,Result (%)\nKO,10,700,500,250.00", "Symbol,Qty,Value,Now\nKO,10,700,70"])
    func aGainOrAPriceIsNotOfferedAsACost(table: String) throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: table)
        #expect(rig.lots == ["KO 10"])
    }

    @Test(arguments: [("71,263,433", 0), ("9.2,34.2,56.6", 0), ("50,200,440", 1)] as [(String, Int32)])
    func aColumnThatKeepsInStepWithTheMarketIsNotOfferedAsACost(figures: String, status: Int32) throws {
        let rows = zip(["KO,1,70,70", "AAPL,1,260,260", "TSLA,1,430,430"], figures.parts(around: ",")).map {
            $0 + "," + $1
        }
        let table = (["Symbol,Qty,Price,Value,Other"] + rows).joined(by: "\n")
        #expect(try Rig.importing().command("import", "-", input: table).status == status)
    }

    @Test(arguments: [
        ("Symbol,Qty,Price\nTSCO,10,55", true), ("Symbol,Name,Qty\nTSCO,Tractor Supply,10", true),
        ("Symbol,Qty,Price\nTSCO,10,4.4", false), ("Symbol,Qty\nTSCO,10", false),
        ("Symbol,Qty,Price\nTSCO,10,9", false),
    ])
    func anEarlierAnswerHoldsUnlessTheRowSpeaksForAnotherListing(table: String, asks: Bool) throws {
        let rig = try Rig.importing()
        rig.command("import", "-", "--as", "TSCO=TSCO.L", input: "Symbol,Qty\nTSCO,1")
        let advised = try rig.command("import", "-", input: table).advisedCommands
        #expect(rig.lots == [asks ? "TSCO.L 1" : "TSCO.L 10"])
        guard asks else { return }
        rig.command(try #require(advised.first), input: table)
        #expect(rig.lots == ["TSCO 10"])
    }

    @Test func aUnitIsTakenAgainstThePricesOnlyForTheFileThatItWasNamedFor() throws {
        let (rig, table) = (try Rig.importing(), "Ticker,Shares,Avg Cost\nTSCO.L,2,")
        for flags in [["--column", "cost-each=3 in GBP"], []] {
            rig.command(["import", "-"] + flags, input: table + "350")
            #expect(rig.lots == ["TSCO.L 2 @@ 700 GBP"])
        }
        #expect(rig.command("import", "-", input: table + "360").output.contains("seems not to be in GBP"))
        #expect(rig.lots == ["TSCO.L 2"])
    }

    @Test func aRememberedColumnOfCostsDoesNotOverruleAnotherFile() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Shares,Cost\nAAPL,10,150\nKO,")
        rig.command("import", "-", "--column", "cost=3", input: table + "20,55")
        rig.command("import", "-", input: table + "21,65")
        #expect(rig.lots == ["AAPL 10 @@ 150", "KO 21 @@ 65"])
        let other = "Symbol,Shares,Cost\nTSLA,10,400"
        rig.command(try #require(try rig.command("import", "-", input: other).advisedCommands.last), input: other)
        #expect(rig.lots == ["TSLA 10 @@ 4000"])
    }

    @Test(arguments: [
        (
            "Symbol,Qty,Date\nAAPL,9,2026-01-01\nAAPL,5,2026-02-01\nTicker,Qty,Date\nKO,9,2026-01-01\nKO,5,2026-03-01",
            ""
        ),
        ("Symbol,Mine,Today\nKO,10,70", "--column shares=2 --column price=2"), ("7203,100\n6758,50", ""),
    ])
    func noAnswerLeadsBackToItsQuestionOrToOneWithNoAnswers(table: String, flags: String) throws {
        let refusal = try Rig.importing().command(["import", "-"] + flags.words, input: table)
        #expect(try refusal.advisedCommands.count > 1)
        for advised in try refusal.advisedCommands {
            let next = try Rig.importing().command(advised, input: table)
            #expect(try next.status == 0 || !next.advisedCommands.isEmpty, "\(next.errors)")
            #expect(next.errors.parts(around: "\n")[0] != refusal.errors.parts(around: "\n")[0])
        }
    }

    @Test func aListingChosenAgainstTheFiguresIsNotAskedAboutWhileItsCountStays() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Qty,Price\nTSCO,10,55")
        rig.command("import", "-", "--as", "TSCO=TSCO.L", input: table)
        #expect(rig.command("import", "-", input: table).status == 0 && rig.lots == ["TSCO.L 10"])
        #expect(rig.command("import", "-", input: "Symbol,Name,Qty\nTSCO,Tractor Supply,10").status == 1)
    }

    @Test func aSingleShareDoesNotBearOutAColumnOfCosts() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Shares,Cost\nTSLA,1,300\nAAPL,10,")
        rig.command("import", "-", "--column", "cost-each=3", input: table + "150")
        #expect(rig.command("import", "-", input: table + "1500").errors.contains("may be totals"))
    }

    @Test func aRowWithNoListingAndNoValueHasThePricesOffered() throws {
        let flags = ["--column", "cost=none", "--column", "value=none"]
        let result = try Rig.importing().command(["import", "-"] + flags, input: "Symbol,Qty,Xq\nKO,1,70\nPLAN,2,5")
        #expect(try result.advisedCommands.map(\.last) == ["price=3", "price=none"])
    }

    @Test(arguments: [
        ("Symbol,Qty\nGAIL,1\nKO,2\nITC,3\nNMDC,4", ["GAIL.NS 1", "KO 2", "ITC.NS 3", "NMDC.NS 4"]),
        ("Symbol,Qty,Price\nFA,1,$2\nFB,3,$4\nFC,5,$6", ["unpriced 2 USD", "unpriced 12 USD", "unpriced 30 USD"]),
    ])
    func oneAnswerSettlesManyRowsWithTheSameDoubt(table: String, lots: [String]) throws {
        let rig = try Rig(favorites: "")
        let indian = ["GAIL", "ITC", "NMDC"].map { Security($0 + ".NS", 200, "INR", $0) }
        rig.serve(indian + [Security("KO", 70, "USD", "Coca-Cola")])
        let refusal = rig.command("import", "-", input: table)
        #expect(refusal.errors.contains("for this row and 2 like it"))
        rig.command(try #require(refusal.advisedCommands.last), input: table)
        #expect(rig.lots == lots)
    }
}
