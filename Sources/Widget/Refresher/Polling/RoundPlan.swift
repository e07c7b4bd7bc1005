import Prices
import Providers
import Settings

/// Which symbols a round is for, as a pure function of the cache and the time.
struct RoundPlan {
    let symbols: [Symbol]
    private let schedule: Schedule
    private let forTotalsOnly: Set<Symbol>
    /// Whether to fetch symbols that are not due, too. Series and symbols with a fresh fed price are still left out.
    let isForced: Bool
    private(set) var due: Set<Symbol> = []
    /// The due symbols, and those over halfway to being due, so that they come to share one batch.
    private(set) var candidates: [Symbol] = []
    /// Symbols that a feed keeps fresh.
    private(set) var fed: [Symbol] = []
    private(set) var entries: [Symbol: CacheEntry] = [:]
    let now: Double

    /// `entries` are what the cache has for `symbols`. Those after the first `shownCount` only count towards totals.
    init(
        _ symbols: [Symbol], entries: [CacheEntry?], shownCount: Int = .max, settings: Settings, now: Double,
        isForced: Bool
    ) {
        self.symbols = symbols
        self.isForced = isForced
        self.now = now
        schedule = Schedule(settings: settings, entries: entries, now: now)
        forTotalsOnly = Set(symbols.dropFirst(shownCount))
        var (firstDueForTotals, shortestPeriod) = (Double.infinity, Seconds.minute)
        for (symbol, entry) in zip(symbols, entries) where !symbol.isSeries {
            self.entries[symbol] = entry
            let dueTime = schedule(for: symbol).dueTime(of: symbol, entry, now: now)
            if forTotalsOnly.contains(symbol) {
                firstDueForTotals = min(firstDueForTotals, dueTime)
            } else if let quote = entry?.quote {
                shortestPeriod = min(shortestPeriod, dueTime - quote.polled)
            }
            let isFed = entry?.quote?.source == Quote.feedSource
            if dueTime <= now || (isForced && !isFed) {
                due.insert(symbol)
                candidates.append(symbol)
            } else if isFed {
                fed.append(symbol)
            } else if let quote = entry?.quote, Self.isHalfDue(quote, dueTime: dueTime, now: now) {
                candidates.append(symbol)
            }
        }
        // Symbols that only count towards totals join the shown symbols' round that is nearest to their own time.
        // Joining as soon as they are half due would poll them twice a minute.
        if firstDueForTotals - now > shortestPeriod / 2 { candidates.removeAll(where: forTotalsOnly.contains) }
    }

    func schedule(for symbol: Symbol) -> Schedule { schedule.forSymbol(isShown: !forTotalsOnly.contains(symbol)) }

    private static func isHalfDue(_ quote: Quote, dueTime: Double, now: Double) -> Bool {
        let isPutOffByTicks = quote.checked > quote.polled
        return dueTime - now <= now - quote.checked
            || (isPutOffByTicks && now - quote.polled >= Seconds.minute / 2)
    }

    /// Whether this provider's ticks keep the price fresh, whatever becomes of its polls.
    func isStreaming(_ symbol: Symbol, provider: String) -> Bool {
        guard !isForced, let quote = entries[symbol]?.quote, quote.source == provider else { return false }
        return quote.hasTicked(within: schedule(for: symbol).interval, of: now)
    }

    /// Whether this provider gave the price less than `pace` seconds ago.
    func isResting(_ symbol: Symbol, provider: String, pace: Double) -> Bool {
        guard !isForced, let quote = entries[symbol]?.quote, quote.source == provider else { return false }
        return (0..<pace).contains(now - quote.polled)
    }
}

extension Connection {
    /// Seconds to leave between polls of `count` symbols. Polling takes 60% of the main quota, and leaves the rest for
    /// charts and news.
    func pace(forSymbols count: Int) -> Double {
        let requests = Double((count + provider.batchSize - 1) / provider.batchSize)
        let byQuota = quotas.first.map { $0.seconds * requests / (Double($0.requests) * 0.6) }
        // A service that has refused us is asked at most once a minute for the rest of the UTC day.
        let wasRefusedToday = state.lastRefusal.map { Int($0 / Seconds.day) == Int(now / Seconds.day) } ?? false
        return max(byQuota ?? 0, wasRefusedToday ? Seconds.minute : 0)
    }
}

extension ProviderState {
    /// Whether to skip a symbol that the service keeps leaving out. The wait starts at `interval` and doubles with each
    /// miss.
    func isMissed(_ symbol: Symbol, interval: Double, at now: Double) -> Bool {
        guard let miss = misses[symbol.key] else { return false }
        let wait = max(interval, Seconds.backOff(from: interval, to: Quote.closedPeriod, failures: miss.count))
        return (0..<wait).contains(now - miss.time)
    }
}
