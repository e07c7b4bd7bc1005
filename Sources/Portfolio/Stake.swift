import Prices

/// A sum in a currency.
package struct Money: Equatable, Sendable {
    package let amount: Amount
    /// Nil for a cost in the listing's own unit, whatever that turns out to be.
    package let currency: Currency?

    package init(_ amount: Amount, _ currency: Currency?) {
        self.amount = amount
        self.currency = currency
    }
}

/// What is held of one symbol, really or on paper: all that valuing it takes.
package struct Stake: Sendable {
    package let symbol: Symbol
    /// Negative for a short position.
    package internal(set) var shares: Amount
    /// One for each currency that was paid. Nil if any part of the cost is not known.
    package internal(set) var costs: [Money]?
    /// For a stake on paper, whose trades are known.
    var position: Position?

    /// The symbols that turn its price, quoted in `unit`, and its costs into `currency`.
    func rateSymbols(quotedIn unit: Currency?, to currency: Currency) -> [Symbol] {
        var symbols = (unit ?? position?.lastTrade.currency)?.rateSymbols(to: currency) ?? []
        for cost in costs ?? [] { symbols += cost.currency?.rateSymbols(to: currency) ?? [] }
        return symbols
    }
}

/// Stakes and cash, ready to be valued.
package struct Assets: Sendable {
    /// The ticker that shows their total.
    package let total: Symbol
    package let stakes: [Stake]
    /// One for each currency.
    let cash: [(amount: Amount, currency: Currency)]
    /// Stakes that were given up lately, which still count in the day's change.
    var soldOut: [Stake] = []
    /// A tick from before this moved another total than ours.
    package internal(set) var lastTradeTime: Double = 0

    package var symbols: [Symbol] { (stakes + soldOut).map(\.symbol) }

    /// The rates that value them in `currency`. `unit` gives a symbol's currency as it is quoted now.
    package func rateSymbols(to currency: Currency, unit: (Symbol) -> Currency?) -> [Symbol] {
        let ofStakes = (stakes + soldOut).flatMap { $0.rateSymbols(quotedIn: unit($0.symbol), to: currency) }
        return (ofStakes + cash.flatMap { $0.currency.rateSymbols(to: currency) }).withoutRepeats
    }
}
