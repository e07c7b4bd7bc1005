import Formats
import Foundation
import Testing

@testable import Support

/// Files that are out of reach, shared or not ours are never taken for empty, and never lose a line.
@Suite(.bounded)
struct LostFileTests {
    @Test(
        .boundByPermissions,
        arguments: [
            ("rm $F; ln -s gone/file $F", "leads nowhere"), ("rm -r ${F%/*}; ln -s gone ${F%/*}", "leads nowhere"),
            ("chmod 0 ${F%/*}", "permission denied"), ("rm -r ${F%/*}; touch ${F%/*}", "not a directory"),
            ("rm $F; mkfifo $F", "is not a plain file"),
        ])
    func aFileOutOfReachIsNotAbsent(damage: String, cause: String) throws {
        for (file, line) in [
            (Sandbox.ledger, "Portfolio ?  !ledger\n"), (Sandbox.settings, "Portfolio $5.00 0.00%  !config\n"),
        ] {
            let sandbox = try Sandbox(settings: "{}")
            defer { _ = try? sandbox.shell("chmod -R u+rwx .") }
            try sandbox.shell("tickline portfolio reset 5; F=\(file); \(damage)")
            let drawn = try sandbox.shell("\(unprivileged) tickline --for plain --symbols @portfolio")
            #expect(drawn.output == line)
            #expect(drawn.errors.contains(cause))
            #expect(try sandbox.shell("\(unprivileged) tickline buy A 1 --price 1").errors.contains(cause))
            #expect(try sandbox.shell("\(unprivileged) tickline doctor").output.contains(cause))
        }
    }

    @Test func favoritesBehindALinkToNothingAreNotStartedAnew() throws {
        let sandbox = try Sandbox(settings: "{}")
        try sandbox.shell("ln -s ../../unmounted " + Sandbox.favorites)
        #expect(try sandbox.line() == "!favorites")
        #expect(try sandbox.run("add", "A").status == 1)
        #expect(sandbox["unmounted"] == "")
    }

    @Test func filesLinkedIntoOneFolderKeepTheirOwnTextAndTwoHomesShareALock() throws {
        let (first, second) = (try Sandbox(settings: "{}"), try Sandbox(settings: "{}"))
        try first.write("", to: "dotfiles/favorites")
        try first.shell("tickline portfolio reset; mv \(Sandbox.ledger) dotfiles")
        for home in [first, second] {
            try home.shell(
                """
                mkdir -p .local/share/tickline; ln -s \(first.path)/dotfiles/favorites \(Sandbox.favorites)
                ln -s \(first.path)/dotfiles/ledger.jsonl \(Sandbox.ledger)
                """)
        }
        let writers = try (0..<40).map { number in
            let home = number % 2 == 0 ? first : second
            return try home.start(
                [home.tickline] + (number % 4 < 2 ? ["add", "S\(number)"] : ["buy", "A", "1", "--price", "1"]))
        }
        #expect(writers.map { $0.wait().status } == Array(repeating: 0, count: 40))
        #expect(first["dotfiles/favorites"].pieces { $0 == "\n" }.count == 20)
        for home in [first, second] { #expect(try home.run("portfolio", "--json").json["cash"].integer == 19_980) }
    }

    /// A device of the test's own, so that a failure here could not cost the machine its `/dev/null`.
    @Test(arguments: ["mkfifo target", "mkdir target", "mknod target c 1 3 || mkfifo target"])
    func aTargetThatIsNoPlainFileIsNeverReplaced(making: String) throws {
        let sandbox = try Sandbox(settings: "{}")
        try sandbox.shell(
            "\(making); mkdir -p .cache/tickline; ln -s $HOME/target \(Sandbox.favorites); ln -s $HOME/target \(Sandbox.cache)"
        )
        #expect(try sandbox.run("add", "A").status == 1)
        #expect(try sandbox.run("feed", input: #"{"symbol":"A","price":1}"#).errors.contains("is not a plain file"))
        #expect(try sandbox.shell("test -e target && test ! -f target").status == 0)
    }

    @Test(.enabled(if: geteuid() == 0, "needs root"), arguments: [false, true])
    func inAnotherUsersHomeItOnlyReads(isFurnished: Bool) throws {
        let server = try Server(Market(["A": "101", "B": "5"]).handler)
        let sandbox = try Sandbox(server, favorites: "A B")
        if isFurnished { try sandbox.shell("tickline add A; tickline buy A 1; tickline --symbols A") }
        try sandbox.shell("tickline refresh --stop; chown -hR 4242 .")
        #expect(try sandbox.line() == (isFurnished ? "A $101.00 ▲1.00%  B …" : "A …  B …"))
        for command in ["add C", "buy A 1 --price 1", "hide", "refresh", "portfolio reset"] {
            #expect(try sandbox.shell("tickline " + command).errors.contains("belongs to another user"), "\(command)")
        }
        try sandbox.shell("tickline list; tickline show A; tickline doctor; tickline __refresher")
        #expect(try sandbox.shell("find . -uid 0 ! -path './runs/*'").output == "")
    }

    @Test(.boundByPermissions)
    func aCacheThatCannotBeReadIsReplaced() throws {
        let sandbox = try Sandbox(Server(Market(["A": "101"]).handler), favorites: "A")
        for file in ["quotes.jsonl", "refresher.lock", "wanted/favorites"] {
            try sandbox.write("", to: ".cache/tickline/" + file)
        }
        try sandbox.shell("find .cache -type f -exec chmod 0 {} +")
        #expect(
            try eventually { try sandbox.shell("\(unprivileged) tickline --for plain").output == "A $101.00 ▲1.00%\n" })
    }

    @Test func aLedgerOverTheLimitCanBeReset() throws {
        let sandbox = try Sandbox()
        try sandbox.shell(
            "tickline portfolio reset 5; head -c \(Limits.ledgerBytes) /dev/zero >>\(Sandbox.ledger); cp \(Sandbox.ledger) old"
        )
        #expect(try sandbox.run("portfolio").errors.contains("over 64 MB"))
        let backup = try #require(try sandbox.run("portfolio", "reset", "--json").json["backup"].string)
        #expect(try sandbox.shell("cmp old " + backup).status == 0)
        #expect(try sandbox.line("--symbols", "@portfolio") == "Portfolio $20,000.00 0.00%")
    }

    @Test(.enabled(if: geteuid() == 0, "needs root"), .needs("setpriv"))
    func aFolderThatAnotherUserSharesCanBeWritten() throws {
        let sandbox = try Sandbox(settings: "{}")
        try sandbox.shell(
            "cp \(Sandbox.executable) exe; mkdir -m 777 shared; touch shared/f; ln -s $HOME/shared/f \(Sandbox.favorites)"
        )
        try sandbox.shell("chown -R 4242 .; chown -R 4243 shared; chmod 666 shared/f; setpriv --reuid 4242 ./exe add B")
        #expect(sandbox["shared/f"] == "B\n")
    }
}
