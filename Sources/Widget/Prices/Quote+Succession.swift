extension Quote {
    private var latestPrice: Amount { extended?.price ?? price }

    /// This quote as it enters the cache in place of `old`, remembering the last visible move.
    package func succeeding(_ old: Quote?, at now: Double, extendedHours: Bool, decimals setting: Int?) -> Quote {
        var quote = self
        quote.tick = nil
        guard let old, old.source == source, old.currency == currency,
            old.state(at: now, extendedHours: extendedHours) != .stale
        else { return quote }
        // Going back to the last close when extended trading ends is no trade.
        if old.extended != nil, extended == nil, price == old.price { return quote }
        let shown = decimals(for: latestPrice, setting: setting)
        let isVisible = old.latestPrice.rounded(to: shown) != latestPrice.rounded(to: shown)
        quote.tick = isVisible ? Tick(from: old.latestPrice, time: now) : old.tick
        return quote
    }

    /// Whether this is an earlier price than `old`. The same price confirms it, whatever the two clocks say.
    package func isOutdated(by old: Quote, at now: Double) -> Bool {
        time < old.time && price != old.price && old.time <= now + Seconds.clockSkew
    }

    /// Whether this looks like `old` in another unit, such as pounds for pence.
    package func hasOtherUnit(than old: Quote) -> Bool {
        if currency != old.currency, old.currency != .unknown, old.effectiveKind.isMoney { return true }
        guard let ratio = price.sizeRatio(to: old.price) else { return false }
        return (50...200).contains(ratio) || (500...2_000).contains(ratio)
    }

    /// For a source that named none this time. A price that has jumped may be in another unit, and stays without.
    package mutating func inheritCurrency(from old: Quote) {
        if currency == .unknown, let ratio = price.sizeRatio(to: old.price), ratio < 2 { currency = old.currency }
    }

    /// Keeps what `old` knew about the listing and this source does not tell.
    package mutating func inheritFacts(from old: Quote) {
        name = name ?? old.name
        kind = kind ?? old.kind
        hours = hours ?? old.hours
        if currency == old.currency { decimals = decimals ?? old.decimals }
    }
}
