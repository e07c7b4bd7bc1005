/// Every trade of one made-up listing over some days, from which both a provider's answer and the truth can be read.
struct Tape: Sendable {
    enum Part { case pre, regular, post }

    struct Trade {
        let time: Double
        let price: Double
        let part: Part
        /// The midnight, in UTC, that the trade's session is counted from.
        let session: Double
    }

    /// In hours from a session's midnight.
    struct Hours {
        let regular: ClosedRange<Double>
        var extended: ClosedRange<Double>?
    }

    let name: String
    let type: String
    let currency: String
    let hours: Hours
    private(set) var trades: [Trade] = []

    /// It trades every half hour of the `days` after Monday. The price changes only every fourth hour, by up to `swing`,
    /// so that in between a total's day can change while its worth stands still.
    init(
        _ name: String, _ type: String, _ currency: String, price start: Double, swing: Double, hours: Hours,
        days: [Int], random: inout Seeded
    ) {
        self.name = name
        self.type = type
        self.currency = currency
        self.hours = hours
        var close = start
        for session in days.map({ monday + Double($0) * day }) {
            var price = close
            let span = hours.extended ?? hours.regular
            for clock in stride(from: span.lowerBound, through: span.upperBound, by: 0.5) {
                let part: Part =
                    hours.regular.contains(clock) ? .regular : clock < hours.regular.lowerBound ? .pre : .post
                if type == "MUTUALFUND" || (clock + 24).truncatingRemainder(dividingBy: 4) == 1 {
                    price =
                        (price * (1 + Double.random(in: -swing...swing, using: &random)) * 10_000).rounded() / 10_000
                }
                if part == .regular { close = price }
                // A provider tells of a trade outside regular hours only by its price.
                guard part == .regular || price != close else { continue }
                trades.append(Trade(time: session + clock * hour, price: price, part: part, session: session))
            }
        }
    }

    func lastRegularTrade(at now: Double) -> Trade? { trades.last { $0.part == .regular && $0.time <= now } }

    /// The trade whose price is shown. Once after-hours have ended, that is the close, unless they moved by 1% or more.
    func shownTrade(at now: Double) -> Trade? {
        guard let last = trades.last(where: { $0.time <= now }), let close = lastRegularTrade(at: now) else {
            return nil
        }
        let hasEnded = last.part == .post && now >= last.session + day
        return hasEnded && abs(last.price / close.price - 1) < 0.00995 ? close : last
    }

    /// When the price became that of `trade`.
    func lastChange(upTo trade: Trade) -> Double {
        trades.filter { $0.time <= trade.time }.reversed().prefix { $0.price == trade.price }.last?.time ?? trade.time
    }

    func close(before trade: Trade) -> Double? { closingTrade(before: trade)?.price }

    private func closingTrade(before trade: Trade) -> Trade? {
        trades.last { $0.part == .regular && $0.session < trade.session }
    }

    /// What Yahoo would say of it, if it gave each trade that `price`.
    func listing(at now: Double, price: (Trade) -> Double = \.price) -> Market.Listing? {
        guard let last = lastRegularTrade(at: now), let shown = shownTrade(at: now),
            let close = closingTrade(before: last)
        else { return nil }
        func time(_ clock: Double) -> Double { shown.session + clock * hour }
        let periods = Market.hours(
            open: time(hours.regular.lowerBound), close: time(hours.regular.upperBound) + 1,
            early: hours.extended.map { time($0.lowerBound) }, late: hours.extended.map { _ in time(24) })
        return Market.Listing(
            price: "\(price(last))", close: "\(price(close))", currency: currency, type: type, time: last.time,
            meta: periods + #","fulldayPrice":\#(price(shown))"#)
    }
}
