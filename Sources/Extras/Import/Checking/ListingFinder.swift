import Engine
import Formats
import Prices

/// Gathers each row's candidates. It searches only for rows that are still in doubt, one request at a time.
struct ListingFinder {
    /// A listing that is taken.
    struct Found {
        let symbol: Symbol
        /// Nil if no provider could be asked.
        let candidate: Candidate?
        let doubt: String?
    }

    private struct Row {
        let item: ImportedFile.Item
        var candidates: [(symbol: Symbol, source: Candidate.Source)] = []
        /// Why a search for it could not be made.
        var problem: String?
    }

    /// Seconds between searches, since a burst of them is what makes Yahoo refuse.
    private static let pause = 0.1

    private(set) var prices: PriceList
    private var rows: [Row]
    private let fetcher: Fetcher
    private let progress: (String) -> Void
    private let usualCurrencies: [Currency]
    /// The currencies of the listings of the rows that name none, and the one that most of them have.
    private var foundCurrencies: [Currency] = []
    private var commonCurrency: Currency?
    private var searchCount = 0
    /// The failures since the last search that worked. Three end the searching, as each may take seconds.
    private var failures: [String] = []

    /// Looks everything up, and so waits for the network.
    init(
        _ items: [ImportedFile.Item], usualCurrencies: [Currency], fetcher: Fetcher,
        progress: @escaping (String) -> Void
    ) {
        self.fetcher = fetcher
        self.progress = progress
        self.usualCurrencies = usualCurrencies
        prices = PriceList(fetcher)
        rows = items.map { item in
            let asWritten = item.spelling.stem.flatMap(Symbol.init).map { [($0, Candidate.Source.namesake)] } ?? []
            return Row(item: item, candidates: item.spelling.symbols.map { ($0, .spelling) } + asWritten)
        }
        fetchPrices()
        for source in [Candidate.Source.isin, .namesake, .name] { search(by: source) }
        settleCurrency()
    }

    func listing(at index: Int) throws(Problem) -> Found {
        let (row, item) = (rows[index], rows[index].item)
        let spelled = item.spelling.trust == .unsure ? nil : item.spelling.symbols.first
        if let spelled, prices.isUnanswered(spelled) { return Found(symbol: spelled, candidate: nil, doubt: nil) }
        let choice = choice(for: item)
        let best = try? choice.choose(among: row.candidates)
        // What was not looked up may be the right listing.
        if best?.isConfirmed != true, best.map(choice.isBeyondDoubt) != true {
            let unanswered = row.candidates.first {
                prices.isUnanswered($0.symbol) && (best == nil || $0.source == .isin)
            }
            if let why = row.problem ?? unanswered.map({ prices.report.cause(for: $0.symbol) }) {
                throw item.problem("could not be looked up: " + why)
            }
        }
        if let best = try choice.choose(among: row.candidates) {
            return Found(symbol: best.symbol, candidate: best, doubt: choice.doubt(about: best))
        }
        guard let spelled else { throw item.problem("was not found") }
        throw item.problem("is known to no provider" + (spelled.text == item.written ? "" : " as \(spelled.text)"))
    }

    private func choice(for item: ImportedFile.Item) -> ListingChoice {
        let others = item.spelling.isOfAnyExchange ? foundCurrencies : commonCurrency.map { [$0] } ?? []
        let currencies = usualCurrencies + others
        return ListingChoice(item: item, prices: prices, usualCurrencies: currencies, commonCurrency: commonCurrency)
    }

    private mutating func fetchPrices() {
        progress("prices for \(counted(rows.count, "row"))")
        prices.fetch(rows.flatMap { $0.candidates.map(\.symbol) })
        let currencies = rows.filter(\.item.canBeChecked).flatMap { row in
            row.candidates.map { prices[$0.symbol]?.currency } + [
                row.item.currency, row.item.value?.currency, row.item.price?.currency,
            ]
        }.compactMap(\.self)
        guard let first = currencies.first else { return }
        prices.fetch((currencies + usualCurrencies).flatMap { $0.rateSymbols(to: first) })
    }

    /// What to search for. Nil if the row has no such text, or needs no search.
    private func query(for row: Row, by source: Candidate.Source) -> String? {
        let item = row.item
        let text = source == .isin ? item.spelling.isin : source == .name ? item.name : item.spelling.stem
        let isOffline =
            item.spelling.trust != .unsure && item.spelling.symbols.prefix(1).contains(where: prices.isUnanswered)
        guard text != nil, !isOffline, item.spelling.trust != .chosen, source == .isin || item.canBeChecked else {
            return nil
        }
        let choice = choice(for: item)
        guard let best = try? choice.choose(among: row.candidates) else {
            return row.candidates.contains { $0.source == .isin && prices[$0.symbol] != nil } ? nil : text
        }
        // Funds of one family have like names and prices, so a name never replaces a symbol that will do.
        return source == .name || choice.isBeyondDoubt(best) ? nil : text
    }

    private mutating func search(by source: Candidate.Source) {
        let queries = rows.indices.compactMap { index in query(for: rows[index], by: source).map { (index, $0) } }
        for (number, (index, text)) in zip(1..., queries) {
            progress("search \(number) of \(queries.count)")
            do {
                let hits = try search(text).filter { source != .namesake || $0.stem == text }
                rows[index].candidates += hits.map { ($0, source) }
            } catch {
                rows[index].problem = error.cause
            }
        }
        if !queries.isEmpty { fetchPrices() }
    }

    private mutating func search(_ text: String) throws(Problem) -> [Symbol] {
        if failures.count >= 3 { throw Problem(failures[0]) }
        guard searchCount < Limits.importSearches else {
            throw Problem("an import makes at most \(Limits.importSearches) searches; import again for the rest")
        }
        if searchCount > 0 { fetcher.world.clock.sleep(Self.pause) }
        searchCount += 1
        let finding = fetcher.researcher.search(text)
        if finding.value == nil, let problem = finding.problem {
            failures.append(problem)
            throw Problem(problem)
        }
        failures = []
        return finding.value?.map(\.symbol) ?? []
    }

    /// Where most rows that name no currency turn out to be in one, the others are tried at its exchanges too. An
    /// Australian `TLS` is then not taken for the American one, although their prices may agree.
    private mutating func settleCurrency() {
        let open = rows.indices.filter {
            rows[$0].item.currency == nil && rows[$0].item.shares != nil && rows[$0].item.spelling.trust != .exact
        }
        let votes = open.compactMap { try? listing(at: $0).candidate?.quote.currency.major }
        foundCurrencies = Set(votes.map(\.code)).sorted().compactMap(Currency.init)
        guard let currency = votes.commonest, votes.count(where: { $0 == currency }) * 2 > votes.count else { return }
        commonCurrency = currency
        for index in open {
            let symbols = rows[index].item.spelling.stem.map {
                BareSymbol.listings($0, at: Exchanges.suffixes(for: currency))
            }
            rows[index].candidates += (symbols ?? []).map { ($0, .namesake) }
        }
        fetchPrices()
    }
}

extension ImportedFile.Item {
    /// A symbol that is only watched, with no price beside it, is not worth a search.
    fileprivate var canBeChecked: Bool { shares != nil || price != nil }
}

extension [Currency] {
    /// The earliest of those that occur most often.
    var commonest: Currency? {
        let counts = Dictionary(grouping: self, by: \.code).mapValues(\.count)
        return self.max { counts[$0.code] ?? 0 < counts[$1.code] ?? 0 }
    }
}
