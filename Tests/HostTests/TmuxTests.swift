import Formats
import Foundation
import Posix
import Testing

@testable import Support

@Suite(.bounded, .slow, .needs("tmux"))
struct TmuxTests {
    /// A tmux with three windows and the README's line twice, attached inside another.
    final class Client {
        let terminal: Terminal
        private let sandbox: Sandbox

        init(_ sandbox: Sandbox, columns: Int, conf: String, locale: String = utf8Locale) throws {
            self.sandbox = sandbox
            try sandbox.write(conf + setupLine(for: "tmux") + setupLine(for: "tmux"), to: "tmux.conf")
            let windows = "new-session -s main -n editor cat \\; neww -n server cat \\; neww -n logs cat"
            terminal = try Terminal(
                sandbox, columns: columns, rows: 30, running: "LANG=\(locale) tmux -S inner -f tmux.conf " + windows)
            try terminal.expect("logs")
        }

        deinit { _ = try? sandbox.shell("tmux -S inner kill-server") }

        var status: String { terminal.rows.last ?? "" }

        /// Every binding as `TABLE KEY COMMAND`. Asked for a single key, tmux 3.7 would print nothing.
        func bindings() throws -> [String] {
            try sandbox.shell("tmux -S inner list-keys").output.split(separator: "\n").map {
                String($0).words.drop { $0 != "-T" }.dropFirst().joined(separator: " ")
            }
        }
    }

    /// The lines that put `text` in a second status row.
    private static func row(_ text: String) -> String { "set -g status 2\nset -g status-format[1] '\(text)'\n" }

    /// The first block of the README that has `words` in it.
    private func recipe(with words: String) throws -> String {
        let blocks = read(repository + "/integrations/tmux/README.md").split(separator: "```")
        let block = try #require(blocks.first { $0.hasPrefix("tmux\n") && $0.contains(words) })
        return String(block.drop { $0 != "\n" })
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
        #expect(client.status.hasPrefix(" #S") == !conf.isEmpty)
    }

    @Test(arguments: [
        ("", true), ("set -g status-left '#[bg=blue] #S #[default]'", true), ("set -g status-style bg=colour2", true),
        ("set -g status-right '#[bg=red]P#[default] #{tickline} #[bg=red]x'", true), ("set -g status-bg white", false),
        ("set -g status-right '#[bg=themegreen]#{tickline}'", true), ("set -g status-style bg=colour234", false),
        ("set -g status-right-style bg=black", false),
        ("set -g status-right '#[bg=red,bold]#{tickline}'", false),
        (row("#{tickline}"), true), (row("#[bg=black]#{tickline}"), false), (row("#{tickline}#[bg=black]"), true),
        (row("#[bg=red]P#[norange default]#{tickline}"), true), (row("#[bg=red]P#[bg=default]#{tickline}"), true),
        (row("#{tickline}") + "set -g status-right-style bg=black; set -g status-right '#[bg=black]x'", true),
        (row("#{tickline}") + "set -g status-style bg=black; set -g status-right-style bg=green", false),
        (row("#[bg=green]#{tickline}") + "set -g status-style bg=black", true),
    ])
    func onlyAGreenBackgroundIsCovered(conf: String, isCovered: Bool) throws {
        let client = try Client(try Sandbox.withTicker(), columns: 120, conf: conf)
        try client.terminal.expect("AAPL $100.00")
        #expect(client.terminal.styled.contains("^[[48;5;235m") == isCovered)
    }

    /// The first lines stand in for the themes, with the options and the right side that each would have set.
    @Test(arguments: [("@catppuccin", "48;2;49;50;68"), ("@segment", "48;2;40;42;54")])
    func aThemesRecipeMakesASegment(option: String, ground: String) throws {
        let theme = """
            set -as terminal-features ',*:RGB'
            set -g status-right 'theirs'
            set -g @catppuccin_status_session 'theirs'
            set -g @thm_mauve '#cba6f7'; set -g @thm_crust '#11111b'; set -g @thm_fg '#cdd6f4'; set -g @thm_surface_0 '#313244'
            """
        let client = try Client(try Sandbox.withTicker(), columns: 120, conf: theme + recipe(with: option))
        try client.terminal.expect("$  AAPL $100.00 theirs")
        try client.terminal.expect("^[[\(ground)m AAPL")
    }

    @Test func placingTheTickersLaterTakesThemFromTheRight() throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: "set -g status-right 'right'")
        try client.terminal.expect("AAPL $100.00  right")
        try sandbox.write("set -g status-left '#{tickline} '" + setupLine(for: "tmux"), to: "tmux.conf")
        try sandbox.shell("tmux -S inner source-file tmux.conf")
        #expect(eventually { client.status.contains(/^ AAPL \$100.00  0:editor[^$]*right$/) })
    }

    private func eightFavorites() throws -> (sandbox: Sandbox, labels: [String]) {
        let prices = [
            "AAPL": 336, "MSFT": 499, "NVDA": 187, "GOOGL": 318, "AMZN": 254, "TSLA": 382, "^GSPC": 6_910,
            "BTC-USD": 83_074,
        ]
        let sandbox = try Sandbox(
            favorites: "AAPL MSFT NVDA GOOGL AMZN TSLA ^GSPC BTC-USD", settings: #"{"rotateSeconds":0}"#)
        for (name, price) in prices {
            // An ordinary day: only one move is large enough for the brief format to give its size.
            let close = name == "NVDA" ? price - 5 : price - 1
            try sandbox.feed(name, "\(price).64", #""previousClose":\#(close)"#)
        }
        return (sandbox, prices.keys.map { ["^GSPC": "S&P 500", "BTC-USD": "BTC"][$0] ?? $0 })
    }

    @Test(arguments: [
        (80, "'%H:%M'", 8), (120, "'%H:%M'", 3), (200, "'%H:%M'", 1), (120, nil, 8),
        (120, "'#(echo a job of mine) %H:%M'", 3),
    ])
    func eightFavoritesUseTheRoomBesideThreeWindowsAndAClock(columns: Int, right: String?, mostPages: Int) throws {
        let (sandbox, labels) = try eightFavorites()
        let client = try Client(sandbox, columns: columns, conf: right.map { "set -g status-right " + $0 } ?? "")
        var unseen = Set(labels)
        for _ in 0..<mostPages where !unseen.isEmpty {
            var status = ""
            try #require(
                eventually {
                    status = client.status
                    return unseen.contains { status.contains($0 + " ") }
                })
            #expect(status.contains(/^\[main\] 0:editor  1:server- 2:logs\* .*\d\d:\d\d/))
            unseen = unseen.filter { !status.contains($0 + " ") }
            try sandbox.run("next")
        }
        #expect(unseen == [])
    }

    @Test func theRecipeForARowShowsTheTickersOnlyThere() throws {
        let sandbox = try eightFavorites().sandbox
        let client = try Client(sandbox, columns: 140, conf: try recipe(with: "status-format"))
        #expect(eventually { client.status.contains(/AAPL.*BTC/) }, "\(client.status)")
        #expect(client.terminal.rows.dropLast().last?.hasPrefix("[main] 0:editor") == true)
        #expect(try !sandbox.shell("tmux -S inner show -g status-right").output.contains("tickline"))
    }

    @Test(arguments: [
        ("#{tickline}", 100), ("#[align=centre]#{tickline}", 100), ("#[bold]#S #{tickline}", 95),
        ("#{tickline}#[align=right]#(echo job)", 86),
    ])
    func aRowGivesTheWidthThatItsOtherTextLeaves(text: String, width: Int) throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 100, conf: Self.row(text))
        #expect(eventually { sandbox.processes.contains { $0.contains("--width \(width)") } })
        try client.terminal.expect("AAPL $100.00")
    }

    @Test(arguments: 0..<5)
    func placingTheTickersLaterInAnyRowTakesThemFromTheRight(row: Int) throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: "set -g status-right 'right'")
        try client.terminal.expect("AAPL $100.00  right")
        let conf = "set -g status 5; set -g status-format[\(row)] 'row #{tickline}'"
        try sandbox.write(conf + setupLine(for: "tmux"), to: "tmux.conf")
        try sandbox.shell("tmux -S inner source-file tmux.conf")
        try client.terminal.expect("row  AAPL $100.00")
        #expect(try sandbox.shell("tmux -S inner show -gv status-right").output == "right\n")
    }

    @Test func theFlagsReachARow() throws {
        let conf = Self.row("#{tickline}") + "set -g @tickline-flags '--format \"<{price}>\"'"
        let client = try Client(try Sandbox.withTicker(), columns: 120, conf: conf)
        try client.terminal.expect("100.00>")
    }

    @Test func theTickersGiveWayToANewWindow() throws {
        let sandbox = try eightFavorites().sandbox
        let client = try Client(sandbox, columns: 175, conf: "set -g status-right ''")
        try client.terminal.expect("BTC")
        try sandbox.shell("tmux -S inner new-window -n a-window-with-a-very-long-name cat")
        #expect(eventually { client.status.contains(/0:editor.*3:a-window-with-a-very-long-name\* +AAPL/) })
    }

    /// From 3.8 tmux has a binding of its own on T.
    static var defaultKey: String {
        (try? Sandbox().shell("tmux -V").output.contains(/tmux 3\.[0-7][a-z]?\n/)) == true ? "T" : "Q"
    }

    @Test(arguments: [("", defaultKey), ("unbind T", "T"), ("bind T clock-mode", "Q")])
    func aKeyOpensBrowseInAPopup(conf: String, key: String) throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 80, conf: conf)
        try client.terminal.expect("$100.00")
        try client.terminal.press("C-b", key)
        try client.terminal.expect("q quit")
        try client.terminal.press("Enter")
        try client.terminal.expect("No shares held")
        try client.terminal.press("q")
        try client.terminal.expect("No shares held", absent: true)
    }

    @Test func aClientWithoutUTF8HasASCIIInThePopupToo() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.feed("AAPL", "99", #""previousClose":100"#)
        let client = try Client(sandbox, columns: 120, conf: "set -g @tickline-key c", locale: "C")
        try client.terminal.expect("AAPL $99.00 -1.00%")
        try client.terminal.press("C-b", "c")
        try client.terminal.expect("q quit")
        #expect(client.terminal.rows.dropLast().contains { $0.contains("-1.00%") }, "\(client.terminal.text)")
        #expect(!client.terminal.text.contains("_1.00%"))
    }

    @Test(arguments: [
        ("bind T clock-mode", "prefix T"), ("bind -n MouseDown1Status clock-mode", "root MouseDown1Status"),
        ("unbind -a; bind T clock-mode", "prefix T"), ("bind -n WheelUpStatus clock-mode", "root WheelUpStatus"),
    ])
    func theUsersOwnBindingStays(conf: String, key: String) throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: conf)
        try client.terminal.expect("$100.00")
        #expect(try client.bindings().contains(key + " clock-mode"))
    }

    @Test(arguments: [
        ("unbind T", ["T"]), ("bind T clock-mode", ["Q"]), ("bind -r T clock-mode", ["Q"]),
        ("unbind T; bind Q clock-mode", ["T"]), ("bind T clock-mode; bind Q clock-mode", []),
        ("unbind T; bind y bind -T prefix T clock-mode", ["T"]), ("set -g @tickline-key F9", ["F9"]),
    ])
    func sourcingTwiceBindsOneFreeKeyAtMost(conf: String, keys: [String]) throws {
        let client = try Client(try Sandbox.withTicker(), columns: 120, conf: conf)
        try client.terminal.expect("$100.00")
        let ours = try client.bindings().filter { $0.hasPrefix("prefix ") && $0.contains("@tickline-popup") }
        #expect(ours.map { $0.words[1] } == keys)
    }

    @Test func aKeyThatTheUserNamesIsBound() throws {
        let client = try Client(try Sandbox.withTicker(), columns: 120, conf: "set -g @tickline-key c")
        try client.terminal.expect("$100.00")
        try client.terminal.press("C-b", "c")
        try client.terminal.expect("q quit")
    }

    private static var hasClickRanges: Bool {
        (try? Sandbox().shell("tmux -V").output.contains(/tmux 3\.[0-3][a-z]?\n/)) == false
    }

    @Test(.enabled(if: hasClickRanges, "needs tmux 3.4"), arguments: ["", row("#{tickline}")])
    func aClickOpensTheTickerAndStillSelectsWindows(conf: String) throws {
        let sandbox = try Sandbox.withTicker()
        let client = try Client(sandbox, columns: 120, conf: conf + "set -g mouse on")
        func click(_ word: String) throws {
            try client.terminal.expect(word)
            let rows = client.terminal.rows
            let index = try #require(rows.lastIndex { $0.contains(word) })
            let column = (" " + rows[index]).split(separator: word)[0].count + 1
            let place = "\(column);\(index + 1)"
            try client.terminal.tmux("send-keys", "-l", "\u{1B}[<0;\(place)M\u{1B}[<0;\(place)m")
        }
        try click("editor")
        try client.terminal.expect("editor*")
        // Any sooner would be a double click.
        Thread.sleep(forTimeInterval: 0.6)
        try click("AAPL")
        try client.terminal.expect("No shares held")
    }

    @Test(.enabled(if: hasClickRanges, "needs tmux 3.4"), arguments: ["", row("#{tickline}")])
    func theWheelTurnsThePageOverTheTickersAndTheWindowElsewhere(conf: String) throws {
        let sandbox = try eightFavorites().sandbox
        let client = try Client(sandbox, columns: 80, conf: conf + "set -g mouse on; set -g status-right '%H:%M'")
        func turn(down: Bool, over word: String, offset: Int = 0) throws {
            let rows = client.terminal.rows
            let index = try #require(rows.lastIndex { $0.contains(word) })
            let column = (" " + rows[index]).split(separator: word)[0].count + 1 + offset
            try client.terminal.tmux("send-keys", "-l", "\u{1B}[<\(down ? 65 : 64);\(column);\(index + 1)M")
        }
        try client.terminal.expect("AAPL")
        try turn(down: true, over: "AAPL")
        try client.terminal.expect("AAPL", absent: true)
        // Over the gap before the count.
        try turn(down: false, over: "»", offset: -2)
        try client.terminal.expect("AAPL")
        #expect(client.terminal.text.contains("logs*"))
        try turn(down: false, over: "editor")
        try client.terminal.expect("server*")
    }

    @Test func withoutTicklineTheLineDoesNoHarm() throws {
        let sandbox = try Sandbox()
        try sandbox.shell("rm .local/bin/tickline")
        let client = try Client(sandbox, columns: 80, conf: "set -g status-right 'clock'")
        #expect(client.terminal.text.words.joined(by: " ").trimmed == "[main] 0:editor 1:server- 2:logs* clock")
    }

    @Test func anAlertComesFirstAndGoesWhenSeen() throws {
        let sandbox = try Sandbox.withAlert()
        let client = try Client(sandbox, columns: 120, conf: "")
        try client.terminal.expect("AAPL $100.00")
        try sandbox.feed("MSFT", "51")
        try client.terminal.expect("⚑ MSFT $51.00  AAPL $100.00")
        try sandbox.run("alert", "seen")
        try client.terminal.expect("MSFT", absent: true)
    }
}
