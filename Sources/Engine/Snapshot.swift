import Line
import Portfolio
import Prices
import Store

/// The cached prices of some symbols, with the portfolio if they need it: all that a view reads from disk.
package struct Snapshot: Sendable {
    package let symbols: [Symbol]
    /// The symbols, then any others asked for and those that valuing the portfolio takes.
    package private(set) var needed: [Symbol]
    /// One for each of `needed`.
    package private(set) var entries: [CacheEntry?] = []
    package private(set) var ledgerFault: FileFault?
    private var account: PaperAccount?

    package init(
        of symbols: [Symbol], alsoNeeding extra: [Symbol] = [], withPositions: Bool, home: Home, at now: Double
    ) {
        self.symbols = symbols
        needed = symbols + extra
        if withPositions || symbols.contains(.portfolio) {
            do { account = try LedgerFile(home: home).account(at: now) } catch { ledgerFault = error }
            needed += (account?.assets(at: now).symbols ?? []).filter { !symbols.contains($0) }
        }
        let cache = QuoteCache(home: home)
        entries = cache.entries(for: needed)
        guard let account else { return }
        // A listing that has changed its currency needs another rate than the ledger knows of.
        let more = account.assets(at: now).rateSymbols(to: PaperAccount.currency) { entry(of: $0)?.quote?.currency }
            .filter { !needed.contains($0) }
        needed += more
        entries += cache.entries(for: more)
    }

    package func entry(of symbol: Symbol) -> CacheEntry? { needed.firstIndex(of: symbol).flatMap { entries[$0] } }

    /// Nil until there is a ledger.
    package func valuation(settings: Settings, at now: Double) -> Valuation? {
        account.map { account in
            Valuation(account.assets(at: now), in: PaperAccount.currency) {
                settings.ticker($0, entry: entry(of: $0), at: now).reading
            }
        }
    }

    package func tickers(settings: Settings, at now: Double) -> [Ticker] {
        let valuation = valuation(settings: settings, at: now)
        return symbols.indices.map {
            ticker(symbols[$0], entry: entries[$0], valuation: valuation, settings: settings, at: now)
        }
    }

    package func ticker(_ symbol: Symbol, valuation: Valuation?, settings: Settings, at now: Double) -> Ticker {
        ticker(symbol, entry: entry(of: symbol), valuation: valuation, settings: settings, at: now)
    }

    private func ticker(_ symbol: Symbol, entry: CacheEntry?, valuation: Valuation?, settings: Settings, at now: Double)
        -> Ticker
    {
        let entry = symbol == .portfolio ? netWorth(valuation, relayed: entry, at: now) : entry
        var ticker = settings.ticker(symbol, entry: entry, at: now)
        if let valuation, let row = valuation[symbol] {
            // A ticker has no mark for an old exchange rate, so it shows no value that rests on one.
            let isHonest = !row.isEstimate && row.state == ticker.state
            ticker.holding = Ticker.Holding(
                shares: row.stake.shares, value: isHonest ? row.value : nil, gain: isHonest ? row.gain : nil,
                currency: valuation.currency)
        }
        return ticker
    }

    /// A machine with no ledger of its own may be fed another's net worth.
    private func netWorth(_ valuation: Valuation?, relayed: CacheEntry?, at now: Double) -> CacheEntry {
        if valuation == nil, ledgerFault == nil, let relayed { return relayed }
        let quote = ledgerFault == nil ? (valuation ?? .untouched).quote(at: now) : nil
        return quote.map(CacheEntry.quote) ?? .unknown(.portfolio, checked: now, wait: 0)
    }

    package func isRefreshDue(settings: Settings, at now: Double) -> Bool {
        let rule = RefreshRule(settings: settings, entries: entries, now: now)
        return needed.indices.contains { rule.dueTime(of: needed[$0], entries[$0], now: now) <= now }
    }
}
