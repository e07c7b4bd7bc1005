import Line
import Prices
import Settings

/// The short labels of the line's tickers, which are used as long as they tell the symbols apart.
struct LineLabels {
    /// The symbols that have a short label and none of the user's own.
    private let shortened: SymbolIndex
    private var labels: [String] = []

    /// `symbols` has no repeats. It should have every favorite, so that a label means the same in each group's bar.
    init(among symbols: [Symbol], settings: Settings) {
        shortened = SymbolIndex(symbols.filter { $0.shortLabel != $0.text && settings[$0].label == nil })
        guard !shortened.symbols.isEmpty else { return }
        let all = symbols.map { settings[$0].label ?? $0.shortLabel }.sorted()
        let shared = all.indices.dropFirst().filter { all[$0] == all[$0 - 1] }.map { all[$0] }
        labels = shortened.symbols.map { shared.contains($0.shortLabel) ? $0.text : $0.shortLabel }
    }

    /// A symbol that is not among the others, as one that only has an alert, keeps its label.
    func apply(to tickers: inout [Ticker]) {
        for place in tickers.indices {
            if let index = shortened[tickers[place].symbol.key] { tickers[place].label = labels[index] }
        }
    }
}
