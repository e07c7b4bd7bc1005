import Prices
import Settings

/// When a quote is due to be fetched again. Readers and the refresher share this schedule.
struct Schedule: Sendable {
    static let defaultInterval: Double = 15

    private(set) var interval: Double
    private var roundTheClockInterval: Double
    /// For symbols that only count towards a total.
    private let intervalForTotals: Double
    private let extendedHours: Bool
    private let providers: [String]

    /// `entries` must be those of all wanted symbols, since coins, exchange rates and futures are by default fetched
    /// less often while no exchange trades.
    init(settings: Settings, entries: [CacheEntry?], now: Double) {
        extendedHours = settings.extendedHours
        providers = settings.providers
        interval = settings.interval ?? Self.defaultInterval
        intervalForTotals = settings.interval ?? Seconds.minute
        let isAnyExchangeTrading = entries.contains { entry in
            guard let quote = entry?.quote, quote.source != Quote.feedSource, !quote.tradesRoundTheClock else {
                return false
            }
            return quote.isTrading(at: now, extendedHours: settings.extendedHours)
        }
        roundTheClockInterval = settings.interval ?? (isAnyExchangeTrading ? interval : Seconds.minute)
    }

    /// The schedule for a symbol that `isShown` or has an alert, or else only counts towards a total.
    func forSymbol(isShown: Bool) -> Schedule {
        var schedule = self
        if !isShown { (schedule.interval, schedule.roundTheClockInterval) = (intervalForTotals, intervalForTotals) }
        return schedule
    }

    /// Seconds between polls while the quote's market trades.
    func tradingPeriod(of quote: Quote) -> Double {
        quote.tradesRoundTheClock ? roundTheClockInterval : interval
    }

    /// When to fetch the symbol next: 0 for at once, and infinity for never.
    func dueTime(of symbol: Symbol, _ entry: CacheEntry?, now: Double) -> Double {
        if symbol.isSeries { return .infinity }
        guard let entry, entry.checked <= now + Seconds.clockSkew else { return 0 }
        switch entry {
        case .unknown(_, let checked, let wait, let asked):
            let hasOtherProvider = asked.map { asked in providers.contains { !asked.contains($0) } } ?? false
            return hasOtherProvider ? 0 : checked + min(wait, Quote.closedPeriod)
        case .quote(let quote): return dueTime(of: quote)
        }
    }

    private func dueTime(of quote: Quote) -> Double {
        if quote.source == Quote.feedSource {
            return quote.declaredState == .stale ? 0 : quote.staleTime(extendedHours: extendedHours)
        }
        if quote.isTrading(at: quote.checked, extendedHours: extendedHours) {
            // A quote goes stale by the period that it was fetched with, so a longer period applies only from the next
            // poll.
            let period = min(tradingPeriod(of: quote), quote.period ?? .infinity)
            // Ticks put a poll off, but not for ever: they bring no close, hours or name. In regular hours a poll adds
            // only to the day's chart, whose bars are five minutes long. Outside them the close may yet be corrected.
            let streamedPeriod = (quote.extended == nil ? 5 : 1) * Seconds.minute
            return min(quote.checked + period, quote.polled + max(period, streamedPeriod))
        }
        let usual = quote.checked + max(interval, Quote.closedPeriod)
        guard let hours = quote.sessionHours else { return usual }
        let earlyOpen = extendedHours ? hours.nextEarlyOpen(after: quote.checked) : .infinity
        // A fallback provider gives no hours, so today's opening may be a guess. Ask again soon after it.
        let isJustOpened = quote.checked - hours.lastOpen(at: quote.checked) < 2 * Seconds.minute
        let next = isJustOpened ? quote.checked + max(interval, Seconds.minute) : usual
        return min(next, earlyOpen, hours.nextOpen(after: quote.checked))
    }
}

extension Quote {
    fileprivate var tradesRoundTheClock: Bool {
        hours?.isRoundTheClock == true || effectiveKind == .crypto || effectiveKind == .currency
            || effectiveKind == .future
    }
}
