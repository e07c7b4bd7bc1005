import Portfolio
import Prices
import Providers
import Store

/// Prices a trade and enters it in the ledger, for `buy`, `sell` and the form in `browse`.
package struct TradeDesk: Sendable {
    private let fetcher: Fetcher

    package init(_ fetcher: Fetcher) { self.fetcher = fetcher }

    private var world: World { fetcher.world }

    /// Fetches what is due first, and so may wait for the network.
    package func freshTrade(_ side: Trade.Side, _ symbol: Symbol, shares: Amount, price given: Amount?) throws -> Trade
    {
        world.ledgerFile.repairSummary(at: world.now)
        // Refusing these needs no price, so it does not depend on getting one.
        let position = try world.ledgerFile.holdings(at: world.now)?[symbol]
        if side == .sell, shares > position?.shares ?? .zero { throw TradeRefusal.notEnoughShares }
        let needsPrice = given == nil || (reading(of: symbol) == nil && position == nil)
        let priceReport = needsPrice ? refresh([symbol]) : RefreshReport()
        let currency = reading(of: symbol)?.quote.currency ?? position?.lastTrade.currency
        let rateReport = refresh(currency?.rateSymbols(to: Holdings.currency) ?? [])
        if position == nil, priceReport.unknown.contains(symbol), reading(of: symbol) == nil {
            throw Failure("unknown symbol \(symbol.text)", nextStep: "Try: tickline search NAME")
        }
        return try trade(side, symbol, shares: shares, price: given, knownCurrency: currency) {
            ($0 == symbol ? priceReport : rateReport).cause(for: $0)
        }
    }

    /// From the cache alone. `cause` says why a symbol has no good price.
    package func trade(
        _ side: Trade.Side, _ symbol: Symbol, shares: Amount, price given: Amount? = nil,
        knownCurrency: Currency? = nil,
        cause: (Symbol) -> String = { _ in "it has not been fetched yet" }
    ) throws -> Trade {
        guard symbol != .portfolio else { throw Failure("the portfolio cannot trade itself") }
        let reading = reading(of: symbol)
        guard let price = given ?? (reading?.state == .stale ? nil : reading?.price) else {
            let lack = reading == nil ? "no price" : "only a stale price"
            let reason = symbol.isSeries ? "feed it one" : cause(symbol)
            throw Failure(
                "\(symbol.text) has \(lack): \(reason)",
                nextStep: "Try again later, or name a price with --price.")
        }
        let implied = symbol.isSeries ? .dollar : symbol.impliedCurrency
        let currency = reading?.quote.currency ?? knownCurrency ?? implied
        guard currency != .unknown else {
            let reason = reading == nil ? cause(symbol) : "its source names none"
            throw Failure(
                "the currency of \(symbol.text) is not known: \(reason)",
                nextStep: "Try again later.")
        }
        var trade = try Trade(
            side, symbol, shares: shares, price: price, currency: currency, rate: try rate(of: currency, cause),
            time: world.now)
        trade.previousClose = reading?.closeBeforeDay
        return trade
    }

    /// Gives the cash that is left. The trade is on the disk by then, unless this is a dry run.
    package func execute(_ trade: Trade, isDryRun: Bool = false) throws -> Amount {
        guard isDryRun else { return try world.ledgerFile.edit(at: world.now) { try $0.record(trade) }.cash }
        var holdings = try world.ledgerFile.holdings(at: world.now) ?? Holdings()
        try holdings.apply(trade)
        return holdings.cash
    }

    private func rate(of currency: Currency, _ cause: (Symbol) -> String) throws(Failure) -> Amount {
        if let rate = ExchangeRate(from: currency, to: Holdings.currency, reading: reading(of:)), !rate.isStale {
            return rate.value
        }
        let reason =
            currency.rateSymbols(to: Holdings.currency).first.map { "\($0.text): \(cause($0))" } ?? currency.code
        throw Failure("there is no current exchange rate " + reason, nextStep: "Try again later.")
    }

    private func refresh(_ symbols: [Symbol]) -> RefreshReport {
        let hasNoGoodPrice = symbols.compactMap(reading(of:)).allSatisfy { $0.state == .stale }
        return fetcher.fetch(symbols, isForced: hasNoGoodPrice)
    }

    private func reading(of symbol: Symbol) -> Reading? {
        fetcher.settings.ticker(symbol, entry: QuoteCache(home: world.home)[symbol], at: world.now).reading
    }
}
