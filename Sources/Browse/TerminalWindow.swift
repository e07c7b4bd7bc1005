import Engine
import Posix

/// Opens a new terminal window, for a click on a bar.
package enum TerminalWindow {
    /// In order of preference, each with the words that go before a command. One that is for the other display server
    /// fails at once, and the next is tried.
    private static let terminals: KeyValuePairs<String, [String]> = [
        "xdg-terminal-exec": [], "x-terminal-emulator": ["-e"], "foot": [], "kitty": [], "alacritty": ["-e"],
        "ghostty": ["-e"], "wezterm": ["start", "--"], "gnome-terminal": ["--"], "konsole": ["-e"],
        "xfce4-terminal": ["-x"], "urxvt": ["-e"], "st": ["-e"], "xterm": ["-e"],
    ]

    package static func open(running command: [String], environment: Environment) throws {
        var candidates = terminals.map { [$0.key] + $0.value }
        if let chosen = environment["TERMINAL"].map(environment.words(ofCommand:)), let program = chosen.first {
            let known = terminals.first { ("/" + program).hasSuffix("/" + $0.key) }?.value ?? ["-e"]
            let isComplete = ["-e", "-x", "--"].contains(chosen.last)
            candidates.insert(chosen + known.filter { !isComplete && !chosen.contains($0) }, at: 0)
        }
        guard try environment.launch(firstOf: candidates.map { $0 + command }) else {
            throw Failure("no terminal could be started", nextStep: "Set TERMINAL where the bar can see it.")
        }
    }
}
