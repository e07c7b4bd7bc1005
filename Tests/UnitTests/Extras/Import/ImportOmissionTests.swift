import Formats
import Testing

@testable import Support

/// No money is left out unsaid.
@Suite(.bounded)
struct ImportOmissionTests {
    @Test func rowsWithOnlyCUSIPsCountAtTheFilesValue() throws {
        let rig = try Rig.importing()
        let table = """
            Symbol,Description,Quantity,Value
            KO,COCA COLA CO,50,"$3,500.00"
            912828XG0,US TREASURY 4%,100000,"$99,550.00"
            06051XCD1,BANK CD,50000,"$50,000.00"
            """
        #expect(rig.command("import", "-", input: table).output.contains("$153,050.00 now; $153,050.00 in the file\n"))
        #expect(rig.line("@holdings") == "Holdings $153,050.00 0.00%")
        #expect(rig.command("holdings").output.contains("US TREASURY 4%, BANK CD at a fixed value of 2026-10-05"))
    }

    @Test(arguments: [(",Value", ",2891.40", ""), ("", "", ""), (",Avg Cost", ",90", " @@ 2700 EUR")])
    func aBondIsNeverTakenByTheShare(heading: String, figure: String, cost: String) throws {
        let rig = try Rig(favorites: "")
        rig.serve(Security.all + [Security("BUND.SG", 96.38, "EUR", "Bund", type: "BOND")])
        rig.command("import", "-", input: "Symbol,Qty,Currency\(heading)\nBUND.SG,3000,EUR\(figure)\n")
        #expect(rig.lots == ["BUND.SG 3000" + cost])
        #expect(rig.line("@holdings") == "Holdings €2,891.40 0.00%")
    }

    @Test func aSymbolAboveItsFiguresIsNoFavorite() throws {
        let rig = try Rig.importing()
        let table = "Instrument,Qty,Trade Price,Mark\nKO,,,\nCOCA COLA CO,+100,66.74,69.56\nAAPL,,,\n"
        rig.command("import", "-", "--column", "price=Mark", input: table)
        #expect(rig.lots == ["KO 100 @@ 6674 USD"])
        #expect(rig.text(of: Sandbox.favorites) == "")
    }

    @Test(arguments: ["EUR,1200.50\nUSD,300", "EUR,Cash,1200.50,1200.50\nUSD,Cash,300,300\nTotal,,1692.58"])
    func cashBalancesAboveThePositionsAreAskedAbout(rows: String) throws {
        let (rig, table) = (try Rig.importing(), "Currency,Balance\n\(rows)\n\nSymbol,Quantity\nKO,10")
        rig.command(try #require(try rig.command("import", "-", input: table).advisedCommands.last), input: table)
        #expect(rig.lots == ["KO 10", "cash 1200.5 EUR", "cash 300 USD"])
    }

    @Test func aCostThatIsLostIsMentioned() throws {
        let output = try Rig.importing().command("import", "-", input: "Symbol,Qty,Avg Cost\nKO,20,65\nKO,1,0").output
        #expect(output.contains("'KO' comes without its cost, since that of some of its shares is not known"))
    }

    @Test func aRowThatSumsTheNextOnesIsNotCountedAgain() throws {
        let rig = try Rig.importing()
        let rows = "KO270115C70,1,$6950\nKO,100,$7000\nKO 270115 70 C,-1,-$50\n"
        rig.command("import", "-", input: "Symbol,Quantity,Value\n" + rows)
        #expect(rig.lots == ["KO 100", "unpriced -50 USD"])
    }

    @Test(arguments: [
        ("912828YM6,A,200,$19906\n912828YK0,B,100,$9953\n912828YL8,C,100,$9953", "$40,512.00"),
        ("AAPL,Apple,1,$260\n,Portfolio,11,$960", "$960.00"), ("AAPL,Apple,1,$260\n,Stocks,,$960", "$960.00"),
    ])
    func eachSumCountsOnce(rows: String, total: String) throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "Symbol,Name,Quantity,Value\nKO,Coca-Cola,10,$700\n\(rows)\n")
        #expect(rig.line("@holdings") == "Holdings \(total) 0.00%")
    }

    @Test(arguments: [
        ("", "Pending Activity,,$5000", [3]), ("", "Total Return Bond Fund,,$5000", [3]),
        ("", "Account Total,,$700", []),
        ("Cash,500.00\n\n", "Cash,,$100", [1]),
    ])
    func aSumThatIsNotCountedIsListed(above: String, below: String, lines: [Int]) throws {
        let table = "\(above)Symbol,Quantity,Value\nKO,10,$700\n\(below)\n"
        let skipped = try Rig.importing().command("import", "-", "--json", input: table).json["skipped"]
        #expect(skipped.elements.map { $0["line"].integer } == lines)
    }

    @Test func anOptionComesInByItsStandardName() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "Symbol,Type,Quantity,Trade Price\nQQQ   270115C00295000,Option,-2,10.5\n")
        #expect(rig.lots == ["QQQ270115C00295000 -2 @@ 2100"])
    }

    @Test func aRowWithNoSymbolCountsAtItsValueUnlessItMayBeAHolding() throws {
        let rig = try Rig.importing()
        for _ in 1...2 {
            rig.command("import", "-", input: "Sort,Symbol,Quantity,Value\nShare,KO,10,$700\nPlan,,480,$2200\n")
            #expect(rig.line("@holdings") == "Holdings $2,900.00 0.00%")
        }
        rig.command("import", "-", input: "Sort,Symbol,Quantity,Value\nShare,,10,$700\nPlan,,480,$2200\n")
        #expect(rig.line("@holdings") == "Holdings $2,900.00 0.00% partial")
    }

    @Test(arguments: [
        ("Razem,,$5000", ["KO 10", "KO 10; unpriced 5000 USD", "KO 10; cash 5000 USD"]),
        ("合計,,5000", ["KO 10", "KO 10; unpriced 5000 USD", "KO 10; cash 5000 USD"]),
        ("Sweep account,0,$9", ["KO 10", "KO 10; unpriced 9 USD", "KO 10; cash 9 USD"]),
        ("Odd lots,12 or so,$9", ["KO 10", "KO 10; unpriced 9 USD", "KO 10; cash 9 USD"]),
        (",10,", ["KO 10", "KO 10; unpriced ?"]), ("Number of positions,1,", ["KO 10", "KO 10; unpriced ?"]),
        ("Bonds,Face,Worth", ["KO 10", "KO 10; unpriced ?"]),
        ("Printed 30 December,by,us,online", ["KO 10", "KO 10; unpriced ?"]),
    ])
    func aRowThatMayBeNoHoldingIsAskedAboutOnce(row: String, results: [String]) throws {
        let table = "Symbol,Quantity,Value\nKO,10,$700\n\(row)\n"
        let asking = try Rig.importing()
        let refusal = asking.command("import", "-", input: table)
        #expect(asking.lots == [])
        let outcomes = try refusal.advisedCommands.map { advised in
            let rig = try Rig.importing()
            rig.command(advised, input: table)
            let lots = rig.lots
            #expect(rig.command("import", "-", input: table).status == 0 && rig.lots == lots)
            return lots.joined(by: "; ")
        }
        #expect(outcomes == results, "\(refusal.errors)")
    }

    @Test func aFooterIsKnownAgainUnderAnotherDate() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Quantity\nKO,10\nPrinted 2026-10-05,online\n")
        try rig.command(rig.command("import", "-", input: table).advisedCommands[0], input: table)
        rig.command("import", "-", input: table.replacing("10", with: "11"))
        #expect(rig.lots == ["KO 11"])
    }

    @Test(arguments: [
        (",Apple Inc,,,12.50", "row Apple Inc=skip", ""),
        (",Apple Inc,,,12.50", "row Apple Inc=cash", "; cash 12.5 USD"),
        ("AAPL,,,,2.60", "row AAPL=skip", ""), ("EUR,,,,500", "row EUR=cash", "; cash 500 EUR"),
        ("Account 12,,,,2600\nAccount 34,,,,9000", "row Account 34=cash", "; cash 9000 USD"),
        ("CD A,,,,5000\nCD B,,,,5000", "row CD A=none;row CD B=none", "; unpriced 5000 USD; unpriced 5000 USD"),
        ("Pension,,,,2600", "row Pension=none", "; unpriced 2600 USD"), ("MMF,,100,10,", "MMF=cash", "; cash 1000 USD"),
        ("EUR,,1000,1.16,$1160", "EUR=cash", "; cash 1000 EUR"), ("Positions,,2,,", "Positions=skip", ""),
        ("191216100,Coke,5,70,350", "191216100=KO", "; KO 5"),
        ("191216100,Coke,5,$70,350 USD", "191216100=KO", "; KO 5"),
        ("912828XG0,Note,1000,99,990", "912828XG0=skip", ""),
        ("06051XCD1,Deposit,90,100,90", "06051XCD1=cash", "; cash 90 USD"),
        ("KO 15JAN27 70 P,,1,2,200", "KO 15JAN27 70 P=skip", ""),
    ])
    func anAnswerIsAboutItsOwnRowAlone(rows: String, answers: String, lots: String) throws {
        let rig = try Rig.importing()
        try rig.write("[imported]\nAAPL 1\nKO 1\n", to: Sandbox.holdings)
        let table = "Symbol,Name,Quantity,Price,Value\nAAPL,Apple Inc,10,260,2600\n"
        for flags in [answers.parts(around: ";").flatMap { ["--as", $0] }, []] {
            let result = rig.command(["import", "-"] + flags, input: table + rows + "\n")
            #expect(result.status == 0 && rig.lots.joined(by: "; ") == "AAPL 10" + lots, "\(result.errors)")
        }
        rig.command("import", "-", input: table)
        #expect(rig.lots == ["AAPL 10"])
    }

    @Test func hiddenAmountsAreMaskedInHeadingsAndInTheNamesOfRowsThatGo() throws {
        let rig = try Rig.importing()
        rig.command("hide", "amounts")
        try rig.write("[imported]\nunpriced 777 USD # Pension of $777\n", to: Sandbox.holdings)
        #expect(rig.command("import", "-", input: "Symbol,Qty\nKO,1").output.contains("Pension of ***\n"))
        let errors = rig.command("import", "-", input: "Worth $777,Today\nAAPL,10\nKO,20").errors
        #expect(errors.contains("--column symbol=1") && !errors.contains("777"))
    }

    @Test func whatMayBeCashAboveThePositionsIsAskedAbout() throws {
        let (rig, table) = (try Rig.importing(), "Cash,Joint account,CAD,$5.00\n\nSymbol,Quantity,Value\nKO,10,$700\n")
        let advised = try rig.command("import", "-", input: table).advisedCommands
        #expect(rig.lots == [])
        #expect(!rig.command(try #require(advised.last), input: table).output.contains("Skipped"))
        #expect(rig.lots == ["KO 10", "cash 5 CAD"])
    }

    @Test(arguments: ["Cash", "Rainy day", "--", ""], ["$905.50", "905.50"])
    func aSumIsCountedAskedAboutOrListedWhereverItStands(label: String, sum: String) throws {
        for labelColumn in 0..<6 {
            for sumColumn in 4..<6 where sumColumn != labelColumn {
                var cells = Array(repeating: "", count: 6)
                (cells[labelColumn], cells[sumColumn]) = (label, sum)
                let table = ",Symbol,Name,Qty,Value,Net\nShare,KO,Coca-Cola,10,$700,\n\(cells.joined(by: ","))\n"
                let result = try Rig.importing().command("import", "-", "--json", "--dry-run", input: table)
                let lines = ["cash", "unpriced", "skipped"].flatMap {
                    result.json[$0].elements.map { $0["line"].integer }
                }
                #expect(lines.contains(3) || result.errors.contains("--column"), "\(table)\(result.output)")
            }
        }
    }

    @Test(arguments: [
        ("Cash,,,$40\n,,,$740", true), ("Cash,,,$700", false), ("Cash Total,,,$40", false),
        (",Cash,,$40\n,Cash total,,$40\nAccount value,,,$740", false), (",Cash,,$40\n,,Total incl. cash,$741", false),
    ])
    func aLabelOutsideTheTitlesIsNeverTakenForCashUnasked(rows: String, asks: Bool) throws {
        let (rig, table) = (try Rig.importing(), ",Symbol,Qty,Value\nCoca-Cola,KO,10,$700\n\(rows)\n")
        let advised = try rig.command("import", "-", input: table).advisedCommands
        #expect(advised.isEmpty != asks)
        if let cash = advised.last { rig.command(cash, input: table) }
        #expect(rig.lots == ["KO 10"] + (asks || rows.hasPrefix(",Cash") ? ["cash 40 USD"] : []))
    }

    @Test func anOptionMayBeGivenItsStandardName() throws {
        let rig = try Rig.importing()
        let choice = "QQQ 15JAN27 295 C=QQQ270115C00295000"
        rig.command("import", "-", "--as", choice, input: "Symbol,Qty,Avg Cost,Price\nQQQ 15JAN27 295 C,2,10,12.4\n")
        #expect(rig.lots == ["QQQ270115C00295000 2 @@ 2000 USD"])
    }

    @Test(arguments: ["DEAD,2,0,$0.00", "DEAD,2,,0", "912828XG0,2,0,0", "Gone Inc,2,n/a,0", "DEAD,100,0.0001,0.00"])
    func aWorthlessRowIsListedAndLeavesNoDoubt(row: String) throws {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", "--json", input: "Symbol,Qty,Price,Value\nKO,10,70,700\n\(row)\n")
        #expect(rig.lots == ["KO 10"] && result.json["skipped"].elements.count == 1, "\(result.errors)")
    }

    @Test func aBondWithAPriceAndAValueOfZeroIsInDoubt() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "Symbol,Qty,Price,Value\nKO,10,70,$700\n912828ZT0,10000,98.5,$0.00\n")
        #expect(rig.lots == ["KO 10", "unpriced ?"])
    }
}
