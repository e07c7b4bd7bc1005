import Formats
import Posix
import Testing

@testable import Support

/// The snippet among the options, themes and plug-ins that people have.
@Suite(.bounded, .needs("tmux", "zsh"))
struct ZshTests: ShellSuite {
    private func startLive(
        in sandbox: Sandbox, columns: Int = 90, before: String = "", after: String = ""
    ) throws -> Terminal {
        try start("zsh", in: sandbox, columns: columns, before: "TICKLINE_LIVE=1\n" + before, after: after)
    }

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

    private static let unusualOptions = [
        "sh_glob", "ksh_arrays", "err_return", "warn_nested_var warn_create_global",
        "sh_word_split glob_subst rc_expand_param no_clobber no_unset",
    ]

    @Test(arguments: unusualOptions)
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
        #expect(eventually { terminal.text.trimmed.hasSuffix("BBB $100.00") }, "\(terminal.text)")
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

    /// As much of powerlevel10k as a segment sees: it builds the right prompt from a list, in black by default.
    private static let powerlevel10k = #"""
        POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(clock)
        prompt_clock() { p10k segment -f default -t noon }
        p10k() {
            [[ $1 == segment ]] || return 0
            shift
            local -A given=(-f black)
            zparseopts -K -A given b: f: c: e t:
            RPROMPT+=" %F{$given[-f]}$given[-t]%f"
        }
        _p9k_precmd() {
            setopt prompt_subst
            RPROMPT=''
            for name in $POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS; do prompt_$name; done
        }
        """#

    @Test func thePowerlevel10kSegmentIsReadable() throws {
        let sandbox = try Sandbox.withTicker()
        let listing = "POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS+=(tickline); precmd_functions+=(_p9k_precmd)"
        let segment = #"eval "$(~/.local/bin/tickline init powerlevel10k)""#
        try sandbox.write([Self.powerlevel10k, listing, segment].joined(by: "\n"), to: ".zshrc")
        let terminal = try Terminal(sandbox, running: "exec zsh -d")
        try terminal.expect("noon AAPL $100.00")
        #expect(!terminal.styled.contains("^[[30m"))
    }

    @Test(arguments: [("clock", "AAPL $7.00 noon"), ("clock tickline", "noon AAPL $7.00")])
    func underPowerlevel10kTheTickersAreALiveSegment(elements: String, shown: String) throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try startLive(
            in: sandbox, before: Self.powerlevel10k + "\nPOWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(\(elements))",
            after: "precmd_functions+=(_p9k_precmd)")
        try terminal.expect("$100.00")
        try sandbox.feed("AAPL", "7")
        try terminal.expect(shown)
        #expect(terminal.text.ranges(of: "AAPL").count == 1)
        #expect(!terminal.styled.contains("^[[30m"))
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

/// The usual prompt, which keeps still.
extension ZshTests {
    /// Shows how many times zsh has drawn a prompt.
    private static let countingPrompt = "setopt prompt_subst; drawn=0; PS1='$((++drawn)) ready> '"

    @Test(arguments: ["0", "1"])
    func onlyALivePromptFlagsItsWindow(live: String) throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try start("zsh", in: sandbox, before: "TICKLINE_LIVE=" + live)
        try terminal.press("typed")
        try terminal.expect("typed")
        try terminal.tmux("new-window", "cat")
        try terminal.tmux("set", "-g", "monitor-activity", "on")
        // tmux may count the output from before the option was set.
        try terminal.tmux("kill-session", "-C")
        try sandbox.feed("AAPL", "7")
        func isFlagged() throws -> Bool {
            try terminal.tmux("display-message", "-p", "-t", ":0", "#{window_activity_flag}").trimmed == "1"
        }
        if live == "1" {
            #expect(try eventually(isFlagged))
        } else {
            #expect(sandbox.hasNoTickline && sandbox.hasNoWaitingDrawing)
            #expect(try steadily(for: 1) { try !isFlagged() })
        }
    }

    @Test func eachPromptIsDrawnOnceAndStaysAsItWas() throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try start("zsh", in: sandbox, before: Self.countingPrompt)
        try sandbox.feed("AAPL", "7")
        try terminal.press("Enter")
        try terminal.expect("$7.00")
        #expect(terminal.rows.flatMap(\.words) == ["1", "ready>", "AAPL", "$100.00", "2", "ready>", "AAPL", "$7.00"])
    }

    @Test func aWaitingPromptHasNoTrapNoChangedOptionAndNothingWatched() throws {
        let sandbox = try Sandbox.withTicker()
        let before = """
            state() { { setopt; trap; zle -F } >$1 }
            # This hook runs before tickline's, and after zsh has set the options of an interactive shell.
            precmd() { [[ -e before ]] || state before }
            look() { state waiting; LBUFFER=looked }; zle -N look; bindkey '^T' look
            """
        let terminal = try start("zsh", in: sandbox, before: before)
        try terminal.press("C-t")
        try terminal.expect("looked")
        #expect(sandbox["before"].contains("interactive"))
        #expect(sandbox["waiting"] == sandbox["before"])
    }

    @Test(arguments: unusualOptions)
    func optionsChangeNothingInAStillPrompt(options: String) throws {
        let sandbox = try Sandbox.withLatePrice()
        let terminal = try start("zsh", in: sandbox, before: "setopt " + options)
        try sandbox.releaseLatePrice()
        try terminal.expect("$7.00")
        try terminal.press("false", "Enter")
        let shown = ["ready>", "false", "AAPL", "$7.00", "ready>", "AAPL", "$7.00"]
        #expect(eventually { terminal.rows.flatMap(\.words) == shown }, "\(terminal.text)")
    }

    @Test(arguments: [
        "RPS1=mine", "setopt prompt_subst; RPROMPT='$(echo mine)'",
        "zle-line-init() { RPS1=mine; zle reset-prompt }; zle -N zle-line-init",
    ])
    func aStillPromptKeepsTheUsersRightPrompt(before: String) throws {
        let terminal = try start("zsh", in: try Sandbox.withTicker(label: "$(echo run)"), before: before)
        try terminal.press("Enter")
        let shown = "ready> $(echo run) $100.00 mine".words
        #expect(eventually { terminal.rows.flatMap(\.words) == shown + shown }, "\(terminal.text)")
    }

    @Test func aCommandThatAddsToTheRightPromptKeepsNoPricesInIt() throws {
        let terminal = try start("zsh", in: try Sandbox.withTicker(), before: "RPROMPT=mine")
        try terminal.press(#"RPROMPT="new $RPROMPT""#, "Enter")
        #expect(eventually { terminal.rows[1].words == "ready> AAPL $100.00 new mine".words }, "\(terminal.text)")
    }

    @Test(arguments: [false, true])
    func aPendingOrStalePriceIsRepaintedOnce(isStale: Bool) throws {
        let mayAnswer = Guarded(false)
        let server = try Server { request in
            eventually { mayAnswer.value } ? Market(["AAPL": "107"]).reply(to: request) : .hang
        }
        let sandbox = try Sandbox(server, favorites: "AAPL")
        if isStale { try sandbox.feed("AAPL", "100", #""state":"stale","time":\#(Int(realNow) - 600)"#) }
        let terminal = try start("zsh", in: sandbox, before: Self.countingPrompt)
        mayAnswer.update { $0 = true }
        try terminal.expect("AAPL $107.00")
        #expect(sandbox.hasNoWaitingDrawing)
        #expect(terminal.rows[0].hasPrefix("2 ready>"))
    }

    @Test func aPriceThatDoesNotComeLeavesThePromptAlone() throws {
        let sandbox = try Sandbox(Server { _ in .hang }, favorites: "AAPL")
        let terminal = try start("zsh", in: sandbox, before: Self.countingPrompt)
        #expect(sandbox.hasNoWaitingDrawing)
        try sandbox.feed("AAPL", "7")
        #expect(
            steadily(for: 1) { terminal.rows.flatMap(\.words) == ["1", "ready>", "AAPL", "…"] }, "\(terminal.text)")
    }

    @Test(arguments: [(true, "AAPL"), (false, "@fed")])
    func nothingWaitsForAPriceThatCannotBeFetched(isOffline: Bool, symbol: String) throws {
        let sandbox = try Sandbox(isOffline ? nil : Server { _ in .hang }, favorites: symbol)
        #expect(try sandbox.run("__prompt", "--for", "plain").output.hasSuffix(" …\u{4}\n"))
    }

    @Test func theOneRepaintSparesAListAndWhatWasTyped() throws {
        let sandbox = try Sandbox.withLatePrice()
        let before = "touch aa1 aa2 aa3; autoload compinit; compinit -uD; zstyle ':completion:*' menu select"
        let terminal = try start("zsh", in: sandbox, before: before)
        try terminal.press("ls aa", "Tab", "Tab")
        try terminal.expect("ls aa1")
        try sandbox.releaseLatePrice()
        #expect(sandbox.hasNoWaitingDrawing)
        #expect(steadily(for: 1) { terminal.text.contains("aa1  aa2  aa3") && terminal.text.contains("ls aa1") })
    }

    @Test(arguments: ["zsh", "powerlevel10k"])
    func aPowerlevel10kSegmentGetsItsLatePrice(setup: String) throws {
        let sandbox = try Sandbox.withLatePrice()
        let terminal = try startPowerlevel10k(in: sandbox, setup: setup)
        try terminal.expect("noon AAPL pending")
        try sandbox.releaseLatePrice()
        try terminal.expect("noon AAPL $7.00")
        #expect(sandbox.hasNoWaitingDrawing)
    }

    @Test func thePowerlevel10kSetUpShowsNothingUntilItIsListed() throws {
        let terminal = try startPowerlevel10k(
            in: try Sandbox.withTicker(), setup: "powerlevel10k", settings: "POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS=(clock)"
        )
        try terminal.press("typed")
        try terminal.expect("typed")
        #expect(terminal.rows.flatMap(\.words) == ["ready>", "typed", "noon"])
    }

    /// The settings of rainbow, of classic, and of lean and pure; then a user's own; then a terminal of eight colours.
    @Test(arguments: [
        ("", "38;5;254", "38;5;114", "38;5;210"),
        ("POWERLEVEL9K_BACKGROUND=238", "38;5;254", "38;5;114", "38;5;210"),
        ("POWERLEVEL9K_BACKGROUND=", "39", "32", "31"),
        ("POWERLEVEL9K_BACKGROUND=238 POWERLEVEL9K_TICKLINE_BACKGROUND=255", "39", "32", "31"),
        ("POWERLEVEL9K_TICKLINE_FOREGROUND=220", "38;5;220", "38;5;114", "38;5;210"),
        ("TERM=xterm", "37", "38;5;114", "38;5;210"),
        ("TERM=xterm POWERLEVEL9K_BACKGROUND=238", "39", "32", "31"),
    ])
    func aSegmentsColoursSuitItsBackground(settings: String, text: String, up: String, down: String) throws {
        let sandbox = try Sandbox.withTicker(settings: #""highlightSeconds":600,"#)
        try sandbox.feed("AAPL", "100.25", #""previousClose":125"#)
        let terminal = try startPowerlevel10k(in: sandbox, setup: "zsh", settings: settings)
        let label = text == "39" ? "noon AAPL" : "^[[\(text)mAAPL"
        try terminal.expect("\(label) $100^[[\(up)m.25^[[\(text)m ^[[\(down)m▼")
    }

    private func startPowerlevel10k(in sandbox: Sandbox, setup: String, settings: String = "") throws -> Terminal {
        let listing = "POWERLEVEL9K_RIGHT_PROMPT_ELEMENTS+=(tickline); precmd_functions+=(_p9k_precmd)"
        let lines = ["PS1='ready> '", Self.powerlevel10k, listing, settings, setupLine(for: setup)]
        try sandbox.write(lines.joined(by: "\n"), to: ".zshrc")
        let terminal = try Terminal(sandbox, running: "exec zsh -d")
        try terminal.expect("ready>")
        return terminal
    }
}

extension Sandbox {
    /// A home whose prompts get a second line when the test says so, however long that takes.
    fileprivate static func withLatePrice() throws -> Sandbox {
        let sandbox = try Sandbox()
        try sandbox.shell("rm .local/bin/tickline")
        _ = try sandbox.script(
            ".local/bin/tickline",
            #"""
            [ "$1" = __prompt ] || exec '\#(executable)' "$@"
            echo 'AAPL pending'
            while [ -d runs ] && [ ! -e released ]; do sleep 0.1; done
            printf 'AAPL $7.00\004\n'
            """#)
        return sandbox
    }

    fileprivate func releaseLatePrice() throws { try write("", to: "released") }

    fileprivate var hasNoWaitingDrawing: Bool { eventually { !processes.contains { $0.contains("__prompt") } } }
}
