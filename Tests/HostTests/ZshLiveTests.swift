import Formats
import Testing

@testable import Support

/// The zsh prompt that `TICKLINE_LIVE=1` repaints, among the options and plug-ins that people have.
@Suite(.bounded, .slow, .needs("tmux", "zsh"))
struct ZshLiveTests: ShellSuite {
    @Test(arguments: [true, false], ["0", "1"])
    func aViModeIndicatorErasesNoOutput(isFirst: Bool, live: String) throws {
        let indicator = """
            mode() { RPS1=$KEYMAP; zle reset-prompt }
            autoload add-zle-hook-widget; add-zle-hook-widget keymap-select mode
            """
        let terminal = try start(
            "zsh", in: try Sandbox.withTicker(),
            before: #"PS1=$'top\nready> '; bindkey -v; KEYTIMEOUT=1; "# + (isFirst ? indicator : ""),
            after: "TICKLINE_LIVE=\(live)\n" + (isFirst ? "" : indicator))
        try terminal.press("seq 5", "Enter")
        try terminal.expect("5\ntop\nready>")
        try terminal.press("Escape")
        try terminal.expect("vicmd")
        try terminal.press("i", "typed")
        try terminal.expect("ready> typed")
        #expect(terminal.text.contains("1\n2\n3\n4\n5\ntop\n"), "\(terminal.text)")
    }

    @Test(arguments: unusualZshOptions)
    func optionsChangeNothing(options: String) throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try startLive(in: sandbox, before: "TICKLINE_FLAGS='--symbols AAPL'; setopt " + options)
        try terminal.press("false", "Enter")
        try terminal.expect("ready> false\nready>")
        try sandbox.feed("AAPL", "7")
        try terminal.expect("$7.00")
        #expect(terminal.rows.flatMap(\.words) == ["ready>", "false", "ready>", "AAPL", "$7.00"])
    }

    @Test(arguments: ["setopt no_prompt_percent", "TERM=dumb"], ["0", "1"])
    func withoutColoursTheTextIsPlain(before: String, live: String) throws {
        let sandbox = try Sandbox.withTicker()
        sandbox.variables["TICKLINE_LIVE"] = live
        try sandbox.feed("AAPL", "101", #""previousClose":100"#)
        let terminal = try start("zsh", in: sandbox, before: before + "; PS1='${TICKLINE} ready> '")
        #expect(terminal.text.trimmed == "AAPL $101.00 ▲1.00% ready>")
        #expect(!terminal.styled.contains("^[[32m"))
    }

    /// The widget does as fzf's does when there is no `**` to expand.
    @Test(arguments: [
        ("autoload compinit; compinit -uD; zstyle ':completion:*' menu select; setopt menu_complete", "Tab"),
        ("autoload compinit; compinit -uD", "C-t"), ("", "Tab"),
    ])
    func aListStaysWhicheverWidgetOpenedIt(system: String, key: String) throws {
        let sandbox = try Sandbox.withTicker()
        let widget = "pick() { zle expand-or-complete }; zle -N pick; bindkey '^I' pick '^T' pick"
        let terminal = try startLive(in: sandbox, before: "touch aa1 aa2 aa3; bindkey -e\n\(system)\n\(widget)")
        try terminal.press("ls aa", key)
        try terminal.expect("aa1  aa2  aa3")
        try sandbox.feed("AAPL", "7")
        #expect(steadily(for: 1) { terminal.text.contains("aa1  aa2  aa3") })
        try terminal.press("C-u", "typed")
        try terminal.expect("typed")
        try sandbox.feed("AAPL", "8")
        try terminal.expect("$8.00")
    }

    @Test func anInterruptedLineKeepsNoPrices() throws {
        let before = "status() { PS1=\"$? ready> \" }; precmd_functions=(status)"
        let terminal = try startLive(in: try Sandbox.withTicker(), before: before)
        try terminal.press("typed")
        try terminal.expect("typed")
        try terminal.press("C-c")
        try terminal.expect("ready> typed\n130 ready>")
        try terminal.expect("$100.00")
    }

    @Test(arguments: ["on", "off"])
    func commandsSeeTheUsersOwnTransientOption(value: String) throws {
        let terminal = try startLive(in: try Sandbox.withTicker(), before: "options[transient_rprompt]=" + value)
        try terminal.press("echo it is $options[transient_rprompt]", "Enter")
        try terminal.expect("it is " + value)
    }

    @Test func aResizeRefitsAWaitingPrompt() throws {
        let sandbox = try Sandbox(favorites: "AAA BBB CCC", settings: #"{"rotateSeconds":0}"#)
        for name in ["AAA", "BBB", "CCC"] { try sandbox.feed(name, "100") }
        let terminal = try startLive(in: sandbox, columns: 120)
        try terminal.expect("CCC")
        try terminal.tmux("resize-window", "-x", "72")
        #expect(eventually { terminal.text.trimmed.hasSuffix("AAA 100.00  »2") }, "\(terminal.text)")
        try terminal.tmux("resize-window", "-x", "130")
        try terminal.expect("CCC")
        try sandbox.feed("CCC", "7")
        try terminal.expect("CCC $7.00")
        try terminal.press("cat", "Enter")
        #expect(sandbox.hasNoTickline)
    }

    @Test(arguments: ["trap 'touch resized' WINCH", "TRAPWINCH() { touch resized }"])
    func theUsersOwnResizeTrapStays(before: String) throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try startLive(in: sandbox, before: before)
        try terminal.press("echo $((6 * 7))", "Enter")
        try terminal.expect("42\nready>")
        try sandbox.shell("rm -f resized")
        try terminal.tmux("resize-window", "-x", "60")
        #expect(eventually { sandbox.files.contains("resized") })
    }

    @Test func commandsRunWithNoTrapOfOurs() throws {
        let terminal = try startLive(in: try Sandbox.withTicker())
        try terminal.press("trap; echo end", "Enter")
        try terminal.expect("echo end\nend\n")
    }

    private static let plugins = ["zsh-autosuggestions", "zsh-syntax-highlighting"].map { "/usr/share/\($0)/\($0).zsh" }
    private static let hasPlugins = plugins.allSatisfy { !read($0).isEmpty } || mustHaveEverything

    @Test(.enabled(if: hasPlugins, "needs Debian's zsh plug-ins"))
    func aSuggestionAndItsColoursOutliveARepaint() throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try startLive(
            in: sandbox, before: "bindkey -e; source " + Self.plugins[0], after: "source " + Self.plugins[1])
        try terminal.press("echo $((6 * 7))", "Enter")
        try terminal.expect("42\nready>")
        try terminal.press("echo")
        try terminal.expect("42\nready> echo $((6 * 7))")
        try sandbox.feed("AAPL", "7")
        try terminal.expect("$7.00")
        #expect(terminal.rows[2].hasPrefix("ready> echo $((6 * 7))"))
        #expect(terminal.styled.ranges(of: "^[[32mecho").count == 2)
        try terminal.press("C-e", "Enter")
        try terminal.expect("42\nready> echo $((6 * 7))\n42\n")
    }

    /// Which number the plug-in remembers depends on what else is open, so it is handed the one that we take next.
    @Test(.enabled(if: hasPlugins, "needs Debian's zsh plug-ins"))
    func suggestionsLeaveANewStreamOpen() throws {
        let sandbox = try Sandbox.withTicker()
        let before = """
            source \(Self.plugins[0])
            zle-line-finish() { _ZSH_AUTOSUGGEST_ASYNC_FD=$_tickline_fd }; zle -N zle-line-finish
            """
        let terminal = try startLive(in: sandbox, before: before)
        try terminal.press("echo $((6 * 7))", "Enter")
        try terminal.expect("42\nready>")
        try terminal.press("e")
        try terminal.expect("42\nready> echo $((6 * 7))")
        try sandbox.feed("AAPL", "7")
        try terminal.expect("$7.00")
    }

    @Test func anAlertReachesAWaitingPrompt() throws {
        let sandbox = try Sandbox.withAlert()
        let terminal = try startLive(in: sandbox)
        try terminal.expect("AAPL $100.00")
        try sandbox.feed("MSFT", "51")
        try terminal.expect("⚑ MSFT $51.00  AAPL $100.00")
    }
}
