import Formats
import Testing

@testable import Support

/// Several rows of one listing are added up only where they are surely lots.
@Suite(.bounded)
struct ImportRepeatTests {
    @Test(arguments: [
        ("Symbol,Qty\nKO,10\nAAPL,1\nSymbol,Qty\nKO,10\nAAPL,1", ["KO 20; AAPL 2", "KO 10; AAPL 1", "KO 10; AAPL 1"]),
        ("Symbol,Qty\nKO,10\nAAPL,1\nKO,10\nAAPL,1\nTSLA,3", ["KO 20; AAPL 2; TSLA 3", "KO 10; AAPL 1; TSLA 3"]),
        ("Symbol,Qty,Value\nKO,15,1050\n\nSymbol,Qty,Cost\nKO,10,500\nKO,5,300", ["KO 30", "KO 15", "KO 15 @@ 800"]),
        (
            "Month,Symbol,Qty\n2024-01,KO,10\n2024-01,TSLA,1\n2024-02,AAPL,2\n2024-02,KO,10",
            ["KO 20; TSLA 1; AAPL 2", "AAPL 2; KO 10", "KO 10; TSLA 1", "AAPL 2; KO 10"]
        ),
        (
            "Date,Symbol,Qty\n2024-01-02,KO,1\n2024-01-02,AAPL,2\n2024-02-01,KO,1\n2024-02-01,AAPL,3",
            ["KO 2; AAPL 5", "KO 1; AAPL 3"]
        ),
        ("When,Symbol,Qty,Value\nMarch,KO,12,840\nFebruary,KO,10,650", ["KO 22", "KO 12", "KO 10"]),
        (
            "Month,Symbol,Qty,Price\nNov,KO,10,70\nDec,KO,12,70.2\nNov,AAPL,5,260\nDec,AAPL,6,260",
            ["KO 22; AAPL 11", "KO 10; AAPL 5", "KO 12; AAPL 6"]
        ),
        ("Month,Symbol,Qty\n2024-01,KO,10\n2024-02,KO,12", ["KO 22", "KO 12", "KO 10", "KO 12"]),
        ("Symbol,Qty,Value\nCash,,$5\nKO,1,$70\nCash,,$5\nKO,1,$70", ["KO 2; cash 10 USD", "KO 1; cash 5 USD"]),
        (
            "Symbol,Qty,Acquired\nKO,1,2020-01-02\nAAPL,2,2020-01-02\nKO,1,2020-01-02\nAAPL,2,2020-01-02",
            ["KO 2; AAPL 4", "KO 1; AAPL 2"]
        ),
        (
            "Symbol,Qty,Value\n912828XG0,1000,$995\n912828XG0,1000,$995",
            ["unpriced 995 USD; unpriced 995 USD", "unpriced 995 USD"]
        ),
        ("Symbol,Qty\nKO,1\nTicker,Shares\nKO,1\nTSLA,2", ["KO 2; TSLA 2", "KO 1", "KO 1; TSLA 2", "KO 1; TSLA 2"]),
        ("Symbol,Qty,Price\nKO,10,66\n\nSymbol,Qty,Price\nKO,12,70", ["KO 22", "KO 10", "KO 12"]),
        (
            "Symbol,Qty,Acquired\nKO,10,2020-01-02\nSymbol,Qty,Acquired\nKO,10,2020-01-02",
            ["KO 20", "KO 10", "KO 10"]
        ),
    ])
    func whatMayBeGivenTwiceIsAskedAbout(table: String, results: [String]) throws {
        let asking = try Rig.importing()
        let refusal = asking.command("import", "-", input: table)
        #expect(refusal.status == 1 && asking.lots == [])
        let outcomes = try refusal.advisedCommands.map { advised in
            let rig = try Rig.importing()
            rig.command(advised, input: table)
            // Only a column is remembered, since another file may repeat itself in earnest.
            let isRemembered = !advised.contains("--skip") && !advised.contains("snapshot=none")
            #expect((rig.command("import", "-", input: table).status == 0) == isRemembered)
            return rig.lots.joined(by: "; ")
        }
        #expect(outcomes == results, "\(refusal.errors)")
    }

    @Test(arguments: [
        ("Symbol,Qty\nKO,10\nKO,5", "KO 15"), ("Symbol,Qty,Cost\nKO,10,500\nKO,10,600", "KO 20 @@ 1100"),
        ("Account,Symbol,Qty\nIRA,KO,10\nJoint,KO,10", "KO 20"),
        ("Depot,Symbol,Qty,Value\nMine,KO,10,700\nOurs,KO,5,350", "KO 15"),
        ("Symbol,Qty,Acquired\nKO,10,2020-01-02\nKO,10,2020-01-02", "KO 20"),
        ("IRA\nSymbol,Qty,Price\nKO,10,70\n\nJoint\nSymbol,Qty,Price\nKO,5,70", "KO 15"),
        ("Symbol,Qty,Price\nKO,10,60\nKO,5,70", "KO 15"),
    ])
    func lotsAreAddedUpWithNoQuestionAndNoWarning(table: String, lot: String) throws {
        let rig = try Rig.importing()
        let result = rig.command("import", "-", input: table)
        #expect(rig.lots == [lot] && !result.output.contains("Notes"), "\(result.errors)")
    }

    @Test func eachAnswerSaysWhatThePositionWouldBe() throws {
        let table = "When,Symbol,Qty,Value (USD)\nMarch,KO,12,840\nFebruary,KO,10,650"
        let errors = try Rig.importing().command("import", "-", input: table).errors
        #expect(errors.contains("For lots, to be added up, worth $1,490.00, 22 of KO:"))
        #expect(errors.contains("For one position, without line 3, worth $840.00, 12 of KO:"))
    }

    @Test(arguments: [
        ("As of,Symbol,Qty", "KO,9", "KO,10", "KO 10"), ("Date,Symbol,Qty,Cost", "KO,9,500", "KO,9,500", "KO 9 @@ 500"),
        ("Date,Symbol,Qty", "$CASH,9", "$CASH,10", "cash 10 USD"),
    ])
    func snapshotsThatCannotBePurchasesNeedNoQuestion(headings: String, old: String, new: String, lot: String) throws {
        let rig = try Rig.importing()
        let rows = "2024-01-31,AAPL,4\n2024-01-31,\(old)\n2024-02-29,AAPL,5\n2024-02-29,\(new)\n"
        rig.command("import", "-", input: headings + "\n" + rows)
        #expect(rig.lots == ["AAPL 5", lot])
    }

    @Test func twoAccountsMayHaveOnePositionAlike() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "IRA\nSymbol,Qty\nKO,10\nAAPL,1\n\nJoint\nSymbol,Qty\nKO,10\nTSLA,2\n")
        #expect(rig.lots == ["KO 20", "AAPL 1", "TSLA 2"])
    }

    @Test func datesThatAreNoSnapshotsAreAddedUp() throws {
        let rig = try Rig.importing()
        rig.command(
            "import", "-", "--column", "snapshot=none", input: "Date,Symbol,Qty\n2024-01-05,KO,10\n2024-02-01,KO,5")
        #expect(rig.lots == ["KO 15"])
    }
}
