import Formats
import Testing

@testable import Support

/// The snippet among the options, themes and plug-ins that people have.
@Suite(.bounded, .slow, .needs("tmux", "bash"))
struct BashTests: ShellSuite {
    @Test func aDumbTerminalGetsNoEscapes() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.feed("AAPL", "101", #""previousClose":100"#)
        let terminal = try start("bash", in: sandbox, before: "TERM=dumb")
        #expect(terminal.styled.trimmed == "AAPL $101.00 ▲1.00% ready>")
    }

    /// On macOS, `/bin/bash` is 3.2. Elsewhere it is made to lack the builtins that came later.
    @Test(arguments: [
        ("tickline sho", "tickline show"), ("tickline show EURUSD=", "tickline show EURUSD=X"),
        ("tickline import posi", "tickline import positions.csv"), (#"tickline show M\&"#, #"tickline show M\&M.NS"#),
    ])
    func completionWorksInTheBashOfMacOS(typed: String, completed: String) throws {
        let sandbox = try Sandbox(favorites: "EURUSD=X M&M.NS")
        try sandbox.write("", to: "positions.csv")
        try sandbox.write(
            """
            enable -n compopt mapfile readarray 2>/dev/null
            PATH=$HOME/.local/bin:$PATH PS1='ready> '
            eval "$(tickline completions bash)"
            """, to: ".bashrc")
        let terminal = try Terminal(sandbox, running: "exec /bin/bash --noprofile --rcfile .bashrc")
        try terminal.expect("ready>")
        try terminal.press(typed, "Tab")
        try terminal.expect("ready> " + completed)
    }

    /// Works as bash-preexec does: it installs itself at the first prompt, and then takes whatever runs after
    /// `__bp_interactive_mode` for the user's command.
    private static let preexec = #"""
        __bp_install_string=__bp_install
        __bp_interactive_mode() { waiting=1; }
        before_command() { [[ -z $waiting ]] || { waiting=; echo "recorded $BASH_COMMAND"; }; }
        before_prompt() { for hook in "${precmd_functions[@]}"; do "$hook"; done; }
        __bp_install() {
            trap before_command DEBUG
            PROMPT_COMMAND=$'before_prompt\n'${PROMPT_COMMAND/__bp_install/:}$'\n__bp_interactive_mode'
            before_prompt
            __bp_interactive_mode
        }
        PROMPT_COMMAND+=$'\n'$__bp_install_string
        """#

    @Test(arguments: [
        "", "theme() { PS1='ready> '; }; precmd_functions=(theme)",
        "theme() { PS1='ready> '; }; PROMPT_COMMAND=theme",
    ])
    func bashPreexecRecordsEveryCommand(theme: String) throws {
        let terminal = try start("bash", in: try Sandbox.withTicker(), before: theme + "\n" + Self.preexec)
        try terminal.press("true 1", "Enter")
        try terminal.expect("AAPL $100.00 ready> true 1\nrecorded true 1\nAAPL $100.00 ready>")
        try terminal.press("true 2", "Enter")
        try terminal.expect("recorded true 2\nAAPL $100.00 ready>")
        #expect(terminal.text.ranges(of: "recorded").count == 2)
    }

    @Test func bashPreexecGoesOnRecordingAfterALateSetUp() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.write("PS1='ready> '\n" + Self.preexec, to: ".bashrc")
        try sandbox.write(setupLine(for: "bash"), to: "late")
        let terminal = try Terminal(sandbox, running: "exec bash --noprofile --rcfile .bashrc")
        try terminal.expect("ready>")
        try terminal.press(". ./late", "Enter")
        try terminal.expect("AAPL $100.00 ready>")
        try terminal.press("true 1", "Enter")
        try terminal.expect("recorded true 1\nAAPL $100.00 ready>")
    }

    /// Works as VS Code's shell integration does: it runs the earlier hooks from a variable, and takes whatever runs
    /// after its own for the user's command.
    private static let editor = #"""
        __vsc_prompt_cmd() { waiting=1; }
        __vsc_prompt_cmd_original() { eval "$__vsc_original_prompt_command"; __vsc_prompt_cmd; }
        __vsc_original_prompt_command=${PROMPT_COMMAND-}
        PROMPT_COMMAND=__vsc_prompt_cmd${PROMPT_COMMAND:+_original}
        trap '[[ -z $waiting ]] || { waiting=; echo "recorded $BASH_COMMAND"; }' DEBUG
        """#

    @Test(arguments: [(editor, ""), ("PROMPT_COMMAND=true\n" + editor, ""), ("", editor + setupLine(for: "bash"))])
    func vsCodeSeesOnlyTheUsersCommands(before: String, after: String) throws {
        let terminal = try start("bash", in: try Sandbox.withTicker(), before: before, after: after)
        try terminal.press("true 1", "Enter")
        try terminal.expect("AAPL $100.00 ready> true 1\nrecorded true 1\nAAPL $100.00 ready>")
        #expect(terminal.text.ranges(of: "recorded").count == 1)
    }
}
