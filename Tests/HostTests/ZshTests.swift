import Formats
import Posix
import Testing

@testable import Support

/// The usual zsh prompt, which is drawn once and keeps still.
@Suite(.bounded, .slow, .needs("tmux", "zsh"))
struct ZshTests: ShellSuite {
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

    @Test(arguments: unusualZshOptions)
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

    @Test(arguments: [
        "late() { setopt prompt_subst }; precmd_functions+=(late)",
        "late() { setopt prompt_subst; zle reset-prompt }; zle -N late; add-zle-hook-widget line-init late", "",
    ])
    func theTickersStayTextWheneverSubstitutionIsTurnedOn(after: String) throws {
        let label = #"`touch ran` $(touch ran) \$HOME \\"#
        let sandbox = try Sandbox.withTicker(label: label)
        let terminal = try start("zsh", in: sandbox, columns: 150, after: after)
        try terminal.press("echo typed", "Enter")
        try terminal.expect("\ntyped")
        #expect(terminal.rows[0].hasSuffix(" \(label) $100.00") && terminal.rows[0].count == 149, "\(terminal.text)")
        #expect(!sandbox.files.contains("ran"))
    }

    @Test func withoutPercentEscapesALateSubstitutionRunsNothingAndCutsNoPrice() throws {
        let sandbox = try Sandbox.withTicker(label: "`touch ran` $(touch ran)")
        let late = "late() { setopt prompt_subst }; precmd_functions+=(late)"
        let terminal = try start("zsh", in: sandbox, columns: 150, before: "setopt no_prompt_percent", after: late)
        try terminal.expect("'touch ran' $ (touch ran) $ 100.00")
        #expect(!sandbox.files.contains("ran"))
    }

    @Test func aCommandThatAddsToTheRightPromptKeepsNoPricesInIt() throws {
        let terminal = try start("zsh", in: try Sandbox.withTicker(), before: "RPROMPT=mine")
        try terminal.press(#"RPROMPT="new $RPROMPT""#, "Enter")
        #expect(eventually { terminal.rows[1].words == "ready> AAPL $100.00 new mine".words }, "\(terminal.text)")
    }

    @Test func aPromptThatNamesTheVariableFollowsLaterChanges() throws {
        let terminal = try start("zsh", in: try Sandbox.withTicker(), before: "setopt prompt_subst; RPROMPT=mine")
        let steps = [
            ("true", "ready> AAPL $100.00 mine"), ("RPROMPT=other", "ready> AAPL $100.00 other"),
            (".local/bin/tickline hide", "ready> other"), (".local/bin/tickline hide off", "ready> AAPL $100.00 other"),
            ("unsetopt prompt_subst", "ready> AAPL $100.00 other"),
            ("setopt prompt_subst", "ready> AAPL $100.00 other"),
            ("PS1='$TICKLINE ready> '", "AAPL $100.00 ready> other"),
        ]
        for (number, (command, shown)) in steps.enumerated() {
            try terminal.press("\(command); clear; echo step$((\(number) + 1))", "Enter")
            let expected = ["step\(number + 1)"] + shown.words
            #expect(eventually { terminal.rows.flatMap(\.words) == expected }, "\(terminal.text)")
        }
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
}
