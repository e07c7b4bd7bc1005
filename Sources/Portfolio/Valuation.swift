import Prices

/// Cash and positions at current prices, in one currency.
package struct Valuation: Sendable {
    package let account: PaperAccount
    package let currency: Currency
    package let rows: [Row]
    private let soldOut: [Row]

    /// The cash and costs of `holdings` are in `currency` already; prices are turned into it.
    package init(_ account: PaperAccount, in currency: Currency, at now: Double, reading: (Symbol) -> Reading?) {
        self.account = account
        self.currency = currency
        rows = account.positions.map { Row($0, in: currency, reading: reading) }
        soldOut = account.soldOut(at: now).map { Row($0, in: currency, reading: reading) }
    }

    /// The paper portfolio before its first trade.
    package static var untouched: Valuation { Valuation(PaperAccount(), in: PaperAccount.currency, at: 0) { _ in nil } }

    package subscript(symbol: Symbol) -> Row? { rows.first { $0.position.symbol == symbol } }

    package var cash: Amount { account.cash.rounded(to: currency.decimals) }

    /// Nil if it is too large to hold.
    package var netWorth: Amount? { total(of: \.value) }

    private func total(of value: (Row) -> Amount?) -> Amount? { ([cash] + rows.map(value)).total }

    /// Net worth as the quote of `@portfolio`.
    package func quote(at now: Double) -> Quote? {
        guard let worth = netWorth else { return nil }
        let quotes = rows.compactMap(\.reading?.quote)
        let thisMinute = (now / Seconds.minute).rounded(.down) * Seconds.minute
        let staleSince = rows.compactMap(\.staleSince).min()
        var quote = Quote(
            symbol: .portfolio, price: worth, time: staleSince ?? quotes.map(\.time).max() ?? thisMinute,
            checked: quotes.map(\.checked).max() ?? thisMinute, source: "portfolio")
        quote.name = "Net worth"
        quote.kind = .other
        quote.currency = currency
        let dayChanges: [Amount?] = (rows + soldOut).map { $0.dayChange ?? .zero }
        quote.previousClose = dayChanges.total.map { worth - $0 }
        // The parts have been judged one by one, so the total has no age limit of its own.
        quote.period = Seconds.week
        let states = rows.isEmpty ? [.live] : rows.map(\.state)
        quote.declaredState = [.stale, .live, .pre, .post].first(where: states.contains) ?? .closed
        quote.tick = lastTick(to: worth)
        return quote
    }

    /// The latest move of a price that shows in the total. One from before the user's last trade is history.
    private func lastTick(to worth: Amount) -> Quote.Tick? {
        let times = rows.flatMap(\.readings).compactMap(\.tick?.time)
        for time in times.sorted(by: >) where time > account.lastTradeTime {
            let earlier = total { $0.value(before: time) }
            if let earlier, earlier != worth { return Quote.Tick(from: earlier, time: time) }
        }
        return nil
    }
}
