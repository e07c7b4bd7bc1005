extension Amount {
    /// How far a price must move to leap. A split of 5 for 4 moves it by 20%.
    package static let leapPercent: Int32 = 15

    package func leaps(from earlier: Amount, by least: Int32 = leapPercent) -> Bool {
        percent(from: earlier).map { $0.magnitude >= Amount(whole: least) } ?? true
    }
}

/// What a quote's prices tell of splits, and what a split does to them.
extension Quote {
    /// How long alerts wait to hear whether there was a split. The wait must end, or a real crash would go unreported
    /// while the provider is down.
    private static let patience = 10 * Seconds.minute

    package var canSplit: Bool {
        (effectiveKind == .equity || effectiveKind == .etf || effectiveKind == .fund) && source != Self.feedSource
    }

    /// Whether its alerts should wait for a check for splits.
    package var holdsAlertsBack: Bool {
        uncheckedSince.map { (-Seconds.clockSkew..<Self.patience).contains(checked - $0) } == true
    }

    /// Whether a price or a new day's previous close has leapt from the last price that we had. With no `old` quote, that is
    /// the close before it.
    package func hasLeapt(from old: Quote?, by least: Int32) -> Bool {
        let newClose = old.map { regularDay.isAfter($0.regularDay) } == true ? previousClose : nil
        let pairs =
            old.map { [(price, $0.price), (latestPrice, $0.latestPrice), (newClose ?? $0.price, $0.price)] }
            ?? [(price, previousClose ?? price), (latestPrice, price)]
        return pairs.contains { $0.leaps(from: $1, by: least) }
    }

    /// Whether its previous close has leapt from `old`, a price of that very day, but not the closing one. It either
    /// moved so after we last looked, or has been restated for a split that is not listed yet.
    package func mayRestate(_ old: Quote) -> Bool {
        !old.hasClosed && followsWeekday(of: old) && currency == old.currency
            && previousClose.map {
                $0.leaps(from: old.price) && price.isNearer($0, than: old.price)
            } == true
    }

    private var hasClosed: Bool { marketState(at: polled, extendedHours: false) == .closed }

    private func followsWeekday(of old: Quote) -> Bool {
        regularDay.isAfter(old.regularDay) && !regularDay.weekdayBefore.isAfter(old.regularDay)
    }

    /// The split that this quote reveals, if we saw `old` close and the provider now gives that close as 15% or more
    /// from it. That is so in the next weekday's previous close, or overnight in the closing price itself.
    package func split(restating old: Quote, at now: Double) -> Split? {
        guard old.hasClosed, currency == old.currency else { return nil }
        let isSameClose = source == old.source && abs(time - old.time) < Seconds.minute
        guard let close = isSameClose ? price : followsWeekday(of: old) ? previousClose : nil,
            close.leaps(from: old.price),
            // Beside a price that has not moved with it, the previous close is merely wrong.
            isSameClose || price.isNearer(close, than: old.price), !currency.isMixedUp(close, old.price)
        else { return nil }
        return Split(restating: old.price, as: close, at: isSameClose ? now : min(now, regularDay.open))
    }

    /// Whether its latest price is from after the split. One that is dated at today's opening is in the pre-market's
    /// prices already.
    package func hasReached(_ split: Split, at now: Double) -> Bool {
        !TradingDay(at: split.time, hours: hours).isAfter(tradingDay) && (split.time <= now || extended?.state == .pre)
    }

    /// Restates a close from before a split of this trading day. On the day itself a provider may not have done so.
    package func adjusted(for splits: [Split]) -> Quote { splits.reduce(into: self) { $0.adjust(for: $1) } }

    private mutating func adjust(for split: Split) {
        // From the start of one day's pre-market to the end of its after-hours is 16 hours.
        guard isOfSameDay(as: split.time, orWithin: 18 * Seconds.hour) else { return }
        func restated(_ close: Amount, before later: Amount) -> Amount? {
            // A ratio may be so near 1 that only a leap tells it from the day's own move.
            let isLarge = split.isPlain && split.newShares.sizeRatio(to: split.oldShares) ?? 1 > 1.1
            guard isLarge || later.leaps(from: close),
                let new = try? close.scaled(by: split.oldShares, over: split.newShares),
                later.isNearer(new, than: close)
            else { return nil }
            return new.rounded(to: 8)
        }
        if let later = extended?.price, let close = restated(price, before: later) {
            price = close
            dayRange = nil
        }
        if let close = previousClose.flatMap({ restated($0, before: price) }) {
            previousClose = close
            changePercent = nil
        }
    }
}

extension Amount {
    /// Whether this price is nearer to `one` than to `other`, as a ratio.
    fileprivate func isNearer(_ one: Amount, than other: Amount) -> Bool {
        guard let gap = sizeRatio(to: one), let otherGap = sizeRatio(to: other) else { return false }
        return gap < otherGap
    }
}
