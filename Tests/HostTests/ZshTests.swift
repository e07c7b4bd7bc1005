import Formats
import Testing

@testable import Support

/// The snippet among the options, themes and plug-ins that people have.
@Suite(.bounded, .needs("tmux", "zsh"))
struct ZshTests: ShellSuite {
    @Test(arguments: [true, false])
    func aViModeIndicatorErasesNoOutput(isFirst: Bool) throws {
        let indicator = """
            mode() { RPS1=$KEYMAP; zle reset-prompt }
            autoload add-zle-hook-widget; add-zle-hook-widget keymap-select mode
            """
        let terminal = try start(
            "zsh", in: try Sandbox.withTicker(),
            before: #"PS1=$'top\nready> '; bindkey -v; KEYTIMEOUT=1; "# + (isFirst ? indicator : ""),
            after: isFirst ? "" : indicator)
        try terminal.press("seq 5", "Enter")
        try terminal.expect("5\ntop\nready>")
        try terminal.press("Escape")
        try terminal.expect("vicmd")
        try terminal.press("i", "typed")
        try terminal.expect("ready> typed")
        #expect(terminal.text.contains("1\n2\n3\n4\n5\ntop\n"), "\(terminal.text)")
    }
}
