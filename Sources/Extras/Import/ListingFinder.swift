import Engine
import Formats
import Prices
import Store

/// Finds the listing of each thing in an imported file, or why there is none.
struct ListingFinder {
    struct Found {
        let symbol: Symbol
        /// Nil if no provider could be asked.
        let quote: Quote?
    }

    private let fetcher: Fetcher
    private var quotes: [Symbol: Quote] = [:]
    private var report = RefreshReport()
    private var searchesLeft = Limits.importSearches

    /// Fetches in one batch every symbol that `find` is likely to need.
    init(_ fetcher: Fetcher, expecting spellings: [ImportedFile.Spelling]) {
        self.fetcher = fetcher
        fetch(
            spellings.flatMap { spelling -> [Symbol] in
                switch spelling {
                case .symbol(let symbol): [symbol]
                case .candidates(let symbols, _): symbols
                case .isin: []
                }
            })
    }

    /// Why a symbol that was taken as written has no price.
    func cause(for symbol: Symbol) -> String { report.cause(for: symbol) }

    mutating func find(_ item: ImportedFile.Item, spelled spelling: ImportedFile.Spelling) throws(Problem)
        -> Found
    {
        let outcome: ListingChoice.Outcome
        switch spelling {
        case .symbol(let symbol):
            guard quotes[symbol] == nil, report.unknown.contains(symbol) else {
                return Found(symbol: symbol, quote: quotes[symbol])
            }
            outcome = .refused("is known to no provider" + (symbol.text == item.written ? "" : " as \(symbol.text)"))
        case .isin(let isin): outcome = search(isin, for: item)
        case .candidates(let symbols, let text): outcome = choose(among: symbols, orSearch: text, for: item)
        }
        switch outcome {
        case .chosen(let quote): return Found(symbol: quote.symbol, quote: quote)
        case .refused(let why): throw Problem(line: item.line, item.written.quoted + " " + why)
        }
    }

    private mutating func choose(among symbols: [Symbol], orSearch text: String?, for item: ImportedFile.Item)
        -> ListingChoice.Outcome
    {
        let first = ListingChoice(for: item).amongNamesakes(symbols.compactMap { quotes[$0] })
        if case .chosen(let quote) = first { return .chosen(quote) }
        if first == nil, let unanswered = symbols.first(where: { !report.unknown.contains($0) }) {
            return .refused("could not be looked up: " + report.cause(for: unanswered))
        }
        guard let text else { return first ?? .refused("is known to no provider") }
        let second = search(text, for: item, besides: symbols)
        if case .chosen = second { return second }
        return first ?? second
    }

    private mutating func search(_ text: String, for item: ImportedFile.Item, besides known: [Symbol] = [])
        -> ListingChoice.Outcome
    {
        guard searchesLeft > 0 else {
            return .refused("was not looked up, since an import makes at most \(Limits.importSearches) searches")
        }
        searchesLeft -= 1
        let finding = fetcher.researcher.search(text)
        guard let results = finding.value else {
            return .refused("could not be looked up: " + (finding.problem ?? "no provider offers a search"))
        }
        let isISIN = BareSymbol.isISIN(text)
        let hits = results.map(\.symbol).filter { isISIN || ($0.key.cut(at: ".")?.before ?? $0.key) == text }
        fetch(hits)
        let choice = ListingChoice(for: item)
        let outcome =
            isISIN
            ? choice.amongListingsOfItsISIN(hits.compactMap { quotes[$0] })
            : choice.amongNamesakes((known + hits).withoutRepeats.compactMap { quotes[$0] })
        return outcome
            ?? .refused(
                hits.first.map { "may be \($0.text), which has no price: \(cause(for: $0))" } ?? "was not found")
    }

    private mutating func fetch(_ symbols: [Symbol]) {
        let new = symbols.withoutRepeats.filter { quotes[$0] == nil && !report.unknown.contains($0) }
        report.add(fetcher.fetch(new, isForced: true))
        for (symbol, entry) in zip(new, QuoteCache(home: fetcher.world.home).entries(for: new)) {
            quotes[symbol] = entry?.quote
        }
    }
}
