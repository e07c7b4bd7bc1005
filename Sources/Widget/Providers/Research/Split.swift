import Prices

/// A change in the number of a company's shares.
package struct Split: Equatable, Sendable {
    /// When the first session after the split opened, by the exchange's clock as if that were UTC.
    package let localTime: Double
    package let newShares: Amount
    package let oldShares: Amount

    package init?(localTime: Double, newShares: Amount?, oldShares: Amount?) {
        guard let newShares, let oldShares, newShares > .zero, oldShares > .zero, newShares != oldShares else {
            return nil
        }
        self.localTime = localTime
        self.newShares = newShares
        self.oldShares = oldShares
    }

    /// `day` is the start of a date in UTC. A share count from the day of the split is taken to include it already.
    package func isAfter(day: Double) -> Bool { localTime >= day + Seconds.day }
}
