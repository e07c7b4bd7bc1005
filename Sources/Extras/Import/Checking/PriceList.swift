import Engine
import Money
import Prices
import Store

/// The prices and exchange rates that an import has fetched, which all its rows share.
final class PriceList {
    private let fetcher: Fetcher
    private var quotes: [Symbol: Quote] = [:]
    private var asked: Set<Symbol> = []
    private var unknown: Set<Symbol> = []
    private(set) var report = RefreshReport()

    init(_ fetcher: Fetcher) { self.fetcher = fetcher }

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
            quotes[symbol].map { Reading($0, at: fetcher.world.now, extendedHours: false) }
        }
        return rate.flatMap { try? amount * $0.value }
    }
}
