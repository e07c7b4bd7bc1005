import Prices

extension Valuation {
    /// One position at current prices. A sum that is too large to hold is nil.
    package struct Row: Sendable {
        package let position: Position
        package let reading: Reading?
        /// Rounded as it is shown, so that the rows add up to the total.
        package let value: Amount?
        private let exchangeRate: ExchangeRate?
        private let price: Amount
        private let rate: Amount
        private let decimals: Int

        init(_ position: Position, in currency: Currency, reading lookUp: (Symbol) -> Reading?) {
            let trade = position.lastTrade
            self.position = position
            // A listing can change its unit, or even its currency, after a trade.
            let current = lookUp(position.symbol)
            let unit = current?.quote.currency ?? trade.currency
            let currentRate = ExchangeRate(from: unit, to: currency, reading: lookUp)
            if let rate = currentRate?.value ?? unit.convert(trade.rate, to: trade.currency) {
                reading = current
                exchangeRate = currentRate
                self.rate = rate
            } else {
                reading = nil
                exchangeRate = nil
                rate = trade.rate
            }
            price = reading?.price ?? trade.price
            decimals = currency.decimals
            value = (try? position.shares * price * rate)?.rounded(to: decimals)
        }

        /// Whether a price or a rate was missing, so that the last trade's stands in.
        package var isEstimate: Bool { reading == nil || exchangeRate == nil }

        /// That of its price.
        package var priceCurrency: Currency { reading?.quote.currency ?? position.lastTrade.currency }

        package var cost: Amount { position.cost.rounded(to: decimals) }
        package var gain: Amount? { value.map { ($0 - position.cost).rounded(to: decimals) } }

        package var state: MarketState {
            guard let reading, exchangeRate?.isStale == false else { return .stale }
            return reading.state
        }

        /// Its own price, and those of its rate.
        var readings: [Reading] { [reading].compactMap { $0 } + (exchangeRate?.readings ?? []) }

        /// When the oldest of its doubtful parts was last right.
        var staleSince: Double? {
            guard state == .stale else { return nil }
            let times = readings.filter { $0.state == .stale }.map(\.quote.time)
            return (isEstimate ? times + [position.lastTrade.time] : times).min()
        }

        /// Its worth now, less its worth at the last closes of the price and of the rate.
        ///
        /// Shares traded since count from what was paid, so that buying is neither gain nor loss.
        package var dayChange: Amount? {
            guard let value, let reading, let base = reading.closeBeforeDay else { return nil }
            let trades = dayTrades(since: base, reading: reading) ?? Position.DayTrades()
            let rateAtClose = exchangeRate?.value { $0.closeBeforeDay ?? $0.price } ?? rate
            guard let atClose = try? (position.shares - trades.shares) * base * rateAtClose else { return nil }
            return value - atClose.rounded(to: decimals) - trades.spent
        }

        private func dayTrades(since close: Amount, reading: Reading) -> Position.DayTrades? {
            guard let trades = position.dayTrades else { return nil }
            let closeInTradesUnit = reading.quote.currency.convert(close, to: position.lastTrade.currency)
            guard trades.previousClose == nil || trades.previousClose == closeInTradesUnit else { return nil }
            return reading.quote.time - position.lastTrade.time < Seconds.day ? trades : nil
        }

        /// The value before every tick from `time` on.
        func value(before time: Double) -> Amount? {
            func earlierPrice(_ reading: Reading) -> Amount {
                guard let tick = reading.tick, tick.time >= time else { return reading.price }
                return tick.from
            }
            let earlierRate = exchangeRate?.value(at: earlierPrice) ?? rate
            return (try? position.shares * (reading.map(earlierPrice) ?? price) * earlierRate)?.rounded(to: decimals)
        }
    }
}

extension Reading {
    /// What a holding's day is measured from. After hours that is still yesterday's close, so the day's result stays.
    package var closeBeforeDay: Amount? { state == .post ? quote.plausibleClose : base }
}
