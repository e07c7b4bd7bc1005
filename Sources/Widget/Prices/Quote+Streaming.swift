extension Quote {
    /// When a streamed quote was last polled and when it last had a tick.
    package struct Streamed: Equatable, Sendable {
        /// The time of the last poll's answer. `checked` cannot tell, since ticks advance it too.
        package let polled: Double
        /// When the latest trade first arrived.
        package let received: Double
        /// When that trade was made.
        package let time: Double

        package init(polled: Double, received: Double, time: Double) {
            self.polled = polled
            self.received = received
            self.time = time
        }
    }

    /// Exchanges are delayed by up to 20 minutes. A tick older than this is a closed market's last price, sent again.
    private static let oldestTick = 30 * Seconds.minute
    /// How long a poll may take to hear of a trade that was streamed.
    private static let pollLag = 30.0

    /// When a poll last answered.
    package var polled: Double { streamed?.polled ?? checked }

    package func hasTicked(within seconds: Double, of now: Double) -> Bool {
        streamed.map { abs(now - $0.received) < seconds } ?? false
    }

    /// This quote with the tick's price, or nil if the tick cannot be trusted. A poll will then bring the price.
    package func taking(_ tick: StreamedPrice, at now: Double, extendedHours: Bool) -> Quote? {
        guard (now - Self.oldestTick...now + Seconds.clockSkew).contains(tick.time),
            tick.currency == nil || tick.currency == currency || !effectiveKind.isMoney,
            // A share's ticks name no currency, so a leap may be pounds for pence.
            tick.price.isInSameUnit(as: price), tick.price.direction == price.direction
        else { return nil }
        // A leap waits for the next poll, which first asks whether it was a split.
        if canSplit, tick.price.leaps(from: extended?.price ?? price) { return nil }
        let tradeTime = min(tick.time, now)
        var quote = self
        if tick.session.isExtended {
            guard extendedHours, let hours, admitsExtended(tick, hours: hours, at: now) else { return nil }
            quote.extended = Extended(
                price: tick.price(after: extended?.price ?? price), state: tick.session,
                time: max(tradeTime, extended?.time ?? 0), until: hours.end(of: tick.session))
        } else {
            guard tick.session == .live, admitsRegular(tick) else { return nil }
            quote.price = tick.price(after: price)
            quote.time = tradeTime
            quote.changePercent = nil
            quote.dayRange = dayRangeWithPrice.map { min($0.lowerBound, quote.price)...max($0.upperBound, quote.price) }
        }
        // A trade that is sent again says nothing about the price now.
        guard tradeTime > streamed?.time ?? -.infinity else { return quote }
        quote.checked = now
        quote.streamed = Streamed(polled: polled, received: now, time: tradeTime)
        return quote
    }

    private func admitsRegular(_ tick: StreamedPrice) -> Bool {
        // Two ticks can share a second, but a tick never replaces a polled price of the same second.
        let isNewer = tick.time > time || (tick.time == time && streamed?.time == time)
        // A tick is measured from the quote's previous close, so the quote must have traded in these regular hours.
        let hasSameClose = extended?.state != .pre && isOfSameDay(as: tick.time, orWithin: Seconds.hour)
        return isNewer && hasSameClose && sessionHours?.isUsuallyOpen(at: tick.time) != false
    }

    private func admitsExtended(_ tick: StreamedPrice, hours: TradingHours, at now: Double) -> Bool {
        guard hours.extendedState(at: tick.time) == tick.session, hours.extendedState(at: now) == tick.session else {
            return false
        }
        // An extended price is measured from the last close, which only a poll within this session is sure to have.
        guard hours.extendedState(at: polled) == tick.session else { return false }
        // A poll gives no time for an extended price, so take it to be up to `pollLag` older than the poll.
        return tick.time >= max(streamed?.time ?? 0, polled - Self.pollLag)
    }

    /// Whether this polled quote has the source and currency of the streamed `old`, and so may rightly lag behind it.
    package func continuesStream(of old: Quote) -> Bool {
        old.streamed != nil && old.source == source && old.currency == currency
    }

    /// This polled quote, but with the streamed prices of `old` where those are newer.
    package func keepingTicks(of old: Quote, at now: Double) -> Quote {
        guard continuesStream(of: old), let ticks = old.streamed else { return self }
        let isFlowing = old.hasTicked(within: Self.pollLag, of: now)
        let wasRegular = ticks.time == old.time
        // Once the market has shut and the ticks have stopped, the poll has the official close, whatever its time.
        let isTrading = old.marketState(at: now, extendedHours: false) == .live
        let isTickNewer = time <= old.time && old.time <= now + Seconds.clockSkew
        let keepsPrice = wasRegular && isTickNewer && (isFlowing || isTrading)
        guard keepsPrice || isFlowing else { return self }

        // A poll from the day before the tick has the wrong previous close, too.
        let isPollOfEarlierDay = keepsPrice && !old.isOfSameDay(as: time, orWithin: Seconds.hour)
        var quote = isPollOfEarlierDay ? old : self
        if keepsPrice {
            quote.price = old.price
            quote.time = old.time
        }
        if !wasRegular, let ticked = old.extended, now < ticked.until { quote.extended = ticked }
        // Ticks work the percentage out from the close. Using the provider's figure in between would make it jump.
        if wasRegular, quote.previousClose != nil { quote.changePercent = nil }
        quote.checked = checked
        quote.streamed = Streamed(polled: checked, received: ticks.received, time: ticks.time)
        return quote
    }
}

/// A trade as a stream reports it. It means something only beside a polled quote, which has the unit and the hours.
package struct StreamedPrice: Equatable, Sendable {
    package var symbol: Symbol
    package let price: Amount
    package let time: Double
    /// `live`, `pre` or `post`; `closed` for any other hours.
    package let session: MarketState
    /// Nil for shares, whose ticks name no currency.
    package let currency: Currency?
    private let float: Float

    /// Nil for zero, infinity and NaN. The price is the shortest decimal that stands for `float`.
    package init?(_ symbol: Symbol, float: Float, time: Double, session: MarketState, currency: Currency? = nil) {
        guard let price = Amount(float.description), price != .zero else { return nil }
        self.symbol = symbol
        self.price = price
        self.time = time
        self.session = session
        self.currency = currency
        self.float = float
    }

    /// The price, or `held` if a float's seven digits cannot tell the two apart, so that rounding never shows as a
    /// move.
    func price(after held: Amount) -> Amount { Float(held.double) == float ? held : price }
}
