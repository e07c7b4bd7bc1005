/// What there is to show of a quote at one moment.
package struct Reading: Equatable, Sendable {
    package let quote: Quote
    package let state: MarketState
    package let price: Amount
    /// What the day's change is measured from.
    package let base: Amount?
    /// To two decimals.
    package let percent: Amount?
    package let decimals: Int
    /// The last move of the price shown, unless that is stale.
    package let tick: Quote.Tick?

    package init(_ quote: Quote, at now: Double, extendedHours: Bool, decimals setting: Int? = nil) {
        self.quote = quote
        state = quote.state(at: now, extendedHours: extendedHours)
        var givenPercent: Amount?
        var showsLatest = true
        if state.isExtended, let extended = quote.extended {
            (price, base) = (extended.price, quote.price)
        } else if !extendedHours, quote.declaredState?.isExtended == true, let close = quote.previousClose {
            (price, base, showsLatest) = (close, nil, false)
        } else {
            (price, base, givenPercent) = (quote.price, quote.previousClose, quote.changePercent)
            showsLatest = quote.extended == nil
        }
        percent = givenPercent?.rounded(to: 2) ?? base.flatMap(price.percent(from:))
        decimals = quote.decimals(for: price, setting: setting)
        tick = showsLatest && state != .stale ? quote.tick : nil
    }

    package var change: Amount? { base.map { price - $0 } }

    /// The day's direction: flat when the percentage rounds to zero.
    package var day: Direction { percent?.direction ?? change?.direction ?? .flat }

    package func changeText(_ style: NumberStyle) -> String? {
        change.map { style.signedText($0, decimals: decimals, currency: quote.shownCurrency) }
    }
}
