import Formats
import Posix

/// Starts the user's browser and terminal.
struct AppLauncher {
    /// In order of preference, each with the words that go before a command.
    private static let terminals: KeyValuePairs<String, [String]> = [
        "xdg-terminal-exec": [], "x-terminal-emulator": ["-e"], "foot": [], "kitty": [], "alacritty": ["-e"],
        "ghostty": ["-e"], "wezterm": ["start", "--"], "gnome-terminal": ["--"], "konsole": ["-e"],
        "xfce4-terminal": ["-x"],
        "urxvt": ["-e"], "st": ["-e"], "xterm": ["-e"],
    ]

    let world: World

    /// By custom, `BROWSER` is commands between colons, where `%s` stands for the address.
    func open(_ address: WebAddress) throws {
        #if os(macOS)
        let usual = "open"
        #else
        let usual = "xdg-open"
        #endif
        let commands = (world.environment["BROWSER"] ?? usual).pieces { $0 == ":" }.map { command in
            let words = words(of: command)
            return words.contains { $0.includes("%s") }
                ? words.map { $0.parts(around: "%s").joined(by: address.text) } : words + [address.text]
        }
        guard try start(firstOf: commands) else {
            throw Failure(
                "no browser could be started", nextStep: "Set BROWSER, or open this yourself: \(address.text)")
        }
    }

    func openTerminal(running command: [String]) throws {
        var terminals = Self.terminals.map { [$0.key] + $0.value }
        if let chosen = world.environment["TERMINAL"].map(words(of:)), let program = chosen.first {
            let known = Self.terminals.first { ("/" + program).hasSuffix("/" + $0.key) }?.value ?? ["-e"]
            terminals.insert(chosen + (chosen.last == known.last ? [] : known), at: 0)
        }
        guard try start(firstOf: terminals.map { $0 + command }) else {
            throw Failure("no terminal could be started", nextStep: "Set TERMINAL where the bar can see it.")
        }
    }

    /// A path may itself have spaces in it.
    private func words(of command: String) -> [String] {
        world.environment.locate(command) == nil ? command.words : [command]
    }

    /// False if none of the programs is installed, or the first that is fails at once.
    private func start(firstOf commands: [[String]]) throws -> Bool {
        for words in commands {
            guard let path = words.first.flatMap(world.environment.locate) else { continue }
            let child = try Child(
                detaching: path, Array(words.dropFirst()), environment: world.environment.assignments())
            for _ in 0..<100 {
                if let status = child.reap() { return status == 0 }
                Clock.system.sleep(0.01)
            }
            runInBackground { _ = child.reap(waiting: true) }
            return true
        }
        return false
    }
}
