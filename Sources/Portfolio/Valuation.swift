import Prices

/// The portfolio at current prices, in dollars.
package struct Valuation: Sendable {
    package struct Row: Sendable {
        package let position: Position
        package let reading: Reading?
        private let exchangeRate: ExchangeRate?
        /// Whether a price or a rate was missing, so that the last trade's stands in.
        package let isEstimate: Bool
        let price: Amount
        let rate: Amount

        init(_ position: Position, reading lookUp: (Symbol) -> Reading?) {
            self.position = position
            let trade = position.lastTrade
            // A price in another currency than the trade's has no rate of ours to go with it.
            reading = lookUp(position.symbol).flatMap { $0.quote.currency == trade.currency ? $0 : nil }
            exchangeRate = ExchangeRate(of: trade.currency, reading: lookUp)
            isEstimate = reading == nil || exchangeRate == nil
            price = reading?.price ?? trade.price
            rate = exchangeRate?.dollars ?? trade.rate
            value = Self.value(shares: position.shares, price: price, rate: rate)
        }

        package let value: Decimal
        var rateReading: Reading? { exchangeRate?.reading }
        package var gain: Decimal { value - position.cost }

        package var state: MarketState {
            isEstimate || rateReading?.state == .stale ? .stale : reading?.state ?? .stale
        }

        /// When the oldest of its doubtful parts was last right.
        package var staleSince: Double? {
            let times = [reading, rateReading].compactMap { $0?.state == .stale ? $0?.quote.time : nil }
            return (times + (isEstimate ? [position.lastTrade.time] : [])).min()
        }

        /// Shares traded since the last close count from their own price, so that buying is neither gain nor loss.
        package var dayChange: Decimal? {
            guard let reading, let base = reading.closeBeforeDay else { return nil }
            var (heldAtClose, spent) = (position.shares, Decimal(0))
            if let trades = position.dayTrades, trades.previousClose ?? base == base,
                reading.quote.time - position.lastTrade.time < Seconds.day
            {
                (heldAtClose, spent) = (position.shares - trades.shares, trades.spent)
            }
            return (position.shares * Decimal(price) - heldAtClose * Decimal(base) - spent) * Decimal(rate)
        }

        /// The value before every tick from `time` on.
        fileprivate func value(before time: Double) -> Decimal {
            func earlier(_ reading: Reading?) -> Amount? { reading?.tick.flatMap { $0.time >= time ? $0.from : nil } }
            let earlierRate = earlier(rateReading).flatMap { exchangeRate?.dollars(at: $0) }
            guard earlier(reading) != nil || earlierRate != nil else { return value }
            return Self.value(shares: position.shares, price: earlier(reading) ?? price, rate: earlierRate ?? rate)
        }

        /// To the cent, so that the rows add up to the total as they are shown.
        private static func value(shares: Decimal, price: Amount, rate: Amount) -> Decimal {
            let exact = rate == .one ? shares * Decimal(price) : shares * Decimal(price) * Decimal(rate)
            return exact.cents.map(Decimal.init) ?? exact
        }
    }

    package let holdings: Holdings
    package let rows: [Row]
    private let soldOut: [Row]

    package init(_ holdings: Holdings = Holdings(), at now: Double, reading: (Symbol) -> Reading? = { _ in nil }) {
        soldOut = holdings.soldOut(at: now).map { Row($0, reading: reading) }
        self.holdings = holdings
        rows = holdings.positions.map { Row($0, reading: reading) }
    }

    package subscript(symbol: Symbol) -> Row? { rows.first { $0.position.symbol == symbol } }

    package var netWorth: Decimal { rows.reduce(holdings.cash) { $0 + $1.value } }

    /// Net worth as the quote of `@portfolio`; nil if it is too large to show.
    package func quote(at now: Double) -> Quote? {
        let total = netWorth
        guard let worth = total.cents else { return nil }
        let quotes = rows.compactMap(\.reading?.quote)
        let thisMinute = (now / Seconds.minute).rounded(.down) * Seconds.minute
        let staleSince = rows.compactMap(\.staleSince).min()
        var quote = Quote(
            symbol: .portfolio, price: worth, time: staleSince ?? quotes.map(\.time).max() ?? thisMinute,
            checked: quotes.map(\.checked).max() ?? thisMinute, source: "portfolio")
        quote.name = "Net worth"
        quote.kind = .other
        quote.previousClose = (rows + soldOut).reduce(total) { $0 - ($1.dayChange ?? 0) }.cents
        // The parts have been judged one by one, so the total has no age limit of its own.
        quote.period = Seconds.week
        let states = rows.isEmpty ? [.live] : rows.map(\.state)
        quote.declaredState = [.stale, .live, .pre, .post].first(where: states.contains) ?? .closed
        quote.tick = lastTick(to: worth)
        return quote
    }

    /// The latest move of a price that shows in the total. One from before the user's last trade is history.
    private func lastTick(to worth: Amount) -> Quote.Tick? {
        let times = rows.flatMap { [$0.reading, $0.rateReading] }.compactMap { $0?.tick?.time }
        for time in times.sorted(by: >) where time > holdings.lastTradeTime {
            let earlier = rows.reduce(holdings.cash) { $0 + $1.value(before: time) }.cents
            if let earlier, earlier != worth { return Quote.Tick(from: earlier, time: time) }
        }
        return nil
    }
}

extension Reading {
    /// What a holding's day is measured from. After hours that is still yesterday's close, so the day's result stays.
    package var closeBeforeDay: Amount? { state == .post ? quote.previousClose : base }
}
