import Engine
import Prices

/// The labels of the line's tickers: the user's own, or else short ones, as long as they tell the symbols apart.
struct LineLabels {
    private let settings: Settings
    private let symbols: SymbolIndex
    private let sharedLabels: [String]

    /// `symbols` has no repeats. It should have every favorite, so that a label means the same in each group's bar.
    init(among symbols: [Symbol], settings: Settings) {
        self.settings = settings
        self.symbols = SymbolIndex(symbols)
        let labels = symbols.map { settings[$0].label ?? $0.shortLabel }.sorted()
        sharedLabels = zip(labels, labels.dropFirst()).filter { $0 == $1 }.map(\.0)
    }

    /// A symbol that is not among the others, as one that only has an alert, is not shortened.
    subscript(symbol: Symbol) -> String {
        if let own = settings[symbol].label { return own }
        guard symbols[symbol.key] != nil else { return symbol.defaultLabel }
        let label = symbol.shortLabel
        return sharedLabels.contains(label) ? symbol.text : label
    }
}
