import Formats
import Testing

@testable import Support

/// What stands among or under the positions, and is none of them.
@Suite(.bounded)
struct ImportRemarkTests {
    @Test(arguments: [
        ("#AAPL,Apple,5,$1300", ["KO 10"]), ("# Shares,target,55.7,$9000", ["KO 10"]), ("#7203,,1,$20", ["KO 10"]),
        ("#N/A,Plan,5,$1300", ["KO 10", "unpriced 1300 USD"]),
    ])
    func aCommentIsListedAndNotCounted(row: String, lots: [String]) throws {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", "--json", input: "Symbol,Name,Qty,Value\nKO,,10,$700\n\(row)\n")
        #expect(rig.lots == lots && result.json["skipped"].elements.count == 1, "\(result.errors)")
    }

    @Test func rowsMayBeNumberedWithAHash() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "#,Symbol,Qty\n#1,KO,10\n#2,AAPL,5\n")
        #expect(rig.lots == ["KO 10", "AAPL 5"])
    }

    @Test func anotherTableUnderThePositionsIsLeftOutWithOneAnswer() throws {
        let rig = try Rig.importing()
        let table =
            "Symbol,Qty,Value\nKO,10,$700\n\nClass,Target,Upper\nAAPL,30,$8000\nReal estate,70,$9000\n\nTSLA,1,$430\n"
        let advised = try rig.command("import", "-", input: table).advisedCommands
        #expect(rig.lots == [] && advised.first?.suffix(2) == ["--skip", "4-6"])
        rig.command(try #require(advised.first), input: table)
        #expect(rig.lots == ["KO 10", "TSLA 1"])
    }

    @Test(arguments: [
        ("\nTarget\nEquities,55,1,$9000", true), ("\nFunds\nPlan fund,55,100,$5500", false),
        ("Plan fund,55,,$9000", false), ("AAPL,,260,\nPlan fund,55,,$9000", false),
        ("SUMMARY,,,\nEquities,55,,$9000", true), ("AAPL,1,260,$260\nAccount summary,11,,$960", true),
        ("Cash,,,$50\nAccount summary,10,,$750", true),
        ("Total,,,$700\nEquities,55,1,$9000", true), ("Target,,,\nEquities,55,1,$9000", true),
    ])
    func aRowApartFromTheOthersCountsUnaskedOnlyIfItsFiguresAgree(rows: String, asks: Bool) throws {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", input: "Symbol,Qty,Price,Value\nKO,10,70,$700\n\(rows)\n")
        #expect(result.errors.contains("may or may not be a holding") == asks && rig.lots.count == (asks ? 0 : 2))
    }

    @Test func theAnswerForAnotherTableEndsAtTheNextHeadings() throws {
        let table = "Symbol,Qty,Value\nKO,10,$700\nWorth,Gain,Day\n700,20,3\nFunds\nFund,Units,Value\nPlan,5,$900\n"
        let advised = try Rig.importing().command("import", "-", input: table).advisedCommands
        #expect(advised.first?.suffix(2) == ["--skip", "3-4"])
    }

    @Test(arguments: [("3-999", ["1 line from here on left out, as you chose"]), ("50", [])])
    func onlyLinesThatTheFileHasAreReportedAsLeftOut(lines: String, reasons: [String]) throws {
        let result = try Rig.importing().command(
            "import", "-", "--json", "--skip", lines, input: "Symbol,Qty\nKO,1\nAAPL,2\n")
        #expect(result.status == 0 && result.json["skipped"].elements.map { $0["why"].string } == reasons)
    }

    @Test func anAnswerForOneBareCountFitsNoOther() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Qty\nKO,10\nAAPL,5\n,15\n")
        rig.command(try #require(try rig.command("import", "-", input: table).advisedCommands.first), input: table)
        let result = rig.command("import", "-", input: table.replacing("AAPL", with: ""))
        #expect(result.errors.contains("'5' may or may not be a holding") && rig.lots == ["KO 10", "AAPL 5"])
    }

    @Test(arguments: [("Cash,$370\n", "cash, on top of the cash on line 1"), ("", "cash")])
    func theAnswerForCashTellsOfCashThatIsAlreadyCounted(above: String, meaning: String) throws {
        let table = above + "Symbol,Qty,Value\nKO,10,$700\nMy account,,$364\n"
        #expect(try Rig.importing().command("import", "-", input: table).errors.contains("For \(meaning), worth"))
    }
}
