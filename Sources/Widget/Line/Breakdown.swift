import Prices

/// What is behind the holdings' total, for a tooltip or a menu.
package struct Breakdown: Sendable {
    /// A position's part in the total's day.
    package struct Mover: Sendable {
        package let ticker: Ticker
        package let value: Amount
        package let change: Amount

        package init(ticker: Ticker, value: Amount, change: Amount) {
            self.ticker = ticker
            self.value = value
            self.change = change
        }
    }

    package static let mostMovers: Int = 10

    package let total: Ticker.PositionFields
    /// The positions that moved the day most, the largest move first.
    package let movers: [Mover]
    /// Sentences on what is missing or old.
    package let doubts: [String]

    package init(total: Ticker.PositionFields, movers: [Mover], doubts: [String]) {
        self.total = total
        self.movers = movers
        self.doubts = doubts
    }
}
