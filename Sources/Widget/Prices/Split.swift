/// A change in the number of a company's shares, as a provider reports it. Providers report spin-offs the same way.
package struct Split: Equatable, Sendable {
    /// When the shares began to trade at the new count.
    package let time: Double
    package let newShares: Amount
    package let oldShares: Amount

    package init?(time: Double?, newShares: Amount?, oldShares: Amount?) {
        guard let time, let newShares, let oldShares, newShares > .zero, oldShares > .zero, newShares != oldShares
        else {
            return nil
        }
        self.time = time
        self.newShares = newShares
        self.oldShares = oldShares
    }

    /// `4 for 1`.
    package var terms: String { "\(newShares.text) for \(oldShares.text)" }

    /// Whether the ratio is one that companies choose for a split: under 1, ten or more, or both terms under 10 once
    /// reduced. Any other, such as 1281 for 1000, is probably a spin-off, which leaves the count of shares alone.
    package var isPlain: Bool {
        let ten = Amount(whole: 10)
        guard newShares > oldShares, let ratio = try? newShares / oldShares, ratio < ten else { return true }
        return (Int32(1)...9).contains { digit in
            guard let other = try? newShares.scaled(by: Amount(whole: digit), over: oldShares) else { return false }
            return other.exactDecimals == 0 && other < ten
        }
    }
}

extension Amount {
    /// Whether a price is over 30% away from an earlier one, which is more often a split than a move.
    func leaps(from earlier: Amount) -> Bool { percent(from: earlier).map { $0.magnitude > Amount(whole: 30) } ?? true }
}

extension Quote {
    package var canSplit: Bool { source != Self.feedSource && [.equity, .etf, .fund].contains(effectiveKind) }

    /// Whether a price of this quote has leapt from its close, or from the quote that it follows in the cache.
    package func mayHaveSplit(since old: Quote?) -> Bool {
        let earlier = [previousClose, old?.price].compactMap { $0 }
        return canSplit && (earlier.contains(where: price.leaps(from:)) || extended?.price.leaps(from: price) == true)
    }

    /// Restates a close from before a split of this trading day. On the day itself a provider may not have done so.
    package mutating func adjust(for split: Split) {
        // From the start of one day's pre-market to the end of its after-hours is 16 hours.
        guard isOfSameDay(as: split.time, orWithin: 18 * Seconds.hour) else { return }
        func restated(_ close: Amount, before later: Amount) -> Amount? {
            // A spin-off's ratio may be so near 1 that only a leap tells it from the day's own move.
            guard split.isPlain || later.leaps(from: close),
                let new = try? close.scaled(by: split.oldShares, over: split.newShares),
                let gap = later.sizeRatio(to: new), let oldGap = later.sizeRatio(to: close), gap < oldGap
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
