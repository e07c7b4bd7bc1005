import Formats
import Posix
import Testing

@testable import Browse
@testable import Support

@Suite(.bounded)
struct TerminalWindowTests {
    private static let awkward = ["a b", "it's", #"" & (do shell script "id") & ""#, #"\'\\"#, "$(id) `id` !! *;", ""]

    /// The application that each candidate tells, or else its words.
    private func candidates(_ variable: String, on applications: [MacTerminal]) -> [String] {
        TerminalWindow.candidates(
            running: ["tickline"], environment: Environment(["TERMINAL": variable]), applications: applications
        ).map { words in
            let text = words.joined(by: " ")
            return text.firstMatch(of: /^osascript .*application id "(.*?)"/).map { String($0.1) } ?? text
        }
    }

    @Test(arguments: [
        ("", []), ("iTerm2", ["com.googlecode.iterm2"]), ("/Applications/iTerm.app/", ["com.googlecode.iterm2"]),
        ("Terminal", ["com.apple.Terminal"]), ("alacritty", ["alacritty --class=tickline -e tickline"]),
    ])
    func onAMacTheChosenOneComesBeforeTerminal(variable: String, first: [String]) {
        #expect(candidates(variable, on: [.terminal]) == first + ["com.apple.Terminal"])
    }

    @Test func elsewhereTerminalIsACommandLikeAnyOther() {
        #expect(
            candidates("terminal", on: []).prefix(2) == [
                "terminal -e tickline", "xdg-terminal-exec --app-id=tickline tickline",
            ])
    }

    @Test(arguments: ["", "/home"])
    func iTermComesFirstOnlyWhereItIsInstalled(root: String) {
        let files = MemoryFiles(clock: .system)
        let environment = Environment(["HOME": "/home"])
        #expect(MacTerminal.installed(in: files, environment: environment) == [.terminal])
        files.writeInPlace(root + "/Applications/iTerm.app", with: [])
        #expect(MacTerminal.installed(in: files, environment: environment) == [.iTerm, .terminal])
    }

    @Test func theScriptHoldsNothingOfTheCommand() {
        for application in [MacTerminal.terminal, .iTerm] {
            #expect(application.words(running: Self.awkward).dropLast() == application.words(running: []).dropLast())
        }
    }

    @Test func noKeyIsTypedButText() {
        #expect(MacTerminal.terminal.words(running: ["a\u{3}\r\nb"]).last == "exec 'a b'")
    }

    @Test(.needs("bash", "zsh", "fish"), arguments: ["sh", "bash", "zsh", "fish"])
    func eachShellGetsTheWordsBack(shell: String) throws {
        let typed = try #require(MacTerminal.terminal.words(running: ["printf", "<%s>"] + Self.awkward).last)
        let sandbox = try Sandbox()
        let output = try sandbox.start([shell, "-c", typed]).wait().output
        #expect(output == Self.awkward.map { "<\($0)>" }.joined())
    }

    @Test(arguments: [("--app-id=*) ;;", "--app-id=tickline tickline"), ("-e) ;;", "tickline")])
    func xdgTerminalExecGetsAnAppIDOnlyIfItKnowsOfOne(flag: String, arguments: String) throws {
        let sandbox = try Sandbox()
        _ = try sandbox.script("xdg-terminal-exec", "case $1 in \(flag) esac")
        let first = TerminalWindow.candidates(
            running: ["tickline"], environment: Environment(["PATH": sandbox.path]), applications: []
        ).first
        #expect(first?.dropFirst().joined(separator: " ") == arguments)
    }
}
