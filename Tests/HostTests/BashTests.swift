import Formats
import Testing

@testable import Support

/// The snippet among the options, themes and plug-ins that people have.
@Suite(.bounded, .needs("tmux", "bash"))
struct BashTests: ShellSuite {
    @Test func aDumbTerminalGetsNoEscapes() throws {
        let sandbox = try Sandbox.withTicker()
        try sandbox.feed("AAPL", "101", #""previousClose":100"#)
        let terminal = try start("bash", in: sandbox, before: "TERM=dumb")
        #expect(terminal.styled.trimmed == "AAPL $101.00 ▲1.00% ready>")
    }
}
