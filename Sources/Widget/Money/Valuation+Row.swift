import Prices

extension Valuation {
    /// One position at current prices. A sum that lacks a price or a rate, or is too large to hold, is nil.
    ///
    /// It never changes, and is a class because every total goes through all the rows, and copying them slowed drawing.
    package final class Row: Sendable {
        package let position: Position
        package let reading: Reading?
        /// Rounded as it is shown, so that the rows add up to the total.
        package let value: Amount?
        private let exchangeRate: ExchangeRate?
        private let price: Amount?
        private let rate: Amount?
        /// The exchange rate for each of the position's costs.
        private let costRates: [ExchangeRate?]
        /// The exchange rate for the cost of each of its purchases.
        private let purchaseRates: [ExchangeRate?]
        private let decimals: Int
        private let day: UserDay

        init(
            _ position: Position, at current: Reading?, on day: UserDay, rates: inout ExchangeRates,
            reading lookUp: (Symbol) -> Reading?
        ) {
            let trade = position.trades?.lastTrade
            // A listing can change its unit, or even its currency, after a trade.
            let unit = current?.currency ?? trade?.currency ?? .unknown
            let currentRate = rates.rate(from: unit, reading: lookUp)
            // A rate is per unit, so it converts the opposite way to a price: from the new unit to the trade's.
            let usableRate = currentRate?.value ?? trade.flatMap { unit.convert($0.rate, to: $0.currency) }
            self.position = position
            self.day = day
            // A current price that no rate can convert gives way to the last trade's price and rate.
            reading = usableRate == nil && trade != nil ? nil : current
            exchangeRate = currentRate
            rate = usableRate ?? trade?.rate
            price = reading?.price ?? trade?.price
            costRates = (position.costs ?? []).map { rates.rate(from: $0.currency ?? unit, reading: lookUp) }
            purchaseRates = position.purchases.map {
                rates.rate(from: $0.cost?.money.currency ?? unit, reading: lookUp)
            }
            decimals = rates.decimals
            value = position.worth(at: price, rate: rate, decimals: decimals)
        }

        /// Whether a price or a rate is missing. On paper, the last trade's price or rate stands in.
        package var isEstimate: Bool { reading == nil || exchangeRate == nil }

        package var priceCurrency: Currency {
            reading?.currency ?? position.trades?.lastTrade.currency ?? .unknown
        }

        package var cost: Amount? { exactCost?.rounded(to: decimals) }

        /// Whether a cost is converted at today's rate, so that the gain leaves out how the rate has moved since.
        package var hasForeignCost: Bool { costRates.contains { $0?.readings.isEmpty == false } }

        package var gain: Amount? {
            guard let value, let exactCost else { return nil }
            return (value - exactCost).rounded(to: decimals)
        }

        package var gainPercent: Amount? {
            position.shares == .zero ? nil : exactCost.flatMap { value?.percent(from: $0) }
        }

        /// What one share cost, to set beside its price. It is in the currency paid if there was only one, and
        /// otherwise in the valuation's.
        package func averageCost(in currency: Currency) -> (amount: Amount, currency: Currency)? {
            let only = position.costs?.count == 1 ? position.costs?.first : nil
            guard let total = only?.amount ?? exactCost,
                let each = try? total / position.shares / position.unitsPerShare
            else { return nil }
            return (each, only.map { $0.currency ?? priceCurrency } ?? currency)
        }

        /// The cost at today's rates, unrounded. A stale rate makes it nil unless the row is stale too, since a gain
        /// has no stale mark of its own.
        private var exactCost: Amount? {
            guard let costs = position.costs else { return nil }
            return zip(costs, costRates).map { cost, rate in
                guard let rate, !rate.isStale || state == .stale else { return nil }
                return try? cost.amount * rate.value
            }.total
        }

        package var state: MarketState {
            guard let reading, let exchangeRate else { return position.trades == nil ? .pending : .stale }
            return exchangeRate.isStale ? .stale : reading.state
        }

        /// The position's own reading, and those behind its exchange rate.
        private var readings: [Reading] { (reading.map { [$0] } ?? []) + (exchangeRate?.readings ?? []) }

        /// For a stale row, the time of the oldest stale price or stand-in trade that it rests on.
        var staleSince: Double? {
            guard state == .stale else { return nil }
            let times = readings.filter { $0.state == .stale }.map(\.regularTime)
            guard isEstimate, let trade = position.trades?.lastTrade else { return times.min() }
            return (times + [trade.time]).min()
        }

        /// The position's part in the total's day: its worth now, less its worth before the day's moves of its price
        /// and of its rate.
        package var dayChange: Amount? {
            guard let value, let reading, let opening = day.openingPrice(of: reading) else { return nil }
            let trades = paperTrades(in: reading) ?? purchases(in: reading)
            let before = position.worth(without: trades.shares, at: opening, rate: openingRate, decimals: decimals)
            return before.map { value - $0 - trades.spent }
        }

        /// Whether the price's last session falls on the total's day. True if there is no reading.
        package var isCounted: Bool { reading.map(day.includes) ?? true }

        /// What the price's last session did to the position, at today's rate, whatever day that was.
        package var lastMove: Amount? {
            guard let value, let close = reading?.day.base else { return nil }
            return position.worth(at: close, rate: rate, decimals: decimals).map { value - $0 }
        }

        /// The value before the price's move after hours. Nil unless the row's part in the day includes all of that
        /// move, which it does not for shares that were traded on paper during it.
        var valueAtClose: Amount? {
            guard let reading, let close = reading.afterHours?.base,
                day.openingPrice(of: reading) != reading.price || isCounted,
                position.trades?.lastTrade.time ?? 0 <= reading.regularTime
            else { return nil }
            return position.worth(at: close, rate: rate, decimals: decimals)
        }

        private func paperTrades(in reading: Reading) -> DayTrades? {
            guard let record = position.trades, let quote = reading.quote, let close = reading.day.base,
                isCounted || record.lastTrade.time >= day.times.lowerBound
            else { return nil }
            return record.trades(since: close, of: quote)
        }

        /// The real lots that were bought on the total's day.
        private func purchases(in reading: Reading) -> DayTrades {
            var trades = DayTrades()
            for (lot, costRate) in zip(position.purchases, purchaseRates) where lot.date ?? 0 >= day.date {
                guard isCounted, let cost = try? lot.totalCost(unitsPerShare: position.unitsPerShare), let rate,
                    let spent = costRate.flatMap({ try? cost.amount * $0.value }),
                    let each = try? spent / rate / lot.amount / position.unitsPerShare,
                    reading.hasTraded(at: each.rounded(to: 10))
                else { continue }
                trades.add(shares: lot.amount, for: spent.rounded(to: decimals))
            }
            return trades
        }

        /// On paper, a rate with no previous close counts as unchanged.
        private var openingRate: Amount? {
            guard position.trades != nil else { return exchangeRate?.value(at: day.openingPrice(of:)) }
            return exchangeRate?.value { day.openingPrice(of: $0) ?? $0.price } ?? rate
        }

        /// What the value would be without the ticks made at or after `time`.
        func value(before time: Double) -> Amount? {
            let earlierRate = exchangeRate?.value { $0.price(before: time) } ?? rate
            let earlierPrice = reading?.price(before: time) ?? price
            guard earlierRate != rate || earlierPrice != price else { return value }
            return position.worth(at: earlierPrice, rate: earlierRate, decimals: decimals)
        }
    }
}

extension Amount {
    /// The worth of this many shares, or units of money.
    func worth(at price: Amount?, rate: Amount?, decimals: Int) -> Amount? {
        guard let price, let rate else { return nil }
        return (try? self * price * rate)?.rounded(to: decimals)
    }
}

extension Reading {
    /// What the price would be without a move made at or after `time`.
    func price(before time: Double) -> Amount {
        guard let lastMove, lastMove.time >= time else { return price }
        return lastMove.from
    }
}
