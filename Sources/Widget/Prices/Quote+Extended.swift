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

    /// Joins a polled quote's extended price to that of `old`, which it follows in the cache.
    package mutating func continueExtendedHours(of old: Quote?) {
        guard let earlier = old?.extended, old?.price == price, let later = extended, later.state == earlier.state
        else { return }
        extended?.time = later.price == earlier.price ? earlier.time : max(later.time, earlier.time)
    }
}
