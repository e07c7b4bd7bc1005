import Formats
import Foundation
import Posix
import Testing

@testable import Support

@Suite(.bounded, .needs("tmux"))
struct TmuxTests {
    /// A tmux with three windows and the README's line twice, attached inside another.
    private final class Client {
        let terminal: Terminal
        private let sandbox: Sandbox

        init(_ sandbox: Sandbox, columns: Int, conf: String) throws {
            self.sandbox = sandbox
            try sandbox.write(conf + setupLine(for: "tmux") + setupLine(for: "tmux"), to: "tmux.conf")
            let windows = "new-session -s main -n editor cat \\; neww -n server cat \\; neww -n logs cat"
            terminal = try Terminal(
                sandbox, columns: columns, rows: 30, running: "tmux -S inner -f tmux.conf " + windows)
            try terminal.expect("logs")
        }

        deinit { _ = try? sandbox.shell("tmux -S inner kill-server") }

        var status: String { terminal.rows.last ?? "" }
    }

    @Test func theSuffixIsColouredThenEndsAndTheThemeSurvives() throws {
        let sandbox = try Sandbox.withTicker(settings: #""highlightSeconds":600,"#)
        let client = try Client(
            sandbox, columns: 120, conf: "set -g status-right '#[fg=black,bg=blue]#{tickline} clock'")
        try client.terminal.expect("AAPL $100.00 clock")
        let start = realNow
        try sandbox.feed("AAPL", "100.25")
        try client.terminal.expect("^[[44mAAPL $100^[[32m.25^[[30m clock")
        try sandbox.endHighlight(since: start)
        try client.terminal.expect("^[[44mAAPL $100.25 clock")
        try sandbox.run("hide")
        try client.terminal.expect("AAPL", absent: true)
        try sandbox.shell("tmux -S inner detach-client")
        #expect(sandbox.hasNoTickline)
    }

    @Test(arguments: ["", "set -g status-left '#{tickline} '"])
    func aLabelStaysTextOnEitherSide(conf: String) throws {
        let sandbox = try Sandbox.withTicker(label: awkwardLabel)
        let client = try Client(sandbox, columns: 220, conf: conf)
        try client.terminal.expect(awkwardLabel + " $100.00")
        #expect(client.status.ranges(of: "$100.00").count == 1)
        #expect(client.status.hasPrefix("#S") == !conf.isEmpty)
    }

    @Test(arguments: [
        ("", true), ("set -g status-left '#[bg=blue] #S #[default]'", true), ("set -g status-style bg=colour2", true),
        ("set -g status-right '#[bg=red]P#[default] #{tickline} #[bg=red]x'", true), ("set -g status-bg white", false),
        ("set -g status-style bg=colour234", false), ("set -g status-right-style bg=black", false),
        ("set -g status-right '#[bg=red,bold]#{tickline}'", false),
    ])
    func onlyAGreenBackgroundIsCovered(conf: String, isCovered: Bool) throws {
        let client = try Client(try Sandbox.withTicker(), columns: 120, conf: conf)
        try client.terminal.expect("AAPL $100.00")
        #expect(client.terminal.styled.contains("^[[48;5;235m") == isCovered)
    }

    @Test func placingTheTickersLaterTakesThemFromTheRight() throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: "set -g status-right 'right'")
        try client.terminal.expect("AAPL $100.00 right")
        try sandbox.write("set -g status-left '#{tickline} '" + setupLine(for: "tmux"), to: "tmux.conf")
        try sandbox.shell("tmux -S inner source-file tmux.conf")
        #expect(eventually { client.status.contains(/^AAPL \$100.00 0:editor[^$]*right$/) })
    }

    @Test(arguments: [80, 120])
    func sevenFavoritesTakeTurnsBesideThreeWindowsAndAClock(columns: Int) throws {
        let names = ["AAPL", "MSFT", "NVDA", "BTC-USD", "HSBA.L", "EURUSD=X", "GOOGL"]
        let sandbox = try Sandbox(favorites: names.joined(by: " "), settings: #"{"rotateSeconds":2}"#)
        for name in names { try sandbox.feed(name, "1234.5", #""previousClose":1200"#) }
        let client = try Client(sandbox, columns: columns, conf: "set -g status-right '%H:%M'")
        var seen: Set<String> = []
        let sawAll =
            eventually(within: 60) {
                let status = client.status
                #expect(status.contains(/0:editor.*1:server.*2:logs.*\d\d:\d\d$/))
                seen.formUnion(names.filter { status.contains($0 + " ") })
                return seen.count == names.count
            }
        #expect(sawAll)
    }

    @Test func aKeyOpensBrowseInAPopup() throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 80, conf: "")
        try client.terminal.expect("$100.00")
        try client.terminal.press("C-b", "T")
        try client.terminal.expect("q quit")
        try client.terminal.press("Enter")
        try client.terminal.expect("No shares held")
        try client.terminal.press("q")
        try client.terminal.expect("No shares held", absent: true)
    }

    private static var hasClickRanges: Bool {
        (try? Sandbox().shell("tmux -V").output.contains(/tmux 3\.[0-3][a-z]?\n/)) == false
    }

    @Test(.enabled(if: hasClickRanges, "needs tmux 3.4"))
    func aClickOpensTheTickerAndStillSelectsWindows() throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: "set -g mouse on")
        func click(_ word: String) throws {
            try client.terminal.expect(word)
            let column = client.status.split(separator: word)[0].count + 2
            try client.terminal.tmux("send-keys", "-l", "\u{1B}[<0;\(column);30M\u{1B}[<0;\(column);30m")
        }
        try click("editor")
        try client.terminal.expect("editor*")
        // Any sooner would be a double click.
        Thread.sleep(forTimeInterval: 0.6)
        try click("AAPL")
        try client.terminal.expect("No shares held")
    }

    @Test func withoutTicklineTheLineDoesNoHarm() throws {
        let sandbox = try Sandbox()
        try sandbox.shell("rm .local/bin/tickline")
        let client = try Client(sandbox, columns: 80, conf: "set -g status-right 'clock'")
        #expect(client.terminal.text.words.joined(by: " ").trimmed == "[main] 0:editor 1:server- 2:logs* clock")
    }
}
