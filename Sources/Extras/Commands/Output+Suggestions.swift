import Formats
import Prices
import Providers
import Research
import Spans
import Store

extension Output {
    static let searchAdvice = "Try: tickline search NAME"

    /// What to try instead of a symbol that no provider knows.
    func suggestions(for symbol: Symbol) -> String {
        let researcher = fetcher.researcher
        var results = waiting { researcher.search(symbol.text) }.value ?? []
        // The commonest slip is an index without its caret.
        if let index = Symbol("^" + symbol.text), index.defaultLabel != index.text,
            !results.contains(where: { $0.symbol == index })
        {
            results.insert(SearchResult(symbol: index, name: index.defaultLabel, exchange: nil, type: "Index"), at: 0)
        }
        let others = Array(results.filter { $0.symbol != symbol }.prefix(5))
        let lines = SearchView(others, favorites: []).lines(on: viewport)
        return lines.isEmpty ? Self.searchAdvice : "Did you mean:\n" + lines.map(\.text).joined(separator: "\n")
    }

    /// Refuses a symbol that no provider knows, since whatever rests on it would wait for good.
    func check(_ symbol: Symbol) throws {
        guard !symbol.isSeries else { return }
        let report = fetch([symbol], isForced: true)
        guard QuoteCache(home: world.home)[symbol]?.quote == nil else { return }
        guard report.unknown.contains(symbol) else {
            return world.warn("\(symbol.text) could not be checked: \(report.cause(for: symbol))")
        }
        throw Problem("unknown symbol \(symbol.text); nothing was changed", remedy: suggestions(for: symbol))
    }
}
