import Formats
import Testing

@testable import Support

/// A failure takes nothing away and adds nothing unchecked.
@Suite(.bounded)
struct ImportFailureTests {
    private func refusing(_ rig: Rig, _ word: String) {
        rig.intercept { $0.path.contains(word) ? .reply(429, "Too Many Requests") : nil }
    }

    @Test func aHoldingStaysWhenItsRowCannotBeRead() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "Symbol,Quantity\nAAPL,10\nKO,5")
        let output = rig.command("import", "-", input: "Symbol,Quantity\nAAPL,11\nKO,n/a").output
        #expect(output.contains("Kept as they were, since a row failed\n  KO\n"))
        #expect(rig.lots == ["AAPL 11", "KO 5", "unpriced ?"])
        #expect(rig.line("@holdings") == "Holdings $3,210.00 0.00% partial")
        rig.command("import", "-", input: "Symbol,Quantity\nAAPL,11")
        #expect(rig.line("@holdings") == "Holdings $2,860.00 0.00%")
    }

    @Test func aHoldingStaysWhileSearchIsRefused() throws {
        let rig = try Rig.importing()
        try rig.write("[imported]\nSAN.PA 3\nKO 1", to: Sandbox.holdings)
        refusing(rig, "search")
        rig.command("import", "-", input: "Symbol,Quantity,Value\nFR0000120578,3,€255\nKO,2,$140")
        #expect(rig.lots == ["KO 2", "SAN.PA 3", "unpriced ?"])
    }

    @Test func nothingIsTakenUncheckedWhileProvidersFail() throws {
        let rig = try Rig.importing()
        refusing(rig, "/")
        let result = rig.command(
            "import", "-", input: "Symbol,Name,Quantity,Price,Value\nTSCO,Tesco plc,1500,4.38,6570")
        #expect(result.status == 1 && rig.lots == [])
        #expect(result.output.contains("'TSCO' could not be looked up"))
    }

    @Test func aLastRowThatIsCutShortIsSkippedAloud() throws {
        let rig = try Rig.importing()
        let output = rig.command("import", "-", input: "Symbol,Quantity,Value\nAAPL,10,2600\nKO,2").output
        #expect(output.contains("line 3: the file ends in the middle of this row"))
        #expect(rig.lots == ["AAPL 10", "unpriced ?"])
    }

    @Test func somethingUnpricedStaysWhenItsRowCannotBeRead() throws {
        let rig = try Rig.importing()
        let table = "Symbol,Name,Quantity,Value\nKO,Coca-Cola,10,$700\n"
        rig.command("import", "-", input: table + "PLAN,Plan fund,100,$2200\n")
        rig.command("import", "-", input: table + "PLAN,Plan fund,n/a,n/a\n")
        #expect(rig.line("@holdings") == "Holdings $2,900.00 0.00% partial")
        #expect(rig.command("import", "-", input: table).output.contains("No longer in [imported]\n  Plan fund\n"))
    }

    @Test func aClosingFenceIsNoRowThatWasCutShort() throws {
        let rig = try Rig.importing()
        rig.command("import", "-", input: "```\nSymbol,Quantity\nKO,2\n```")
        #expect(rig.lots == ["KO 2"])
    }

    @Test(arguments: ["KO,,$700", "KO,,$260", "Tesco PLC,,$58"])
    func aHoldingWhoseQuantityIsGoneStaysWithNoQuestion(row: String) throws {
        let rig = try Rig.importing()
        try rig.write("[imported]\nKO 10\nTSCO.L 10 # for Tesco PLC in GBP\n", to: Sandbox.holdings)
        rig.command("import", "-", input: "Symbol,Quantity,Value\nAAPL,1,$260\n\(row)\n")
        #expect(rig.lots == ["AAPL 1", "KO 10", "TSCO.L 10", "unpriced ?"])
    }

    @Test func aLotWithNoQuantityLeavesItsPositionInDoubt() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Quantity,Cost\nKO,4,240\nKO,,90\n")
        let advised = try rig.command("import", "-", input: table).advisedCommands
        rig.command(try #require(advised.last), input: table)
        #expect(rig.line("@holdings") == "Holdings $280.00 0.00% partial")
    }

    @Test(arguments: [("cash", "cash 500 USD"), ("none", "unpriced 500 USD")])
    func aNamedSumStaysWhileItsValueCannotBeRead(answer: String, lot: String) throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Quantity,Value\nKO,10,$700\nSavings plan,,")
        rig.command("import", "-", "--as", "row Savings plan=" + answer, input: table + "$500\n")
        rig.command("import", "-", input: table + "n/a\n")
        #expect(rig.lots == ["KO 10", lot, "unpriced ?"])
        rig.command("import", "-", input: table + "$500\n")
        #expect(rig.lots == ["KO 10", lot])
    }

    @Test func cashStaysWhileOneOfItsRowsCannotBeRead() throws {
        let (rig, table) = (try Rig.importing(), "Symbol,Quantity,Value\nKO,10,$700\nCash,,$5\nCash sweep,,")
        rig.command("import", "-", input: table + "$900\n")
        rig.command("import", "-", input: table + "$9OO\n")
        #expect(rig.lots == ["KO 10", "cash 905 USD", "unpriced ?"])
    }

    @Test(arguments: ["USD", "CASH"])
    func whatMayBeCashIsNotTakenUncheckedForShares(symbol: String) throws {
        let rig = try Rig.importing()
        refusing(rig, "/")
        rig.command("import", "-", input: "Symbol,Quantity\nKO,1\n\(symbol),500\n")
        #expect(rig.lots == ["KO 1", "unpriced ?"])
    }

    @Test(arguments: [("PLAN", "$10", ""), ("912828XG0", "$10", ""), ("PLAN", "", "--as PLAN=each")])
    func anUnlistedRowKeepsItsValueWhileThatCannotBeRead(symbol: String, value: String, flags: String) throws {
        let (rig, start) = (try Rig.importing(), "Symbol,Qty,Price,Value\nKO,10,70,$700\n\(symbol),2,")
        rig.command(["import", "-"] + flags.words, input: start + "$5,\(value)\n")
        rig.command("import", "-", input: start + "n/a,n/a\n")
        #expect(rig.lots == ["KO 10", "unpriced 10 USD", "unpriced ?"])
        rig.command("import", "-", input: start + "$6,$12\n")
        #expect(rig.lots == ["KO 10", "unpriced 12 USD"])
    }

    @Test func aValueThatCannotBeReadKeepsItsNamesakesAndNoShareThatWasSold() throws {
        let (rig, start) = (try Rig.importing(), "Symbol,Name,Qty,Value\nZZZ,Treasury,1,$25\nYYY,Treasury,1,")
        rig.command("import", "-", "--column", "name=2", input: start + "$50\nKO,,10,$700\n")
        rig.command("import", "-", input: start + "n/a\nAAPL,,1,$260\n")
        #expect(rig.lots == ["AAPL 1", "unpriced 25 USD", "unpriced 50 USD", "unpriced ?", "unpriced ?"])
    }
}
