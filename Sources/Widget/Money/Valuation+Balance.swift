import Prices

extension Valuation {
    /// Cash in one currency, at the current rate.
    package struct Balance: Sendable {
        package let amount: Amount
        package let currency: Currency
        let rate: ExchangeRate?
        /// Those of the valuation's currency.
        let decimals: Int

        package var value: Amount? { worth(at: rate?.value) }

        package var dayChange: Amount? {
            guard let value, let atClose = worth(at: rate?.valueAtClose) else { return nil }
            return value - atClose
        }

        package var state: MarketState {
            guard let rate else { return .pending }
            return rate.isStale ? .stale : .live
        }

        var staleSince: Double? { rate?.readings.filter { $0.state == .stale }.map(\.quote.time).min() }

        /// The value before every tick from `time` on.
        func value(before time: Double) -> Amount? { worth(at: rate?.value { $0.price(before: time) }) }

        private func worth(at rate: Amount?) -> Amount? { amount.worth(at: .one, rate: rate, decimals: decimals) }
    }
}
