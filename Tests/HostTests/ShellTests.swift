import Formats
import Testing

@testable import Support

@Suite(.bounded, .slow, .needs("tmux", "bash", "zsh", "fish"))
struct ShellTests: ShellSuite {
    @Test(arguments: ["bash", "zsh", "fish"])
    func aLabelStaysTextAndTheStatusIsKept(shell: String) throws {
        let sandbox = try Sandbox.withTicker(label: awkwardLabel, settings: #""highlightSeconds":600,"#)
        try sandbox.feed("AAPL", "100.25", #""previousClose":100"#)
        let before = ["zsh": "setopt prompt_bang nounset", "bash": "set -u"][shell] ?? ""
        let terminal = try start(shell, in: sandbox, columns: 250, before: before)
        try terminal.expect(awkwardLabel + " $100^[[32m.25^[[39m ^[[32m▲0.25%")
        #expect(terminal.text.ranges(of: "$100.25").count == 1)
        try terminal.press("sh -c 'exit 7'", "Enter", shell == "fish" ? "echo was $status" : "echo was $?", "Enter")
        try terminal.expect("was 7")
    }

    @Test func otherHooksInBashAreUnharmed() throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try start("bash", in: sandbox, before: #"PROMPT_COMMAND='echo "saw ${PIPESTATUS[*]}";'"#)
        try terminal.press("false | true", "Enter")
        try terminal.expect("saw 1 0")
    }

    @Test(arguments: ["set -e; trap 'echo trapped' ERR", "export PROMPT_COMMAND=true"])
    func bashSetUpsThatAHookCanUpset(before: String) throws { try expectBashToCarryOn(after: before) }

    /// An older bash runs only the first of a list of hooks.
    @Test(.needs("bash 5.1", shownBy: "bash -c '((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501))'"))
    func bashWithAListOfHooks() throws {
        try expectBashToCarryOn(after: "theme() { PS1='ready> '; }; PROMPT_COMMAND=(true theme)")
    }

    private func expectBashToCarryOn(after before: String) throws {
        let sandbox = try Sandbox.withTicker()
        let terminal = try start("bash", in: sandbox, before: before)
        try terminal.press("false && true", "Enter", "echo exit | bash --norc -i; echo was $?", "Enter")
        try terminal.expect("was 0\nAAPL $100.00 ready>")
        #expect(!terminal.text.contains(/trapped|not found/))
    }

    @Test(arguments: [
        "RPS1=mine", "setopt prompt_subst; RPROMPT='$(echo mine)'",
        "zle-line-init() { RPS1=mine; zle reset-prompt }; zle -N zle-line-init",
        "theme() { RPROMPT=mine; precmd_functions=(_tickline_precmd theme) }; precmd_functions=(theme)",
    ])
    func zshKeepsTheUsersRightPrompt(before: String) throws {
        let sandbox = try Sandbox.withTicker(label: "$(echo run)")
        sandbox.variables["TICKLINE_LIVE"] = "1"
        let terminal = try start("zsh", in: sandbox, before: before)
        try terminal.press("Enter")
        #expect(eventually { terminal.rows[1].hasSuffix(" $(echo run) $100.00 mine") }, "\(terminal.text)")
        #expect(terminal.rows[0].words == ["ready>", "mine"])
    }

    @Test func zshRepaintsWithoutInterruptingAnEditOrTurningOnSubstitution() throws {
        let sandbox = try Sandbox.withTicker()
        sandbox.variables["TICKLINE_LIVE"] = "1"
        let terminal = try start("zsh", in: sandbox, before: "bindkey -e; PS1='ready> $(echo run) '")
        try terminal.press("true a b c", "C-w")
        try sandbox.feed("AAPL", "7")
        try terminal.expect("$7.00")
        try terminal.press("C-w", "C-y", "!")
        try terminal.expect("ready> $(echo run) true a b c!")
    }

    @Test func zshLeavesACompletionMenuAlone() throws {
        let sandbox = try Sandbox.withTicker()
        sandbox.variables["TICKLINE_LIVE"] = "1"
        let before = "touch aa1 aa2 aa3; autoload compinit; compinit -uD; zstyle ':completion:*' menu select"
        let terminal = try start("zsh", in: sandbox, before: before)
        try terminal.press("ls aa", "Tab", "Tab")
        try terminal.expect("ls aa1")
        try sandbox.feed("AAPL", "7")
        #expect(steadily(for: 1) { terminal.text.contains("aa1  aa2  aa3") })
    }

    @Test(arguments: ["bash", "zsh"])
    func flagsMayBeQuoted(shell: String) throws {
        let terminal = try start(
            shell, in: try Sandbox.withTicker(), before: #"TICKLINE_FLAGS="--format '{number} is {label}'""#)
        try terminal.expect("100.00 is AAPL")
    }

    @Test(arguments: ["bash", "zsh"], [utf8Locale, "C"])
    func theCursorIsRightOnAWrappedLine(shell: String, locale: String) throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.feed("AAPL", "101", #""previousClose":100"#)
        sandbox.variables["LANG"] = locale
        let terminal = try start(
            shell, in: sandbox, columns: 60, before: "bindkey -e 2>/dev/null; PS1='${TICKLINE} ready> '")
        try terminal.expect(locale == "C" ? "AAPL $101.00 +1.00% ready>" : "AAPL $101.00 ▲1.00% ready>")
        for _ in 0..<40 { try terminal.press("x") }
        #expect(eventually { terminal.cursor == "7 1" })
        try terminal.press("C-a")
        #expect(eventually { terminal.cursor == "27 0" })
    }

    @Test(arguments: ["bash", "zsh", "fish"])
    func theSegmentTakesAThirdOfTheWidthAndTheNextPromptHasTheNextPage(shell: String) throws {
        let sandbox = try Sandbox(favorites: "AAA BBB CCC DDD", settings: #"{"rotateSeconds":0}"#)
        for name in ["AAA", "BBB", "CCC", "DDD"] { try sandbox.feed(name, "100") }
        let terminal = try start(shell, in: sandbox, columns: 78)
        try terminal.expect("AAA 100.00  BBB 100.00  »2")
        #expect(!terminal.text.contains("CCC"))
        try sandbox.run("next")
        try terminal.press("Enter")
        try terminal.expect("CCC 100.00  DDD 100.00  »2")
    }

    @Test func zshRepaintsAWaitingPromptAndLeavesScrollbackClean() throws {
        let sandbox = try Sandbox.withTicker(settings: #""highlightSeconds":600,"#)
        sandbox.variables["TICKLINE_LIVE"] = "1"
        let terminal = try start("zsh", in: sandbox)
        try terminal.press("echo typed", "Left")
        try terminal.expect("echo typed")
        let tick = realNow
        try sandbox.feed("AAPL", "99.5")
        try terminal.expect("AAPL $^[[31m99.50")
        try sandbox.endHighlight(since: tick)
        try terminal.expect("^[[31m", absent: true)
        #expect(terminal.cursor == "16 0")
        #expect(terminal.rows[0].hasPrefix("ready> echo typed "))
        try terminal.press("Enter")
        #expect(eventually { terminal.rows[2].hasSuffix("AAPL $99.50") })
        #expect(terminal.rows[0].trimmed == "ready> echo typed")
        try terminal.press("cat", "Enter")
        #expect(sandbox.hasNoTickline)
    }

    @Test(arguments: ["bash", "zsh", "fish"])
    func favoritesComplete(shell: String) throws {
        let sandbox = try Sandbox(favorites: "MSFT EURUSD=X")
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        let load = shell == "fish" ? "tickline completions fish | source" : #"eval "$(tickline completions \#(shell))""#
        let terminal = try start(
            shell, in: sandbox, before: (shell == "zsh" ? "autoload compinit; compinit -uD\n" : "") + load)
        for (typed, completed) in [
            ("tickline sho", "tickline show"), ("EUR", "show EURUSD=X"), ("--ra", "EURUSD=X --range"),
        ] {
            try terminal.press(typed, "Tab")
            #expect(eventually { terminal.text.replacing("\\", with: "").contains(completed) }, "\(terminal.text)")
        }
    }

    @Test(arguments: ["bash", "zsh", "fish"])
    func withoutTicklineTheLineDoesNoHarm(shell: String) throws {
        let sandbox = try Sandbox()
        try sandbox.shell("rm .local/bin/tickline")
        let terminal = try start(shell, in: sandbox, before: shell == "fish" ? "set fish_greeting" : "")
        #expect(terminal.text.trimmed == "ready>")
    }
}
