import Posix
import Prices

/// A portfolio at current prices, in one currency. Each sum is nil unless all of its parts are known.
package struct Valuation: Sendable {
    package let portfolio: Portfolio
    package let currency: Currency
    package let day: UserDay
    package let rows: [Row]
    package let balances: [Balance]
    private let soldOut: [Row]
    /// The readings behind the exchange rates that it uses.
    private let rates: [Reading]

    package init(
        _ portfolio: Portfolio, in currency: Currency, at now: Double, on clock: Clock, reading: (Symbol) -> Reading?
    ) {
        var rates = ExchangeRates(to: currency)
        let prices = portfolio.symbols.map(reading)
        let day = UserDay(of: prices, at: now, on: clock)
        let all = zip(portfolio.allPositions, prices).map { position, price in
            guard let units = price?.kind.unitsPerShare, units != .one else {
                return Row(position, at: price, on: day, rates: &rates, reading: reading)
            }
            return Row(
                portfolio.position(position, unitsPerShare: units), at: price, on: day, rates: &rates, reading: reading)
        }
        self.portfolio = portfolio
        self.currency = currency
        self.day = day
        rows = Array(all.prefix(portfolio.positions.count))
        soldOut = Array(all.suffix(portfolio.soldOut.count))
        func balance(_ amount: Amount, _ own: Currency, of lot: Lot? = nil) -> Balance {
            Balance(
                amount: amount, currency: own, unpriced: lot, rate: rates.rate(from: own, reading: reading),
                decimals: currency.decimals, day: day)
        }
        var balances = portfolio.cash.map { balance($0.amount, $0.currency) }
        for lot in portfolio.unpriced {
            if case .unpriced(let own?) = lot.subject { balances.append(balance(lot.amount, own, of: lot)) }
        }
        self.balances = balances
        self.rates = rates.readings
    }

    /// The paper portfolio before its first trade.
    package static var untouched: Valuation {
        let stopped = Clock(now: { 0 }, sleep: { _ in })
        return Valuation(PaperAccount().portfolio(at: 0), in: PaperAccount.currency, at: 0, on: stopped) { _ in nil }
    }

    package var hasTraded: Bool { portfolio.lastTradeTime > 0 }

    package subscript(symbol: Symbol) -> Row? { rows.first { $0.position.symbol == symbol } }

    package var cash: Amount? { balances.map(\.value).total }
    package var netWorth: Amount? { (rows.map(\.value) + [cash]).total }

    /// Where there is a deposit, the gain counts from that, and so includes what has been sold.
    package var gain: Amount? {
        guard let deposit = portfolio.deposit else { return rows.map(\.gain).total }
        return netWorth.map { $0 - deposit }
    }

    /// The gain as a share of all that was put at stake. A short position's cost is negative, and would otherwise
    /// cancel the others'.
    package var gainPercent: Amount? {
        guard let gain, let stake = portfolio.deposit ?? rows.map(\.cost?.magnitude).total else { return nil }
        return (try? stake + gain)?.percent(from: stake)
    }

    /// The day's change in net worth. Nil if a price has no previous close, except on paper, where such a price counts
    /// as unchanged.
    package var dayChange: Amount? {
        let unknown: Amount? = portfolio.isPaper ? .zero : nil
        return ((rows + soldOut).map { $0.dayChange ?? unknown } + balances.map(\.dayChange)).total
    }

    /// The net worth before the day's after-hours moves. Nil if there are none, or if any part is still in its session.
    private var worthAtClose: Amount? {
        guard rows.contains(where: { $0.valueAtClose != nil }), [.post, .closed].contains(tradingState) else {
            return nil
        }
        return (rows.map { $0.valueAtClose ?? $0.value } + [cash]).total
    }

    /// Whether a price or a rate has yet to come.
    package var isPending: Bool {
        rows.contains { $0.state == .pending } || balances.contains { $0.state == .pending }
    }

    /// Nil unless the net worth is known. `splitsDay` sets the moves after hours apart from the day's.
    package func total(at now: Double, splitsDay: Bool) -> Total? {
        guard let worth = netWorth else { return nil }
        let thisMinute = Seconds.start(of: Seconds.minute, containing: now)
        let staleSince = staleSince(worth: worth)
        let prices = rows.compactMap(\.reading).filter { staleSince != nil || $0.state != .stale }
        var total = Total(
            symbol: portfolio.total, name: portfolio.isPaper ? "Net worth" : "All holdings", worth: worth,
            currency: currency,
            state: staleSince == nil ? tradingState : .stale,
            time: staleSince ?? prices.map(\.tradeTime).max() ?? thisMinute,
            checked: prices.map(\.checked).max() ?? thisMinute)
        total.worthBeforeDay = dayChange.map { worth - $0 }
        total.worthAtClose = splitsDay ? worthAtClose : nil
        total.lastMove = lastMove(to: worth)
        return total
    }

    /// The symbols of the stale prices and rates, even if they are too small a part to make the total stale.
    package var staleSymbols: [Symbol] {
        (rows.compactMap(\.reading) + rates).filter { $0.state == .stale }.map(\.symbol).withoutRepeats
    }

    /// The prices and rates that have a part in the day, but no previous close to measure it from.
    package var symbolsWithoutClose: [Symbol] {
        (rows.compactMap(\.reading) + rates).filter { day.openingPrice(of: $0) == nil }.map(\.symbol)
            .withoutRepeats
    }

    /// The time of the oldest stale part. Nil if the stale parts together are under 1% of the worth, so that one
    /// suspended share does not make the whole total stale.
    private func staleSince(worth: Amount) -> Double? {
        let parts =
            rows.compactMap { row in row.staleSince.map { (since: $0, value: row.value) } }
            + balances.compactMap { cash in cash.staleSince.map { (since: $0, value: cash.value) } }
        let hundredfold = try? parts.map(\.value?.magnitude).total?.scaled(by: Amount(whole: 100), over: .one)
        if let hundredfold, hundredfold < worth.magnitude { return nil }
        return parts.map(\.since).min()
    }

    /// The most active market state among the rows that are not stale. With no such row, as with cash alone, it is
    /// live.
    private var tradingState: MarketState {
        let states = rows.map(\.state).filter { $0 != .stale }
        return states.isEmpty ? .live : [.live, .pre, .post].first(where: states.contains) ?? .closed
    }

    /// The latest price move that changed the total. Moves from before the user's last trade do not count.
    private func lastMove(to worth: Amount) -> Quote.LastMove? {
        let moves = rows.compactMap { $0.reading?.lastMove } + rates.compactMap(\.lastMove)
        guard let pace = moves.map(\.pace).min() else { return nil }
        var times = moves.map(\.time)
        while let time = times.max(), time > portfolio.lastTradeTime {
            let earlier = (rows.map { $0.value(before: time) } + balances.map { $0.value(before: time) }).total
            if let earlier, earlier != worth { return Quote.LastMove(from: earlier, time: time, pace: pace) }
            times.removeAll { $0 == time }
        }
        return nil
    }

    /// Cash in one currency, or the fixed value of something unpriced, at the current rate.
    package struct Balance: Sendable {
        package let amount: Amount
        package let currency: Currency
        /// Nil for cash.
        package let unpriced: Lot?
        let rate: ExchangeRate?
        /// The decimals of the valuation's currency.
        let decimals: Int
        let day: UserDay

        package var value: Amount? { worth(at: rate?.value) }

        package var dayChange: Amount? {
            guard let value, let before = worth(at: rate?.value(at: day.openingPrice(of:))) else { return nil }
            return value - before
        }

        package var state: MarketState {
            guard let rate else { return .pending }
            return rate.isStale ? .stale : .live
        }

        var staleSince: Double? { rate?.readings.filter { $0.state == .stale }.map(\.regularTime).min() }

        /// What the value would be without the ticks made at or after `time`.
        func value(before time: Double) -> Amount? { worth(at: rate?.value { $0.price(before: time) }) }

        private func worth(at rate: Amount?) -> Amount? { amount.worth(at: .one, rate: rate, decimals: decimals) }
    }
}
