import Formats
import Money
import Prices
import Refresher
import Store

/// Gathers each row's candidates. It searches only for rows that are still in doubt, one request at a time.
struct ListingFinder {
    /// Seconds between searches, since a burst of them is what makes Yahoo refuse.
    private static let pause = 0.1

    let prices: PriceList
    private(set) var rows: [ListingChoice]
    private let fetcher: Fetcher
    private let progress: (String) -> Void
    private var searchCount = 0
    /// The failures since the last search that worked. Three end the searching, as each may take seconds.
    private var failures: [String] = []

    /// Looks everything up, and so waits for the network.
    init(
        _ items: [ImportedFile.Item], usualCurrencies: [Currency], namedCurrency: Currency?, earlier: [Lot],
        fetcher: Fetcher,
        progress: @escaping (String) -> Void
    ) {
        self.fetcher = fetcher
        self.progress = progress
        let prices = PriceList(fetcher)
        self.prices = prices
        let held = Dictionary(grouping: earlier, by: \.subject.symbol)
        rows = items.map { item in
            let asWritten = item.spelling.stem.flatMap(Symbol.init).map { [($0, Candidate.Source.namesake)] } ?? []
            // Somebody who counts in pounds may mean London's listing by a bare symbol.
            let isBare = item.spelling.trust == .presumed && item.currency == nil && item.shares != nil
            let atHome = YahooSpelling.listings(
                item.spelling.stem ?? "", at: isBare ? namedCurrency.map(Exchanges.suffixes) ?? [] : [])
            let leads = (item.spelling.symbols + atHome).map { ($0, .spelling) } + asWritten
            return ListingChoice(
                item: item, leads: leads, prices: prices, usualCurrencies: usualCurrencies,
                heldLots: item.spelling.symbol.flatMap { held[$0] } ?? [])
        }
        fetchPrices()
        for source in [Candidate.Source.isin, .namesake, .name] { search(by: source) }
        settleCurrency()
    }

    private func fetchPrices() {
        progress("prices for \(counted(rows.count, "row"))")
        prices.fetch(rows.flatMap { $0.leads.map(\.symbol) })
        let currencies = rows.filter(\.item.canBeChecked).flatMap { row in
            let named = [row.item.currency, row.item.value?.currency, row.item.price?.currency]
            return (row.leads.map { prices[$0.symbol]?.currency } + named).compactMap(\.self)
        }
        guard let first = currencies.first else { return }
        prices.fetch((currencies + rows.flatMap(\.usualCurrencies)).flatMap { $0.rateSymbols(to: first) })
    }

    private mutating func search(by source: Candidate.Source) {
        let queries = rows.indices.compactMap { index in rows[index].query(by: source).map { (index, $0) } }
        for (number, (index, text)) in zip(1..., queries) {
            progress("search \(number) of \(queries.count)")
            do {
                let hits = try search(text).filter { source != .namesake || $0.stem == text }
                rows[index].leads += hits.map { ($0, source) }
            } catch {
                rows[index].searchFailure = error.cause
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
        func isOpen(_ item: ImportedFile.Item) -> Bool {
            item.currency == nil && item.shares != nil && item.spelling.trust != .exact
        }
        let votes = rows.filter { isOpen($0.item) }.compactMap { try? $0.verdict().candidate?.quote.currency.major }
        let found = Set(votes.map(\.code)).sorted().compactMap(Currency.init)
        let common = found.filter { currency in votes.count { $0 == currency } * 2 > votes.count }
        for (index, item) in rows.map(\.item).enumerated() {
            rows[index].commonCurrency = common.first
            rows[index].usualCurrencies += item.spelling.isOfAnyExchange ? found : common
            guard isOpen(item), let stem = item.spelling.stem else { continue }
            let symbols = YahooSpelling.listings(stem, at: common.flatMap(Exchanges.suffixes))
            rows[index].leads += symbols.map { ($0, .namesake) }
        }
        if !common.isEmpty { fetchPrices() }
    }
}

/// The prices and exchange rates that an import has fetched, which all its rows share.
final class PriceList {
    private let fetcher: Fetcher
    private var quotes: [Symbol: Quote] = [:]
    private var asked: Set<Symbol> = []
    private var unknown: Set<Symbol> = []
    private(set) var report = FetchReport()

    init(_ fetcher: Fetcher) { self.fetcher = fetcher }

    var isOffline: Bool { fetcher.pool.isOffline }

    subscript(symbol: Symbol) -> Quote? { quotes[symbol] }

    /// Whether it has no price only because no provider answered.
    func isUnanswered(_ symbol: Symbol) -> Bool { quotes[symbol] == nil && !unknown.contains(symbol) }

    func fetch(_ symbols: [Symbol]) {
        let new = symbols.filter { asked.insert($0).inserted }
        guard !new.isEmpty else { return }
        report.add(fetcher.fetch(new, isForced: true))
        unknown = Set(report.unknown)
        for (symbol, entry) in zip(new, QuoteCache(home: fetcher.world.home).entries(for: new)) {
            quotes[symbol] = entry?.quote
        }
        // A dry run saves none of them.
        for quote in report.priced { quotes[quote.symbol] = quote }
    }

    /// Nil if a rate is missing.
    func convert(_ amount: Amount, from currency: Currency?, to other: Currency) -> Amount? {
        guard let currency, currency != other else { return currency.map { _ in amount } }
        let rate = ExchangeRate(from: currency, to: other) { symbol in
            quotes[symbol].flatMap { Reading(.quote($0), at: fetcher.world.now, extendedHours: false) }
        }
        return rate.flatMap { try? amount * $0.value }
    }
}
