import Prices

/// The trades in one symbol since its previous close, netted. Real or on paper, those shares count towards the day's
/// change from what was paid, so that buying is neither gain nor loss.
struct DayTrades: Equatable, Sendable {
    /// On paper, the close that they were made after. Nil if they were made without a quote.
    var previousClose: Amount?
    var shares: Amount = .zero
    /// What was paid less what was received, in the currency of the total.
    var spent: Amount = .zero

    mutating func add(shares traded: Amount, for sum: Amount) {
        // These subtract because `+` can throw and `-` cannot.
        shares = shares - (-traded)
        spent = spent - (-sum)
    }
}

extension Reading {
    /// Whether a share could have been bought at `cost` during this reading's day.
    ///
    /// A real lot has no time of day. This tells today's purchase from an older one that was only entered today.
    func hasTraded(at cost: Amount) -> Bool {
        // Before the bell, the range is still yesterday's.
        let range = extendedSession == .pre ? nil : quote?.dayRangeWithPrice
        let prices = [price] + (range.map { [$0.lowerBound, $0.upperBound] } ?? [day.base ?? price])
        return prices.contains { $0 <= cost } && prices.contains { $0 >= cost }
    }
}
