import Formats
import Prices

/// A sum in a currency.
package struct Sum: Equatable, Sendable {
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
    package internal(set) var costs: [Sum]?
    /// A position is large, and real holdings have none.
    private enum Trades {
        case unknown
        indirect case known(Position)
    }

    private let trades: Trades

    init(symbol: Symbol, shares: Amount, costs: [Sum], position: Position? = nil) {
        self.symbol = symbol
        self.shares = shares
        self.costs = costs
        trades = position.map(Trades.known) ?? .unknown
    }

    /// For a stake on paper, whose trades are known.
    var position: Position? { if case .known(let position) = trades { position } else { nil } }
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
    /// On paper, the cash that there was at the start.
    package internal(set) var deposit: Amount?
    /// A tick from before this moved another total than ours.
    package internal(set) var lastTradeTime: Double = 0

    package var symbols: [Symbol] { stakes.map(\.symbol) + soldOut.map(\.symbol) }

    /// The same for as long as they are.
    package var makeup: String {
        (stakes.map { $0.symbol.key + " " + $0.shares.text } + cash.map { $0.currency.code + " " + $0.amount.text })
            .joined(by: " ").fingerprint
    }

    /// The rates that value them in `currency`. `unit` gives a symbol's currency as it is quoted now.
    package func rateSymbols(to currency: Currency, unit: (Symbol) -> Currency?) -> [Symbol] {
        var others: [Currency] = []
        func note(_ other: Currency?) {
            if let other, other != currency, !others.contains(other) { others.append(other) }
        }
        for part in [stakes, soldOut] {
            for stake in part {
                note(unit(stake.symbol) ?? stake.position?.lastTrade.currency)
                for cost in stake.costs ?? [] { note(cost.currency) }
            }
        }
        for sum in cash { note(sum.currency) }
        return others.flatMap { $0.rateSymbols(to: currency) }.withoutRepeats
    }
}
