import Formats
import Spans

extension Command {
    static var help: Command {
        Command(
            name: "help", operands: "[COMMAND]", operandCount: 0...1, completion: .words { listed.map(\.name) },
            summary: "explain a command", example: "tickline help add"
        ) { invocation, world in
            try world.streams.output.send(
                Help.text(for: try invocation.operands.first.map(Invocation.command(named:)) ?? .line))
        }
    }

    var heading: String { [name, operands].filter { !$0.isEmpty }.joined(separator: " ") }
}

enum Help {
    /// The column in which each meaning starts.
    private static let indent = 26

    static var version: String { "tickline " + Product.version }

    static func text(for command: Command) -> String {
        let synopsis = command.name.isEmpty ? "[flags]\n       tickline COMMAND [flags]" : command.heading + " [flags]"
        var sections = ["Usage: tickline " + synopsis, command.summary.asSentence]
        sections.append("Flags:\n" + columns(command.allOptions.map { (usage(of: $0), $0.summary) }))
        for (task, commands) in command.name.isEmpty ? Command.groups : [:] {
            sections.append(task + ":\n" + columns(commands.map { ($0.heading, $0.summary) }))
        }
        sections.append("Example:\n  " + command.example)
        return sections.joined(separator: "\n\n") + "\n"
    }

    static func usage(of option: Option) -> String { option.flag + (option.valueName.map { " " + $0 } ?? "") }

    private static func columns(_ rows: [(term: String, meaning: String)]) -> String {
        return rows.flatMap { row in
            let meaning = row.meaning.wrapped(to: 80 - indent, glyphs: Glyphs())
            // A long term gets a line of its own.
            let lines = row.term.count + 4 > indent ? [""] + meaning : meaning
            return lines.enumerated().map { index, line in
                let term = [Span(index == 0 ? "  " + row.term : "")]
                return line.isEmpty ? term.text : term.padded(to: indent).text + line
            }
        }.joined(separator: "\n")
    }
}
