import Formats
import Money
import Prices
import Providers
import Refresher
import Store
import World

/// Prices a trade and enters it in the ledger, for `buy`, `sell` and the form in `browse`.
package struct TradeDesk: Sendable {
    /// A price that was fetched longer ago than this is fetched again before a trade, whatever the `interval` setting.
    private static let freshSeconds = 15.0

    private let fetcher: Fetcher

    package init(_ fetcher: Fetcher) { self.fetcher = fetcher }

    private var world: World { fetcher.world }

    /// Fetches the price and the rate first, and so may wait for the network.
    package func freshTrade(_ side: Trade.Side, _ symbol: Symbol, shares: Amount, price given: Amount?) throws -> Trade
    {
        guard symbol != .portfolio else { throw Problem("the portfolio cannot trade itself") }
        guard !symbol.isTotal else { throw Problem("\(symbol.text) is a total, and cannot be traded") }
        // Selling more than is held is refused before any fetch, so that the refusal does not depend on the network.
        let record = try world.home.ledgerFile.account()?[symbol]
        if side == .sell, record == nil,
            (try? world.home.holdingsFile.load())?.holdings?.symbols.contains(symbol) == true
        {
            let command = "tickline hold \(symbol.text.shellWord) SHARES"
            throw Problem(
                "selling is on paper, where you have no \(symbol.text). For your real shares, use: \(command)")
        }
        if side == .sell, shares > (record?.shares ?? .zero) { throw TradeRefusal.notEnoughShares }

        // Even with a given price, a symbol that is neither cached nor held is fetched, to learn its currency.
        let needsPrice = given == nil || (reading(of: symbol) == nil && record == nil)
        let report = needsPrice ? refresh([symbol]) : FetchReport()
        let reading = reading(of: symbol)
        if record == nil, reading == nil, report.unknown.contains(symbol) {
            throw Problem("unknown symbol \(symbol.text)", remedy: "Try: tickline search NAME")
        }
        // Shares that are sold at a price from after a split, but at their old count, could never be given back.
        if record != nil, reading?.quote?.uncheckedSince != nil {
            throw Problem("no provider has said yet whether \(symbol.text) split", remedy: "Try again later.")
        }
        let price = try given ?? currentPrice(of: symbol, reading, report: report)
        let implied = symbol.isSeries ? .dollar : symbol.impliedCurrency
        // A quote that names no currency may be in any unit, so it cannot be traded at. A price that the user gives can
        // still be taken in the unit of the last trade.
        let quoted = reading?.currency == .unknown && given != nil ? nil : reading?.currency
        let currency = quoted ?? record?.lastTrade.currency ?? implied
        guard currency != .unknown else {
            let cause = reading == nil ? report.cause(for: symbol) : "its source names none"
            throw Problem("the currency of \(symbol.text) is not known: \(cause)", remedy: "Try again later.")
        }
        var trade = try Trade(
            side, symbol, shares: shares, price: price, currency: currency, rate: try currentRate(of: currency),
            time: world.now, unitsPerShare: Self.unitsPerShare(of: reading, held: record))
        // A stale quote's close may be of another day than the trade.
        trade.previousClose = reading?.state == .stale ? nil : reading?.day.base
        return trade
    }

    /// What a trade would come to at the prices in the cache.
    package func estimate(_ side: Trade.Side, _ symbol: Symbol, shares: Amount) -> Amount? {
        let lookUp = { (symbol: Symbol) in
            fetcher.settings.ticker(symbol, entry: QuoteCache(home: world.home)[symbol], at: world.now).reading
        }
        guard let reading = lookUp(symbol), reading.state != .stale,
            let rate = ExchangeRate(from: reading.currency, to: PaperAccount.currency, reading: lookUp),
            !rate.isStale
        else { return nil }
        let record = (try? world.home.ledgerFile.account())?[symbol]
        let trade = try? Trade(
            side, symbol, shares: shares, price: reading.price, currency: reading.currency, rate: rate.value,
            time: world.now, unitsPerShare: Self.unitsPerShare(of: reading, held: record))
        return trade?.total
    }

    /// A position keeps the unit that it was opened in, so that its trades add up.
    private static func unitsPerShare(of reading: Reading?, held record: TradeRecord?) -> Amount {
        record?.lastTrade.unitsPerShare ?? reading?.quote?.unitsPerShare ?? .one
    }

    /// Saves the trade, unless this is a dry run, and returns the cash that is left. `sum` formats the amounts in a
    /// refusal.
    package func execute(_ trade: Trade, isDryRun: Bool = false, writingSums sum: (Amount) -> String) throws -> Amount {
        func checkCash(in account: PaperAccount) throws(TradeRefusal) {
            guard trade.side == .buy, trade.total > account.cash else { return }
            throw .shortOfMoney(cost: sum(trade.total), cash: sum(account.cash))
        }
        guard isDryRun else {
            return try world.home.ledgerFile.edit(at: world.now) { ledger in
                try checkCash(in: ledger.account)
                try ledger.record(trade)
            }.cash
        }
        var account = try world.home.ledgerFile.account() ?? PaperAccount()
        try checkCash(in: account)
        try account.apply(trade)
        return account.cash
    }

    private func currentPrice(of symbol: Symbol, _ reading: Reading?, report: FetchReport) throws(Problem) -> Amount {
        if let reading, reading.state != .stale { return reading.price }
        let lack = reading == nil ? "no price" : "only a stale price"
        let cause = symbol.isSeries ? "feed it one" : report.cause(for: symbol)
        throw Problem(
            "\(symbol.text) has \(lack): \(cause)", remedy: "Try again later, or name a price with --price.")
    }

    private func currentRate(of currency: Currency) throws(Problem) -> Amount {
        let symbols = currency.rateSymbols(to: PaperAccount.currency)
        let report = refresh(symbols)
        if let rate = ExchangeRate(from: currency, to: PaperAccount.currency, reading: reading(of:)), !rate.isStale {
            return rate.value
        }
        let cause = symbols.first.map { "\($0.text): \(report.cause(for: $0))" } ?? currency.code
        throw Problem("there is no current exchange rate " + cause, remedy: "Try again later.")
    }

    private func refresh(_ symbols: [Symbol]) -> FetchReport {
        let hasFreshPrice = symbols.compactMap(reading(of:)).contains { reading in
            reading.state != .stale && world.now - reading.checked < Self.freshSeconds
        }
        return fetcher.fetch(symbols, isForced: !hasFreshPrice)
    }

    /// Ignores the quote's refresh period. A long `interval` or a small quota keeps a price live for longer in the
    /// status line, but must not for a trade.
    private func reading(of symbol: Symbol) -> Reading? {
        guard var quote = QuoteCache(home: world.home)[symbol]?.quote else { return nil }
        quote.period = nil
        return fetcher.settings.ticker(symbol, entry: .quote(quote), at: world.now).reading
    }
}
