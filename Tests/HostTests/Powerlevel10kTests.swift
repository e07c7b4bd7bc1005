import Formats
import Testing

@testable import Support

/// The tickers as a segment of powerlevel10k.
@Suite(.bounded, .slow, .needs("tmux", "zsh"))
struct Powerlevel10kTests: ShellSuite {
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
        let terminal = try startPowerlevel10k(in: try Sandbox.withTicker(), setup: "powerlevel10k")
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
