import Formats
import Testing

@testable import Support

/// An import that has both holdings and favorites saves both or neither.
@Suite(.bounded)
struct ImportFileTests {
    private static let table = Array("Symbol,Quantity\nMSFT,1\nAAPL,\n".utf8)
    private static let holdings = "[imported]\nKO 5\n"

    @Test func favoritesBehindADeadLinkLeaveTheHoldingsAlone() throws {
        let sandbox = try Sandbox()
        try sandbox.write(Self.holdings, to: Sandbox.holdings)
        let result = try sandbox.shell(
            "ln -s /nowhere/favorites \(Sandbox.favorites) && tickline import -", input: Self.table)
        #expect(result.status == 1)
        #expect(result.errors.contains("favorites"))
        #expect(sandbox[Sandbox.holdings] == Self.holdings)
    }

    @Test(.boundByPermissions, arguments: [Sandbox.holdings, Sandbox.favorites])
    func aReadOnlyFileLeavesTheOtherAlone(file: String) throws {
        let sandbox = try Sandbox(favorites: "PEP\n")
        try sandbox.write(Self.holdings, to: Sandbox.holdings)
        let result = try sandbox.shell("chmod a-w \(file) && \(unprivileged) tickline import -", input: Self.table)
        #expect(result.status == 1)
        #expect(sandbox[Sandbox.holdings] == Self.holdings)
        #expect(sandbox[Sandbox.favorites] == "PEP\n")
    }

    @Test(.slow, .needsLinux(for: "a limit on memory"))
    func theWidestAndLargestFileComesInWithinFiftyTimesItsSize() throws {
        let sandbox = try Sandbox()
        let rows = (1...2_000).map { "S\($0),1" + String(repeating: ",abc", count: 498) }
        let headings = "Symbol,Quantity" + (1...498).map { ",Note \($0)" }.joined()
        try sandbox.write(([headings] + rows).joined(by: "\n") + "\n", to: "wide.csv")
        #expect(try sandbox.shell("ulimit -d 200000; tickline import wide.csv").output.contains("now has 2000 rows"))
    }
}

@Suite(.bounded, .needs("script"), .needsLinux(for: "script -c"))
struct ImportTerminalTests {
    /// Runs an import on a terminal, on which `answers` are typed.
    private func screen(importing table: String, answers: String, in sandbox: Sandbox) throws -> String {
        try sandbox.write(table, to: "table.csv")
        return try sandbox.shell("script -qec 'tickline import table.csv' /dev/null", input: Array(answers.utf8)).output
    }

    @Test func unknownColumnsAreAskedForOnce() throws {
        let sandbox = try Sandbox(Server(Security.handler(for: Security.all)))
        let table = "Papier;Lager;Heute;Bezahlt\nPRU;100;1.100,00;900,00"
        let first = try screen(importing: table, answers: "w11\n11y", in: sandbox)
        #expect(first.contains("shares in column 2, 'Lager', such as 100") && first.contains("Which is it? [1-4]"))
        #expect(sandbox[Sandbox.holdings].contains("PRU.L      100      @@ 900 GBP"), "\(first)")
        let second = try screen(importing: table, answers: "y\n", in: sandbox)
        #expect(!second.contains("Which is it") && second.contains("now has 1 row"))
    }

    @Test func aKeyBringsTheAnswersThatHaveNone() throws {
        let sandbox = try Sandbox()
        let unknown = 1...20
        let table =
            "Symbol,Qty," + unknown.map { "Xq\($0)" }.joined(by: ",") + "\nKO,2,"
            + unknown.map(String.init).joined(by: ",")
        let shown = try screen(importing: table, answers: "z6y", in: sandbox)
        #expect(shown.contains("more answers") && sandbox[Sandbox.holdings].contains("@@ 40"), "\(shown)")
    }

    @Test(arguments: [("1", "KO         15"), ("2", "KO         5 ")])
    func datesAreAskedAbout(answer: String, row: String) throws {
        let sandbox = try Sandbox()
        _ = try screen(
            importing: "Date,Symbol,Qty\n2024-01-05,KO,10\n2024-02-01,KO,5", answers: answer + "\ny\n", in: sandbox)
        #expect(sandbox[Sandbox.holdings].contains(row))
    }

    @Test(arguments: [("2n7pry", true), ("2np\u{1B}", false)])
    func aCurrencyThatIsNotOfferedIsTyped(answers: String, isSaved: Bool) throws {
        let sandbox = try Sandbox(Server(Security.handler(for: Security.all)))
        let screen = try screen(importing: "Symbol,Qty,Value\nADBL,553,170877\n", answers: answers, in: sandbox)
        #expect(screen.contains("Its code of three letters? np"))
        #expect(sandbox[Sandbox.holdings].contains("170877 NPR") == isSaved, "\(screen)")
    }

    @Test func theEndOfInputImportsNothing() throws {
        let sandbox = try Sandbox()
        #expect(
            try screen(importing: "KO,10\nPEP,5", answers: "1\n\u{4}", in: sandbox).contains("nothing was changed"))
        #expect(sandbox[Sandbox.holdings] + sandbox[Sandbox.favorites] == "")
    }

    @Test func searchesShowTheirProgress() throws {
        let sandbox = try Sandbox(Server(Security.handler(for: Security.all)))
        let rows = Security.all.compactMap(\.isin).map { $0 + ",1" }
        let screen = try screen(importing: "ISIN,Quantity\n" + rows.joined(by: "\n"), answers: "n\n", in: sandbox)
        #expect(screen.contains(try Regex("search \\d+ of \(rows.count)")), "\(screen)")
    }
}
