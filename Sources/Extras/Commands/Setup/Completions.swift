import Alerts
import Engine
import Integrations
import Prices

extension Command {
    static var completions: Command {
        Command(
            name: "completions", operands: "SHELL", operandCount: 1...1,
            completion: .words { Snippet.completions.map(\.name) },
            summary: "print completions for zsh, bash or fish", example: #"eval "$(tickline completions bash)""#
        ) { invocation, world in
            let snippet = try invocation.choice(
                invocation.operands[0], "shell", among: Snippet.completions, name: \.name)
            try world.streams.output.send(snippet.bytes)
        }
    }

    /// What the shells' scripts call, with the words so far and then the one being typed.
    static var complete: Command {
        Command(name: "__complete", operandCount: 1...Int.max, summary: "list what could come next") {
            invocation, world in
            guard let typed = invocation.operands.last,
                let line = try? Invocation(invocation.operands.dropLast(), isPartial: true)
            else { return }
            if case .files = line.command.completion, line.operands.isEmpty, line.unfinished == nil,
                !typed.hasPrefix("-")
            {
                // The shell knows its own paths best.
                return try world.streams.output.send("/\n")
            }
            let matches = candidates(after: line, isFlag: typed.hasPrefix("-"), world).filter {
                $0.word.lowercased().hasPrefix(typed.lowercased())
            }
            try world.streams.output.send(
                matches.map { $0.word + ($0.meaning.isEmpty ? "" : "\t" + $0.meaning) + "\n" }.joined())
        }
    }

    private static func candidates(after line: Invocation, isFlag: Bool, _ world: World) -> [(
        word: String, meaning: String
    )] {
        let command = line.command
        if let option = line.unfinished { return option.completion.words(in: world).map { ($0, "") } }
        if isFlag { return command.allOptions.map { ($0.flag, $0.summary) } }
        if command.name.isEmpty { return named.map { ($0.name, $0.summary) } }
        if command.name == "hide", line.operands == ["amounts"] { return [("on", ""), ("off", "")] }
        if command.name == "alert", line.operands.count == 1, !["seen", "test"].contains(line.operands[0]) {
            let next: Completion =
                line.operands == ["remove"] ? .alerted : .words { Alert.Condition.allCases.map(\.rawValue) }
            return next.words(in: world).map { ($0, "") }
        }
        if command.name == "portfolio", line.operands == ["move"] {
            return Completion.positions.words(in: world).map { ($0, "") }
        }
        guard line.operands.isEmpty || command.operandCount.upperBound == .max else { return [] }
        return command.completion.words(in: world).map { ($0, "") }
    }
}

extension Command.Completion {
    fileprivate func words(in world: World) -> [String] {
        switch self {
        case .nothing, .files: []
        case .favorites: (try? world.favoritesFile.load().symbols().map(\.text)) ?? []
        case .groups: (try? world.favoritesFile.load().groups) ?? []
        case .positions: (try? world.ledgerFile.account(at: world.now))?.held.map(\.symbol.text) ?? []
        case .held: (try? world.holdingsFile.load())?.holdings?.symbols.map(\.text) ?? []
        case .accounts: (try? world.holdingsFile.load().accounts) ?? []
        case .alertWords: ["remove", "seen", "test"] + Self.favorites.words(in: world)
        case .alerted: world.alerts.symbols.map(\.text)
        case .words(let words): words()
        }
    }
}
