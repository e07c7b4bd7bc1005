/// What there is to show of a quote or a total at one moment.
///
/// It never changes, and is a class only because copying a whole quote with every ticker cost 7% of a drawing.
package final class Reading: Sendable {
    /// Nil for a total. The entry is shared with the snapshot, since a copy of each quote took seven more pages of memory with 50 holdings.
    private let entry: CacheEntry?
    package let symbol: Symbol
    package let name: String?
    package let kind: Kind
    package let currency: Currency
    package let state: MarketState
    package let price: Amount
    /// `pre` or `post`, if the price is from outside regular hours.
    package let extendedSession: MarketState?
    /// When the price was traded.
    package let tradeTime: Double
    /// When the last trade in regular hours was made.
    package let regularTime: Double
    /// When a source last gave a good answer.
    package let checked: Double
    /// The price's change from the last close before it. Alerts and JSON go by this.
    package let change: Change
    /// What the arrow shows: `change`, except that after hours it stays the change over regular hours.
    package let day: Change
    /// After hours, the move since the close, which `day` leaves out.
    package let afterHours: Change?
    package let decimals: Int
    private let hasOwnDecimals: Bool
    /// The last move of the price shown. Nil if the price is stale.
    package let lastMove: Quote.LastMove?
    /// Nil unless it is a total that is in doubt.
    package let doubt: Total.Doubt?

    /// Nil if the entry has no quote. With `keepsLastTrade`, even a small move after hours stands until the next trade.
    package init?(
        _ entry: CacheEntry?, at now: Double, extendedHours: Bool, keepsLastTrade: Bool = false,
        decimals setting: Int? = nil
    ) {
        guard case .quote(let quote) = entry else { return nil }
        let state = quote.state(at: now, extendedHours: extendedHours)
        let extended = !extendedHours ? nil : keepsLastTrade ? quote.extended : quote.standingExtended(at: now)
        let regular = quote.regularChange
        // The last move is of the latest price, so it says nothing of an earlier one that is shown in its place.
        let isLatest: Bool
        if let extended {
            price = extended.price
            change = Change(from: quote.price, to: price)
            isLatest = true
        } else if !extendedHours, quote.declaredState?.isExtended == true, let close = regular.base {
            price = close
            change = Change(from: nil, to: price)
            isLatest = false
        } else {
            price = quote.price
            change = regular
            isLatest = quote.extended == nil
        }
        self.entry = entry
        symbol = quote.symbol
        name = quote.name
        kind = quote.effectiveKind
        currency = quote.currency
        checked = quote.checked
        self.state = state
        extendedSession = extended?.state ?? (state.isExtended ? state : nil)
        tradeTime = extended?.time ?? quote.time
        regularTime = quote.time
        day = extended?.state == .post ? regular : change
        afterHours = extended?.state == .post ? change : nil
        decimals = quote.decimals(for: price, setting: setting)
        hasOwnDecimals = setting != nil
        lastMove = isLatest && state != .stale ? quote.lastMove : nil
        doubt = nil
    }

    package init(_ total: Total, decimals setting: Int?) {
        let base = total.worthBeforeDay.flatMap { total.worth.canFollow(close: $0) ? $0 : nil }
        entry = nil
        symbol = total.symbol
        name = total.name
        kind = .other
        currency = total.currency
        checked = total.checked
        state = total.state
        price = total.worth
        extendedSession = total.worthAtClose != nil ? .post : total.state.isExtended ? total.state : nil
        tradeTime = total.time
        regularTime = total.time
        change = Change(from: base, to: total.worth)
        day = Change(from: base, to: total.worthAtClose ?? total.worth)
        afterHours = total.worthAtClose.map { Change(from: $0, to: total.worth) }
        decimals = setting ?? max(total.currency.decimals, total.worth.decimals(forSignificantDigits: 3))
        hasOwnDecimals = setting != nil
        lastMove = total.state == .stale ? nil : total.lastMove
        doubt = total.doubt
    }

    /// The reading in another currency. `lastMove` is that of the converted price, which moves with the rate too. Nil if
    /// the price would be too large.
    package init?(_ own: Reading, in currency: Currency, rate: Amount, lastMove: Quote.LastMove?) {
        func convert(_ amount: Amount) -> Amount? { try? amount * rate }
        guard let price = convert(own.price) else { return nil }
        (entry, symbol, name, kind, state) = (own.entry, own.symbol, own.name, own.kind, own.state)
        (extendedSession, tradeTime, regularTime) = (own.extendedSession, own.tradeTime, own.regularTime)
        (checked, hasOwnDecimals, doubt) = (own.checked, own.hasOwnDecimals, own.doubt)
        self.currency = currency
        self.price = price
        change = own.change.converted(by: convert)
        day = own.day.converted(by: convert)
        afterHours = own.afterHours?.converted(by: convert)
        decimals =
            own.hasOwnDecimals || own.currency == currency
            ? own.decimals : max(currency.decimals, price.decimals(forSignificantDigits: 3))
        self.lastMove = own.state == .stale ? nil : lastMove
    }

    /// The currency to write beside the price, if any.
    package var shownCurrency: Currency? { kind.shown(currency) }

    /// Nil for a total.
    package var quote: Quote? { entry?.quote }

    /// The same as `quote?.isDormant`, without copying the quote.
    package var isDormant: Bool { checked - regularTime >= Quote.longestHoliday }

    /// The decimals that leave at most five digits. The whole part stays, and so do three digits of a tiny price and any
    /// decimals that the user has set.
    package var shortDecimals: Int {
        guard !hasOwnDecimals else { return decimals }
        let fewest = price.decimals(forSignificantDigits: 3)
        var short = decimals
        while short > fewest, price.digits(decimals: short).count > 5 { short -= 1 }
        return short
    }

    /// The time since the last trade, where that is worth telling: `7m`, `6d`.
    package func age(at now: Double) -> String? {
        let seconds = now - tradeTime
        return state == .stale || (state == .closed && seconds >= Seconds.longWeekend) ? Seconds.brief(seconds) : nil
    }

    /// When `age` next reads differently. Infinity while no age is told.
    package func nextChangeOfAge(after now: Double) -> Double {
        guard age(at: now) != nil else { return .infinity }
        let unit = now - tradeTime < Seconds.hour ? Seconds.minute : Seconds.hour
        return tradeTime + Seconds.start(of: unit, containing: now - tradeTime) + unit
    }
}
