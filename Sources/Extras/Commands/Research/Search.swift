import Formats
import Research
import Snapshot
import Spans

extension Command {
    static var search: Command {
        Command(
            name: "search", operands: "TEXT", operandCount: 1...Int.max, summary: "find a symbol by name",
            options: [.json, .ascii],
            example: "tickline search apple"
        ) { invocation, world in
            let text = invocation.operands.joined(separator: " ").printable.trimmed
            guard !text.isEmpty else { throw invocation.error("there is nothing to search for") }
            let output = try Output(needingSettings: invocation, world)
            let researcher = output.fetcher.researcher
            let finding = output.waiting { researcher.search(text) }
            guard let results = finding.value else { throw Problem.lookUp("the search failed", finding.problem) }
            let view = SearchView(results, favorites: try Inputs(world).checkedFavorites().symbols())
            let lines = results.isEmpty ? [[Span("No matches for \(text.quoted)")]] : view.lines(on: output.viewport)
            try output.print(lines, json: view.json)
        }
    }
}

extension Problem {
    static func lookUp(_ what: String, _ problem: String?) -> Problem {
        Problem(
            "\(what): \(problem ?? "no provider offers it")", remedy: "'tickline doctor' shows each provider's state."
        )
    }
}
