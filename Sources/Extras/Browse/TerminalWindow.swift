import Formats
import Posix

/// Opens a new terminal window, for a click on a bar.
package enum TerminalWindow {
    private struct Program {
        let name: String
        /// The flags that give the window the app id or class `tickline`, by which a window manager can float it.
        var naming: [String] = []
        var subcommand: String?
        /// The flag that goes before a command.
        var opener: String? = "-e"
    }

    /// In order of preference. A terminal for the wrong display server, X11 or Wayland, fails at once, and the next is
    /// tried. Those of X11 get an instance name, since with another class they would lose the user's fonts and colours.
    private static let programs = [
        Program(name: "xdg-terminal-exec", naming: ["--app-id=tickline"], opener: nil),
        Program(name: "x-terminal-emulator"),
        Program(name: "foot", naming: ["--app-id=tickline"], opener: nil),
        Program(name: "footclient", naming: ["--app-id=tickline"], opener: nil),
        Program(name: "kitty", naming: ["--class=tickline"], opener: nil),
        Program(name: "alacritty", naming: ["--class=tickline"]),
        Program(name: "ghostty", naming: ["--x11-instance-name=tickline"]),
        Program(name: "wezterm", naming: ["--class=tickline"], subcommand: "start", opener: "--"),
        Program(name: "gnome-terminal", opener: "--"),
        Program(name: "konsole"),
        Program(name: "xfce4-terminal", opener: "-x"),
        Program(name: "urxvt", naming: ["-name", "tickline"]),
        Program(name: "st", naming: ["-n", "tickline"]),
        Program(name: "xterm", naming: ["-name", "tickline"]),
        Program(name: "lxterm", naming: ["-name", "tickline"]),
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
            isMac
            ? applications.map { $0.words(running: command) }
            : programs.map { completing([$0.name], in: environment) + command }
        guard let name = environment["TERMINAL"] else { return usual }
        if isMac, let application = MacTerminal(named: name) { return [application.words(running: command)] + usual }
        let chosen = environment.words(ofCommand: name)
        return chosen.isEmpty ? usual : [completing(chosen, in: environment) + command] + usual
    }

    /// Before 0.11, `xdg-terminal-exec` takes `--app-id` for the command to run, and it has no flag to tell its version.
    /// It is a script, so its text tells. The window then has only its title for a name.
    private static func runsItsFlags(_ program: Program, at path: String) -> Bool {
        guard program.name == "xdg-terminal-exec", let script = try? Disk().contents(of: path, limit: Limits.cacheBytes)
        else { return false }
        return !script.includes(run: Array("app-id".utf8))
    }

    /// A terminal's command as the user might write it, with the words that it lacks before a command can follow.
    private static func completing(_ chosen: [String], in environment: Environment) -> [String] {
        let hasOpener = ["-e", "-x", "--"].contains(chosen.last)
        let given = hasOpener ? chosen.dropLast() : chosen
        guard let name = given.first else { return chosen }
        // A name such as Debian's `x-terminal-emulator` is a link to the real terminal.
        let paths = [environment.locate(name).map { Disk.resolving($0).real } ?? name, name]
        let known = paths.compactMap { path in programs.first { ("/" + path).hasSuffix("/" + $0.name) } }
        let program = known.first ?? Program(name: name)
        // The user's own flags may name the window already.
        let isNamed = given.contains { $0.hasPrefix("-") }
        let naming = isNamed || runsItsFlags(program, at: paths[0]) ? [] : program.naming
        let subcommand = [program.subcommand].compactMap { $0 }.filter { !given.contains($0) }
        return given + subcommand + naming + [hasOpener ? chosen.last : program.opener].compactMap { $0 }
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
