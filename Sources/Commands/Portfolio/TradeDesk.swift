import Portfolio
import Prices
import Providers
import Store

/// Prices a trade and enters it in the ledger, for `buy`, `sell` and the form in `browse`.
struct TradeDesk: Sendable {
    let world: World
    let services: Services

    private var settings: Settings { services.settings }

    /// Fetches what is due first, and so may wait for the network.
    func freshTrade(_ side: Trade.Side, _ symbol: Symbol, shares: Amount, price given: Amount?) throws -> Trade {
        // Refusing these needs no price, so it does not depend on getting one.
        let position = try world.ledgerFile.holdings(at: world.now)?[symbol]
        if side == .sell, Decimal(shares) > position?.shares ?? 0 { throw TradeRefusal.notEnoughShares }
        let needsPrice = given == nil || (reading(of: symbol) == nil && position == nil)
        let priceReport = needsPrice ? refresh(symbol) : RefreshReport()
        let currency = reading(of: symbol)?.quote.currency ?? position?.lastTrade.currency
        let rateReport = currency?.rateSymbol.map(refresh) ?? RefreshReport()
        return try trade(side, symbol, shares: shares, price: given, knownCurrency: currency) {
            ($0 == symbol ? priceReport : rateReport).cause(for: $0)
        }
    }

    /// From the cache alone. `cause` says why a symbol has no good price.
    func trade(
        _ side: Trade.Side, _ symbol: Symbol, shares: Amount, price given: Amount? = nil,
        knownCurrency: Currency? = nil,
        cause: (Symbol) -> String = { _ in "it has not been fetched yet" }
    ) throws -> Trade {
        guard symbol != .portfolio else { throw Failure("the portfolio cannot trade itself") }
        let reading = reading(of: symbol)
        guard let price = given ?? (reading?.state == .stale ? nil : reading?.price) else {
            throw Failure(
                "\(symbol.text) has \(reading == nil ? "no price" : "only a stale price"): \(symbol.isSeries ? "feed it one" : cause(symbol))",
                nextStep: "Try again later, or name a price with --price.")
        }
        // Only a symbol without an exchange's suffix is taken to be in dollars.
        guard let currency = reading?.quote.currency ?? knownCurrency ?? (symbol.text.contains(".") ? nil : .dollar)
        else {
            throw Failure(
                "the currency of \(symbol.text) is not known: \(cause(symbol))",
                nextStep: "Try again when it has a price.")
        }
        var trade = try Trade(
            side, symbol, shares: shares, price: price, currency: currency, rate: try rate(of: currency, cause),
            time: world.now)
        // A trade at a price of one's own choosing is not part of the market's day.
        if given == nil { trade.previousClose = reading?.base }
        return trade
    }

    /// Gives the cash that is left. The trade is on the disk by then, unless this is a dry run.
    func execute(_ trade: Trade, isDryRun: Bool = false) throws -> Amount? {
        guard isDryRun else {
            return try world.ledgerFile.edit(at: world.now) { try $0.record(trade) }.holdings.cash.cents
        }
        var ledger = try world.ledgerFile.load(at: world.now)
        try ledger.record(trade)
        return ledger.holdings.cash.cents
    }

    private func rate(of currency: Currency, _ cause: (Symbol) -> String) throws(Failure) -> Amount {
        guard let symbol = currency.rateSymbol else { return .one }
        guard let reading = reading(of: symbol), reading.state != .stale,
            let rate = currency.dollarRate(fromPrice: reading.price)
        else {
            throw Failure(
                "there is no current exchange rate \(symbol.text): \(cause(symbol))", nextStep: "Try again later.")
        }
        return rate
    }

    private func refresh(_ symbol: Symbol) -> RefreshReport {
        services.fetch([symbol], isForced: reading(of: symbol)?.state ?? .stale == .stale)
    }

    private func reading(of symbol: Symbol) -> Reading? {
        settings.ticker(symbol, entry: QuoteCache(home: world.home)[symbol], at: world.now).reading
    }
}
