import Formats
import Posix

/// Opens a new terminal window, for a click on a bar.
package enum TerminalWindow {
    /// Terminal programs in order of preference, each with the words that go before a command. A terminal for the wrong
    /// display server, X11 or Wayland, fails at once, and the next is tried.
    private static let terminals: KeyValuePairs<String, [String]> = [
        "xdg-terminal-exec": [], "x-terminal-emulator": ["-e"], "foot": [], "kitty": [], "alacritty": ["-e"],
        "ghostty": ["-e"], "wezterm": ["start", "--"], "gnome-terminal": ["--"], "konsole": ["-e"],
        "xfce4-terminal": ["-x"], "urxvt": ["-e"], "st": ["-e"], "xterm": ["-e"],
    ]

    package static func open(running command: [String], environment: Environment) throws {
        #if os(macOS)
        let applications = MacTerminal.installed(in: Disk(), environment: environment)
        #else
        let applications: [MacTerminal] = []
        #endif
        let candidates = candidates(running: command, environment: environment, applications: applications)
        guard try environment.launch(firstOf: candidates) else {
            throw Problem("no terminal could be started", remedy: "Set TERMINAL where the bar can see it.")
        }
    }

    /// The commands to try in turn. `applications` is empty except on a Mac, where it replaces the usual terminals.
    static func candidates(running command: [String], environment: Environment, applications: [MacTerminal])
        -> [[String]]
    {
        let isMac = !applications.isEmpty
        let usual =
            isMac ? applications.map { $0.words(running: command) } : terminals.map { [$0.key] + $0.value + command }
        guard let name = environment["TERMINAL"] else { return usual }
        if isMac, let application = MacTerminal(named: name) { return [application.words(running: command)] + usual }
        let chosen = environment.words(ofCommand: name)
        guard let program = chosen.first else { return usual }
        let known = terminals.first { ("/" + program).hasSuffix("/" + $0.key) }?.value ?? ["-e"]
        // `TERMINAL` may already end in the flag that goes before a command, as in `xterm -e`.
        let isComplete = ["-e", "-x", "--"].contains(chosen.last)
        return [chosen + known.filter { !isComplete && !chosen.contains($0) } + command] + usual
    }
}

/// A Mac's terminal application, which takes a command only through AppleScript.
enum MacTerminal {
    case terminal, iTerm

    /// As people write it in `TERMINAL`: `iTerm`, `iTerm2` or `/Applications/iTerm.app`.
    init?(named name: String) {
        switch name.pieces(separatedBy: { $0 == "/" }).last?.lowercased() {
        case "terminal", "terminal.app", "apple_terminal": self = .terminal
        case "iterm", "iterm2", "iterm.app": self = .iTerm
        default: return nil
        }
    }

    /// The applications to try. iTerm comes first, since every Mac has Terminal and whoever installed iTerm prefers it.
    static func installed(in files: any FileSystem, environment: Environment) -> [MacTerminal] {
        let roots = ["", environment["HOME"] ?? ""]
        let hasITerm = roots.contains { files.stamp(of: $0 + "/Applications/iTerm.app") != nil }
        return hasITerm ? [.iTerm, .terminal] : [.terminal]
    }

    /// The command is passed as an argument and not in the script's text, so AppleScript never parses it.
    func words(running command: [String]) -> [String] {
        let script = ["on run argv", "set commandText to item 1 of argv"] + statements + ["end run"]
        let commandText = (["exec"] + command.map(Self.quoted)).joined(by: " ")
        return ["osascript"] + script.flatMap { ["-e", $0] } + [commandText]
    }

    private var statements: [String] {
        switch self {
        case .terminal:
            [#"tell application id "com.apple.Terminal""#, "do script commandText", "activate", "end tell"]
        case .iTerm:
            [
                #"tell application id "com.googlecode.iterm2""#,
                "set newWindow to (create window with default profile)",
                "tell current session of newWindow to write text commandText", "activate", "end tell",
            ]
        }
    }

    /// Quotes a word that is typed into the user's own shell, where a control character would act as a key. A backslash
    /// and `!` are escaped outside the quotes, since fish and tcsh act on them even inside.
    private static func quoted(_ word: String) -> String {
        "'" + word.printable.escaping { "'\\!".unicodeScalars.contains($0) ? "'\\" + String($0) + "'" : nil } + "'"
    }
}
