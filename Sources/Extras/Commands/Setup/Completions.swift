import Alerts
import Integrations
import Prices
import Snapshot
import World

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

    /// What the shells' completion scripts call, with the finished words and then the word being typed.
    static var complete: Command {
        Command(name: "__complete", operandCount: 1...Int.max, summary: "list what could come next") {
            invocation, world in
            guard let typed = invocation.operands.last,
                let line = try? Invocation(invocation.operands.dropLast(), isPartial: true)
            else { return }
            if case .files = line.command.completion, line.operands.isEmpty, line.unfinished == nil,
                !typed.hasPrefix("-")
            {
                // A lone slash tells the script to complete file names itself.
                return try world.streams.output.send("/\n")
            }
            let matches = candidates(after: line, isFlag: typed.hasPrefix("-"), world).filter {
                $0.word.lowercased().hasPrefix(typed.lowercased())
            }
            try world.streams.output.send(
                matches.map { $0.word + ($0.meaning.isEmpty ? "" : "\t" + $0.meaning) + "\n" }.joined())
        }
    }

    private static func candidates(after line: Invocation, isFlag: Bool, _ world: World)
        -> [(word: String, meaning: String)]
    {
        if line.unfinished == nil {
            if isFlag { return line.command.allOptions.map { ($0.flag, $0.summary) } }
            if line.command.name.isEmpty { return listed.map { ($0.name, $0.summary) } }
        }
        let completion = line.unfinished?.completion ?? nextOperand(after: line.operands, of: line.command)
        return completion.words(in: world).map { ($0, "") }
    }

    private static func nextOperand(after operands: [String], of command: Command) -> Completion {
        switch (command.name, operands) {
        case ("hide", ["amounts"]): .words { ["on", "off"] }
        case ("portfolio", ["move"]): .positions
        case ("alert", ["remove"]): .alerted
        case ("alert", ["move"]), ("alert", ["up"]), ("alert", ["down"]): .nothing
        case ("alert", ["seen"]), ("alert", ["test"]): .nothing
        case ("alert", _) where operands.count == 1: .words { Alert.Condition.allCases.map(\.rawValue) }
        default: operands.isEmpty || command.operandCount.upperBound == .max ? command.completion : .nothing
        }
    }
}

extension Command.Completion {
    fileprivate func words(in world: World) -> [String] {
        switch self {
        case .nothing, .files: []
        case .favorites: (try? world.home.favoritesFile.load().symbols().map(\.text)) ?? []
        case .groups: (try? world.home.favoritesFile.load().groups) ?? []
        case .positions: (try? world.home.ledgerFile.account())?.held.map(\.symbol.text) ?? []
        case .held: (try? world.home.holdingsFile.load())?.holdings?.symbols.map(\.text) ?? []
        case .accounts: (try? world.home.holdingsFile.load().accounts) ?? []
        case .alertWords: ["move", "up", "down", "remove", "seen", "test"] + Self.favorites.words(in: world)
        case .alerted: Inputs(world).alerts.symbols.map(\.text)
        case .words(let words): words()
        }
    }
}
