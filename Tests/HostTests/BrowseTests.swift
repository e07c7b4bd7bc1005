import Formats
import Foundation
import Testing

@testable import Support

@Suite(.bounded, .slow, .needs("tmux"))
struct BrowseTests: ShellSuite {
    private func browse(_ sandbox: Sandbox, _ arguments: String = "") throws -> Terminal {
        let script =
            "echo before; stty -g >modes; sh -c 'echo $$ >pid; exec .local/bin/tickline browse \(arguments)'; stty -g | cmp - modes && echo restored; cat"
        let terminal = try Terminal(sandbox, running: script)
        try terminal.expect("quit")
        return terminal
    }

    @Test func fromTheFavoritesToAStoryAndBack() throws {
        let server = try researchServer()
        let sandbox = try Sandbox(server, favorites: "AAPL\nACME\n")
        sandbox.variables["BROWSER"] = try sandbox.script("browser", #"echo "$1" >>"$HOME/opened""#)
        // Hiding the line must not freeze this screen.
        try sandbox.run("hide")
        let terminal = try browse(sandbox)
        try terminal.expect("$101.50")
        try terminal.press("Down", "Enter")
        try terminal.expect("★ ACME")
        try terminal.expect("anvils")
        try terminal.press("Right", "Right")
        try terminal.expect("[1mo]")
        #expect(eventually { server.requests.contains { $0["range"] == "1mo" } })
        try terminal.expect("▆")
        try terminal.press("m")
        try terminal.expect("The end.")
        try terminal.press("f")
        try terminal.expect("Remove ACME from the favorites?")
        try terminal.press("y")
        try terminal.expect("Removed ACME")
        try terminal.press("f")
        try terminal.expect("Added ACME")
        try terminal.press("n")
        try terminal.expect("Wire · 5 minutes ago")
        try terminal.press("Enter", "s")
        #expect(
            eventually {
                sandbox["opened"].contains("https://news.example/a") && sandbox["opened"].contains("https://x.com/")
            })
        try terminal.press("BSpace", "BSpace", "K")
        #expect(eventually { sandbox[Sandbox.favorites] == "ACME\nAAPL\n" })
        try terminal.press("d", "y")
        try terminal.expect("Removed ACME")
        try terminal.press("q")
        try terminal.expect("before\nrestored")
        #expect(sandbox[Sandbox.favorites] == "AAPL\n")
    }

    @Test func searchWaitsForThreeCharactersAndASelection() throws {
        let server = try researchServer()
        let sandbox = try Sandbox(server)
        let terminal = try browse(sandbox)
        try terminal.press("ac")
        try terminal.expect("ac_")
        #expect(steadily(for: 0.8) { server.requests.isEmpty })
        try terminal.press("meq")
        try terminal.expect("Mexico")
        #expect(server.requests.map { $0["q"] } == ["acmeq"])
        try terminal.press("Enter", "Down", "Enter")
        try terminal.expect("ACME Corp")
        try terminal.press("Escape")
        try terminal.expect("▸   ACME     Acme Corp")
    }

    @Test func theTradeFormFollowsTheAmountAndStaysOpenAfterARefusal() throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try browse(sandbox, "AAPL")
        try terminal.press("t", "2.5")
        try terminal.expect("Total         $250.00")
        try terminal.press("Tab", "Enter")
        try terminal.expect("Not enough shares to sell")
        try terminal.press("Tab", "Enter")
        try terminal.expect("Bought 2.5 shares of AAPL")
        try terminal.expect("Shares owned  2.5  Worth")
        try sandbox.run("buy", "MSFT", "1", "--price", "5")
        try terminal.press("Escape")
        try terminal.expect("MSFT")
        try terminal.press("J", "J")
        #expect(
            try eventually { try sandbox.run("portfolio", "--json").json["positions"][1]["symbol"].string == "AAPL" })
    }

    @Test(arguments: ["q", "TERM"])
    func keysNeverWaitForTheNetworkAndTheTerminalComesBack(ending: String) throws {
        let sandbox = try Sandbox(Server { _ in .hang }, favorites: "AAPL")
        // Unlike the real one it never gives up, so it is gone only if it was ended.
        _ = try sandbox.script(".local/bin/curl", "exec tail -f $0")
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        let terminal = try browse(sandbox, "AAPL")
        try terminal.press("Left")
        try terminal.expect("[max]")
        try terminal.expect("Fetching data…")
        for size in [("12", "3"), ("120", "40")] { try terminal.tmux("resize-window", "-x", size.0, "-y", size.1) }
        #expect(eventually { terminal.rows.count == 40 && terminal.rows[39].contains("q quit") })
        if ending == "q" { try terminal.press("q") } else { try sandbox.shell("kill $(cat pid)") }
        try terminal.expect("restored")
        #expect(
            try terminal.tmux("display-message", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}#{mouse_any_flag}")
                == "0110\n")
        try sandbox.run("refresh", "--stop")
        #expect(eventually { !sandbox.processes.contains { $0.contains("curl") } })
    }

    /// A trade takes the ledger's lock, which puts Ctrl-Z off for a moment and must leave the screen's handling of it.
    @Test func ctrlZGivesTheTerminalBackAfterATrade() throws {
        let terminal = try start("bash", in: try Sandbox.withTicker())
        try terminal.press(".local/bin/tickline browse AAPL", "Enter")
        try terminal.expect("quit")
        try terminal.press("t", "2", "Enter")
        try terminal.expect("Bought 2 shares of AAPL")
        try terminal.press("C-z")
        try terminal.expect("Stopped")
        #expect(try terminal.tmux("display-message", "-p", "#{alternate_on}#{cursor_flag}") == "01\n")
        try terminal.press("fg", "Enter")
        try terminal.expect("Shares owned")
        #expect(try terminal.tmux("display-message", "-p", "#{alternate_on}") == "1\n")
    }

    @Test func onATerminalHeadlinesAreLinksAndAStreamRedrawsInPlace() throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try Terminal(
            sandbox, running: "read _; .local/bin/tickline --demo news AAPL; clear; .local/bin/tickline --follow")
        try terminal.tmux("pipe-pane", "cat >\(sandbox.path)/raw")
        try terminal.press("Enter")
        try terminal.expect("AAPL $100.00")
        try sandbox.feed("AAPL", "7")
        #expect(eventually { terminal.text.trimmed == "AAPL $7.00" })
        #expect(sandbox["raw"].contains("\u{1B}]8;;https://example.com/demo/1\u{1B}\\"))
        terminal.close()
        #expect(sandbox.hasNoTickline)
    }

    @Test func tmuxsOwnKeysWheelAndPastes() throws {
        let names = (1...60).map { "S\($0)\n" }.joined()
        let sandbox = try Sandbox(favorites: names)
        let terminal = try browse(sandbox)
        for (key, row) in [
            ("End", "S60 "), ("PPage", "S40 "), ("Home", "S1 "), ("NPage", "S21 "), ("\u{1B}[<65;3;3M", "S22 "),
        ] {
            try terminal.press(key)
            try terminal.expect("▸ " + row)
        }
        try terminal.tmux("set-buffer", "dy\nq")
        for flag in ["-p", "-r"] {
            try terminal.tmux("paste-buffer", flag)
            try terminal.expect("Search: dy q_")
            try terminal.press("Escape")
            try terminal.expect("▸ S22 ")
        }
        #expect(sandbox[Sandbox.favorites] == names)
    }

    @Test func theSelectedRowIsHighlightedFromEdgeToEdge() throws {
        let terminal = try browse(try Sandbox(favorites: "AAA BBB"))
        // tmux writes a style only where it changes, in one escape or several.
        func reversed() -> [String] { terminal.styled.matches(of: /[\[;]7m\S*▸ (\w+)/).map { String($0.1) } }
        #expect(eventually { reversed() == ["AAA"] })
        try terminal.press("Down")
        #expect(eventually { reversed() == ["BBB"] }, "\(terminal.styled)")
        #expect(try terminal.tmux("capture-pane", "-pN").contains(/(?m)^▸ BBB.{75}$/))
    }

    @Test func aSecondClickClosesTheWindowAndOneOnAnotherTickerReplacesIt() throws {
        let sandbox = try Sandbox(favorites: "AAA BBB")
        let terminal = try Terminal(sandbox, running: "cat")
        let socket = try terminal.tmux("display-message", "-p", "#{socket_path}").trimmed
        sandbox.variables["TERMINAL"] = try sandbox.script("term", #"shift; exec tmux -S '\#(socket)' new-window "$@""#)
        func windows() -> [String] {
            ((try? terminal.tmux("list-panes", "-aF", "#{pane_start_command}")) ?? "").parts(around: "\n")
                .compactMap { $0.firstMatch(of: /__window.*/).map { String($0.output) } }
        }
        let clicks = [
            ([], ["__window"]), ([], []), (["AAA"], ["__window AAA"]), (["BBB"], ["__window BBB"]), (["BBB"], []),
        ]
        for (symbol, expected) in clicks {
            #expect(try sandbox.start([sandbox.tickline, "browse", "--window"] + symbol).wait().status == 0)
            #expect(eventually { windows() == expected }, "\(windows())")
            try terminal.expect("quit", absent: expected.isEmpty)
        }
    }

    @Test func itOpensThoughTheFavoritesCannotBeReadAndSaysWhy() throws {
        let sandbox = try Sandbox(favorites: String(repeating: "#", count: Limits.userFileBytes + 1))
        try browse(sandbox).expect("over 1 MB")
    }
}
