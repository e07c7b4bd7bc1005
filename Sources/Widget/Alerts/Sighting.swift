import Line
import Prices

/// A reading as an alert sees it.
package struct Sighting: Sendable {
    let ticker: Ticker
    let reading: Reading
    /// For a total, the latest among its parts.
    let tradingDay: TradingDay
    /// When the price was traded, as far as that is known.
    let time: Double
    /// Whether the price, or any part of a total, is from outside regular hours.
    let isExtended: Bool
    /// Whether the price is zero or may have split, or a part of a total is zero or has just jumped between pence and pounds.
    let isDoubtful: Bool
    /// For a total, its `Portfolio.makeup`, which changes whenever a symbol, a share count or the cash does.
    let makeup: String?
    /// For a total, its worth when prices were last published before these.
    package var earlierWorth: Worth?
    /// For a total, the user's date that its change is for, and when the first of that day's sessions began.
    let userDay: (date: Double, firstSession: Double)?

    var isUsable: Bool { reading.state != .stale && !isDoubtful }

    /// What a total came to at some time.
    package struct Worth: Equatable, Sendable {
        let amount: Amount
        let time: Double

        package init(_ amount: Amount, at time: Double) {
            self.amount = amount
            self.time = time
        }
    }

    /// Nil while the ticker has no reading. `parts` are the readings that a total adds up.
    package init?(
        _ ticker: Ticker, parts: [Reading] = [], makeup: String? = nil,
        userDay: (date: Double, firstSession: Double)? = nil
    ) {
        guard let reading = ticker.reading else { return nil }
        let all = parts.isEmpty ? [reading] : parts
        self.ticker = ticker
        self.reading = reading
        self.makeup = makeup
        self.userDay = userDay
        tradingDay =
            all.compactMap { $0.quote?.tradingDay.open }.max().map(TradingDay.init(open:))
            ?? TradingDay(at: reading.tradeTime, hours: nil)
        time = all.map(\.tradeTime).max() ?? 0
        isExtended = all.contains { $0.extendedSession != nil }
        isDoubtful =
            reading.price == .zero || reading.quote?.holdsAlertsBack == true
            || parts.contains { $0.price == .zero || $0.hasJustChangedUnit }
    }
}

extension Reading {
    fileprivate var hasJustChangedUnit: Bool { lastMove.map { currency.isMixedUp(price, $0.from) } ?? false }
}
