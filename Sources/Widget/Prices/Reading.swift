/// What there is to show of a quote at one moment.
///
/// It never changes, and is a class only because copying a whole quote with every ticker slowed drawing.
package final class Reading: Sendable {
    package let quote: Quote
    package let state: MarketState
    package let price: Amount
    /// What the day's change is measured from.
    package let base: Amount?
    /// The change from `base`, to two decimals.
    package let percent: Amount?
    package let decimals: Int
    /// The last move of the price shown. Nil if the price is stale.
    package let lastMove: Quote.LastMove?
    private let givenPercent: Amount?

    package init(_ quote: Quote, at now: Double, extendedHours: Bool, decimals setting: Int? = nil) {
        self.quote = quote
        let state = quote.state(at: now, extendedHours: extendedHours)
        self.state = state
        // The last move is of the latest price, so it says nothing of an earlier one that is shown in its place.
        let isLatest: Bool
        if state.isExtended, let extended = quote.extended {
            price = extended.price
            base = quote.price
            givenPercent = nil
            isLatest = true
        } else if !extendedHours, quote.declaredState?.isExtended == true, let close = quote.plausibleClose {
            price = close
            base = nil
            givenPercent = nil
            isLatest = false
        } else {
            price = quote.price
            base = quote.plausibleClose
            givenPercent = quote.plausiblePercent
            isLatest = quote.extended == nil
        }
        percent = if let givenPercent { givenPercent.rounded(to: 2) } else { base.flatMap(price.percent(from:)) }
        decimals = quote.decimals(for: price, setting: setting)
        lastMove = isLatest && state != .stale ? quote.lastMove : nil
    }

    /// When the price was traded.
    package var tradeTime: Double { state.isExtended ? quote.extended?.time ?? quote.time : quote.time }

    /// The time since the last trade, where that is worth telling: `7m`, `6d`.
    package func age(at now: Double) -> String? {
        let seconds = now - quote.time
        // A long weekend explains up to four days.
        return state == .stale || (state == .closed && seconds >= 4 * Seconds.day) ? Seconds.brief(seconds) : nil
    }

    /// When `age` next reads differently. Infinity while no age is told.
    package func nextChangeOfAge(after now: Double) -> Double {
        guard age(at: now) != nil else { return .infinity }
        let unit = now - quote.time < Seconds.hour ? Seconds.minute : Seconds.hour
        return quote.time + Seconds.start(of: unit, containing: now - quote.time) + unit
    }

    /// To one decimal. Rounding `percent` again would make 3.3 of 3.249.
    package var roughPercent: Amount? {
        givenPercent?.rounded(to: 1) ?? base.flatMap { price.percent(from: $0, decimals: 1) }
    }

    package var change: Amount? { base.map { price - $0 } }

    /// While a price from outside regular hours is shown, the change over the last regular session.
    package var sessionPercent: Amount? { state.isExtended && quote.extended != nil ? quote.regularPercent : nil }

    /// The close that the whole trading day is measured from. Unlike `base`, it stays yesterday's close after hours.
    package var closeBeforeDay: Amount? { state == .post ? quote.plausibleClose : base }

    /// The day's direction: flat when the percentage rounds to zero.
    package var day: Direction { percent?.direction ?? change?.direction ?? .flat }

    package func changeText(_ style: NumberStyle) -> String? {
        change.map { style.signedText($0, decimals: decimals, currency: quote.shownCurrency) }
    }
}
