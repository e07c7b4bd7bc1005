import Prices
import Providers
import Store

/// Which symbols a refresh is for, as a pure function of the cache and the time.
struct RefreshPlan {
    let rule: RefreshRule
    private(set) var due: Set<Symbol> = []
    /// The due symbols and those over halfway there, which ride along so that they fall into one batch.
    private(set) var candidates: [Symbol] = []
    /// Symbols that a feed keeps fresh.
    private(set) var fed: [Symbol] = []
    private(set) var entries: [Symbol: CacheEntry] = [:]
    private let now: Double

    init(_ symbols: [Symbol], entries: [CacheEntry?], settings: Settings, now: Double, isForced: Bool) {
        self.now = now
        rule = RefreshRule(settings: settings, entries: entries, now: now)
        for (symbol, entry) in zip(symbols, entries) where !symbol.isSeries {
            self.entries[symbol] = entry
            let dueTime = rule.dueTime(of: symbol, entry, now: now)
            let isFed = entry?.quote?.source == Quote.feedSource
            if dueTime <= now || (isForced && !isFed) {
                due.insert(symbol)
                candidates.append(symbol)
            } else if isFed {
                fed.append(symbol)
            } else if let quote = entry?.quote, dueTime - now <= now - quote.checked {
                candidates.append(symbol)
            }
        }
    }

    func isResting(_ symbol: Symbol, provider: String, pace: Double) -> Bool {
        guard let quote = entries[symbol]?.quote, quote.source == provider else { return false }
        return (0..<pace).contains(now - quote.checked)
    }
}
