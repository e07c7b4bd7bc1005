/// A change in the number of a company's shares, as a provider reports it. Providers report spin-offs the same way.
package struct Split: Equatable, Sendable {
    /// When the shares began to trade at the new count.
    package private(set) var time: Double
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

    /// Whether the two are one split, which prices can show a weekend before the date that it is listed with.
    package func isNear(_ other: Split) -> Bool { abs(time - other.time) < Seconds.longWeekend }

    package func noLater(than limit: Double) -> Split {
        var split = self
        split.time = min(time, limit)
        return split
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

extension [Split] {
    /// These splits of one symbol and `new`, oldest first. One within days of a known split is that same one.
    package func adding(_ new: Split) -> [Split] {
        contains(where: new.isNear) ? self : (self + [new]).sorted { $0.time < $1.time }
    }
}
