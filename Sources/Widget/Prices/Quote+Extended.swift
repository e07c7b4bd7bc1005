extension Quote {
    /// A price from outside regular hours. The quote's own price is then the last close.
    package struct Extended: Equatable, Sendable {
        package let price: Amount
        /// `pre` or `post`.
        package let state: MarketState
        /// When it was traded. Where a poll gives no time, this is when we first saw it.
        package var time: Double
        /// When those hours end.
        package var until: Double

        package init(price: Amount, state: MarketState, time: Double, until: Double) {
            self.price = price
            self.state = state
            self.time = time
            self.until = until
        }
    }

    /// The extended price, if it is the one to show. It is while its hours last, and a move of 1% or more then stands
    /// until the next trade. A smaller one gives way to the close, which is the figure that people look up.
    func standingExtended(at now: Double) -> Extended? {
        guard let extended else { return nil }
        return now < extended.until || extended.price.percent(from: price)?.magnitude ?? .zero >= .one ? extended : nil
    }

    /// The latest price that is shown, where extended hours are.
    func standingPrice(at now: Double) -> Amount { standingExtended(at: now)?.price ?? price }

    /// Settles a polled quote's extended price, given the `old` quote that it follows in the cache.
    package mutating func continueExtendedHours(of old: Quote?, at now: Double) {
        // Sources stamp one close differently, but never by an hour.
        let hasSameClose = old.map { $0.price == price && abs($0.time - time) < Seconds.hour } == true
        var earlier = hasSameClose ? old?.extended : nil
        // Until a session has its first trade, a provider repeats the close, or the last price of the session before.
        let isRepeat = extended?.price == price || extended?.price == earlier?.price
        if isRepeat, extended?.state != earlier?.state { extended = nil }
        if let later = extended, let earlier, later.state == earlier.state {
            extended?.time = later.price == earlier.price ? earlier.time : max(later.time, earlier.time)
        }
        // A price that the provider no longer gives is still the latest, but must not look as if it were trading.
        if let until = earlier?.until { earlier?.until = min(until, now) }
        extended = extended ?? earlier
    }
}
