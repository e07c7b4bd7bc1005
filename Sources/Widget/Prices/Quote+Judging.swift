/// How far a quote is believed, by itself and beside the one that it follows in the cache.
extension Quote {
    var latestPrice: Amount { extended?.price ?? price }

    /// The previous close, unless it is too far from the price to be anything but a service's placeholder.
    package var plausibleClose: Amount? {
        previousClose.flatMap { price.canFollow(close: $0) && !hasCloseInMinorUnit ? $0 : nil }
    }

    /// The provider's own percentage for the day, unless it or the previous close is implausible.
    private var plausiblePercent: Amount? {
        guard let changePercent, plausibleClose == previousClose else { return nil }
        // A rise of 99,900% is the thousandfold one that `plausibleClose` refuses.
        return changePercent < Amount(whole: 99_900) ? changePercent : nil
    }

    /// The change over regular hours, whatever has traded since.
    package var regularChange: Change { Change(from: plausibleClose, to: price, givenPercent: plausiblePercent) }

    /// This quote as it enters the cache in place of `old`, remembering the last visible move.
    package func succeeding(
        _ old: Quote?, at now: Double, extendedHours: Bool, decimals setting: Int?, tickSeconds: Double
    ) -> Quote {
        var quote = self
        quote.lastMove = nil
        if kind == .fund, let old { quote.arrival = price == old.price ? old.arrival : now }
        guard let old, old.source == source, old.currency == currency,
            old.state(at: now, extendedHours: extendedHours) != .stale
        else { return quote }
        // Going back to the last close when extended trading ends is no trade.
        if old.extended != nil, extended == nil, price == old.price { return quote }
        let (before, after) = (old.standingPrice(at: now), standingPrice(at: now))
        let shown = decimals(for: after, setting: setting)
        let isVisible = before.rounded(to: shown) != after.rounded(to: shown)
        // A feed has no set pace, so the time since its last price stands in.
        let fedPace = min(max(now - old.checked, 1), LastMove.usualPace)
        let pace = streamed == nil ? period ?? fedPace : tickSeconds
        quote.lastMove = isVisible ? LastMove(from: before, time: now, pace: pace) : old.lastMove
        return quote
    }

    /// Whether this is an earlier price than `old`. An equal price never is, whatever the two times say.
    package func isOutdated(by old: Quote, at now: Double) -> Bool {
        // Sources stamp the same close a few seconds apart, and a price from outside regular hours is later than either.
        if let extended, old.time - time < Seconds.minute {
            return source != old.source && old.latestTime - extended.time > Seconds.minute
                && extended.price != old.latestPrice
        }
        return time < old.time && price != old.price && old.time <= now + Seconds.clockSkew
    }

    /// Keeps what `old` knew about the listing and this source does not tell.
    package mutating func inheritFacts(from old: Quote) {
        name = name ?? old.name
        kind = kind ?? old.kind
        hours = hours ?? old.hours
        if currency == old.currency { (decimals, starts) = (decimals ?? old.decimals, old.starts) }
    }
}

extension Amount {
    /// Whether a day could lead from `close` to this price. A coin can lose nearly everything in one, so a far larger fall
    /// than rise is believed.
    func canFollow(close: Amount) -> Bool {
        sizeRatio(to: close).map { $0 < (magnitude > close.magnitude ? 1_000 : 1_000_000) } ?? true
    }
}
