/// A change in the number of a company's shares, as a provider reports it. Providers report spin-offs the same way.
package struct Split: Equatable, Sendable {
    /// When the shares began to trade at the new count.
    package private(set) var time: Double
    package let newShares: Amount
    package let oldShares: Amount
    /// False if we know of it only because a provider has restated a close.
    package let isListed: Bool

    package init?(time: Double?, newShares: Amount?, oldShares: Amount?, isListed: Bool = true) {
        guard let time, let newShares, let oldShares, newShares > .zero, oldShares > .zero, newShares != oldShares
        else {
            return nil
        }
        self.time = time
        self.newShares = newShares
        self.oldShares = oldShares
        self.isListed = isListed
    }

    /// The split that turns `close` into `restated`, in the smallest terms that fit but for rounding.
    init?(restating close: Amount, as restated: Amount, at time: Double) {
        guard let ratio = close.sizeRatio(to: restated) else { return nil }
        // A price is rounded to a cent, or to a hundredth of one if it is under 1.
        let rounding = (restated.magnitude < .one ? 0.000_05 : 0.005) / restated.magnitude.double
        let whole = (1...20).map(Double.init).first { abs(($0 * ratio).rounded() / ($0 * ratio) - 1) <= rounding }
        let large = Amount(whole.map { ($0 * ratio).rounded() } ?? ratio)?.rounded(to: 4)
        let small = Amount(whole ?? 1)
        let isForward = restated < close
        self.init(
            time: time, newShares: isForward ? large : small, oldShares: isForward ? small : large, isListed: false)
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
    /// Prices are too rough to tell so much, so a split that is not listed always counts.
    package var isPlain: Bool {
        let ten = Amount(whole: 10)
        guard isListed, newShares > oldShares, let ratio = try? newShares / oldShares, ratio < ten else { return true }
        return (Int32(1)...9).contains { digit in
            guard let other = try? newShares.scaled(by: Amount(whole: digit), over: oldShares) else { return false }
            return other.exactDecimals == 0 && other < ten
        }
    }
}

extension [Split] {
    /// These splits of one symbol and `new`, oldest first. One within days of a known split is that same one, whose
    /// listed terms are the better. It keeps its time, so that a row that was settled since stays so.
    package func adding(_ new: Split) -> [Split] {
        guard let place = firstIndex(where: new.isNear) else { return (self + [new]).sorted { $0.time < $1.time } }
        var splits = self
        guard !self[place].isListed else { return self }
        if new.isListed {
            splits[place] = new.noLater(than: self[place].time)
        } else if (new.newShares > new.oldShares) != (self[place].newShares > self[place].oldShares) {
            // A close that is restated back again was only a bad price.
            splits.remove(at: place)
        }
        return splits
    }
}
