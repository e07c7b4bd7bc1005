import Prices

/// The circumstances in which a provider was asked for a price, and what follows from them.
package struct Poll {
    let schedule: Schedule
    /// The fewest seconds that the provider's quota lets us leave between polls.
    let pace: Double
    /// Whether a provider that the user prefers also covers the symbol.
    let isFallback: Bool
    /// The symbol's ticks that had come from the stream, but were not yet published.
    let waitingTicks: [StreamedPrice]

    /// A fed price is not replaced by a polled one for as long as it is fresh.
    func yields(to old: Quote, at now: Double) -> Bool {
        old.source == Quote.feedSource && schedule.dueTime(of: old.symbol, .quote(old), now: now) > now
    }

    func reasonToRefuse(_ quote: Quote, old: Quote?, at now: Double) -> String? {
        if quote.time > now + Seconds.day { return "is dated in the future" }
        guard let old else { return nil }
        // A closed exchange's last price replaces an old fed one, even if the feed gave that a later time.
        let isExchangeClosed = quote.sessionHours != nil && quote.state(at: now, extendedHours: false) == .closed
        let isLastWord = isExchangeClosed && old.source == Quote.feedSource
        if !isLastWord, !quote.continuesStream(of: old), quote.isOutdated(by: old, at: now) {
            return "is older than the one we have"
        }
        return quote.mixesUnits(with: old) || (isFallback && quote.hasOtherUnit(than: old))
            ? "seems to be in another unit" : nil
    }

    /// The provider's quote, with what it leaves out taken from the symbol's earlier one.
    func quote(_ fetched: Quote, after old: Quote?, extendedHours: Bool, at now: Double) -> Quote {
        var quote = old.map { fetched.keepingTicks(of: $0, at: now) } ?? fetched
        quote.uncheckedSince = fetched.uncheckedSince
        if let old, old.price == quote.price { quote.time = max(quote.time, old.time) }
        quote.time = min(quote.time, now)
        let isExtendedPriceSound = quote.extended.map { !quote.currency.isMixedUp($0.price, quote.price) } ?? true
        if !isExtendedPriceSound { quote.extended = nil }
        quote.continueExtendedHours(of: old, at: now)
        if !extendedHours { quote.extended = nil }
        if let old {
            quote.inheritCurrency(from: old)
            quote.inheritFacts(from: old)
            // The same listing keeps its name through a failover.
            if isFallback { quote.name = old.name ?? quote.name }
        }
        // However slowly a quota lets us ask, a trading price is not passed off as live for hours.
        let isTrading = quote.marketState(at: now, extendedHours: true) != .closed
        quote.period = max(schedule.tradingPeriod(of: quote), isTrading ? min(pace, 5 * Seconds.minute) : pace)
        return quote
    }
}
