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

    /// The same sum in pounds if it is in pence, and otherwise as it is.
    package var inWholeUnits: Sum? {
        currency.flatMap { unit in unit.convert(amount, to: unit.major).map { Sum($0, unit.major) } }
    }
}

extension Quote {
    /// What so many shares are worth, in pounds and not pence.
    package func worth(of shares: Amount) -> Sum? {
        try? Sum(shares * price * unitsPerShare, currency).inWholeUnits
    }
}

/// All that is held of one symbol, really or on paper.
package struct Position: Sendable {
    package let symbol: Symbol
    /// Negative for a short position.
    package internal(set) var shares: Amount
    /// One sum for each currency that was paid. Nil if any part of the cost is not known.
    package internal(set) var costs: [Sum]?
    /// 100 where the shares are an option's contracts, and a hundredth where they are a bond's face value.
    package internal(set) var unitsPerShare: Amount
    /// Whether a split has made its count of shares wrong, so that it has no worth until the user settles that.
    package internal(set) var hasSplit: Bool = false
    /// When its oldest shares were counted, if the checks for splits do not reach back that far.
    package internal(set) var uncheckedSince: Double?
    /// The real lots that say when they were bought.
    var purchases: [Lot] = []
    private let history: History

    /// Keeps the large record out of line, so that real positions, which have none, stay cheap to copy.
    private enum History {
        case unknown
        indirect case known(TradeRecord)
    }

    init(symbol: Symbol, shares: Amount, costs: [Sum], trades: TradeRecord? = nil) {
        self.symbol = symbol
        self.shares = shares
        self.costs = costs
        unitsPerShare = trades?.lastTrade.unitsPerShare ?? .one
        history = trades.map(History.known) ?? .unknown
    }

    /// The worth of its shares, less those that were `traded`, at a price and a rate.
    func worth(without traded: Amount = .zero, at price: Amount?, rate: Amount?, decimals: Int) -> Amount? {
        hasSplit ? nil : (try? (shares - traded) * unitsPerShare)?.worth(at: price, rate: rate, decimals: decimals)
    }

    /// Whether a split that we have not heard of may lie between its count and this entry's price.
    package func isUnchecked(at entry: CacheEntry) -> Bool {
        guard entry.uncheckedSince != nil || uncheckedSince != nil, let quote = entry.quote else { return false }
        return quote.canSplit && (quote.uncheckedSince != nil || uncheckedSince ?? .infinity < quote.tradingDay.open)
    }

    /// Nil for a real position. On paper, the last trade stands in for a missing price or rate.
    var trades: TradeRecord? { if case .known(let record) = history { record } else { nil } }
}

/// Positions and cash, ready to be valued: the user's real holdings, or what the paper ledger adds up to.
package struct Portfolio: Sendable {
    package let positions: [Position]
    /// One sum for each currency.
    let cash: [(amount: Amount, currency: Currency)]
    /// The lots that the positions and the cash were added up from. Empty on paper.
    package internal(set) var lots: [Lot] = []
    /// The lots that count at a fixed value, or that the total lacks.
    package internal(set) var unpriced: [Lot] = []
    /// Positions that were sold out lately, which still count in the day's change.
    var soldOut: [Position] = []
    /// On paper, the cash that there was at the start, from which the gain counts.
    package internal(set) var deposit: Amount?
    /// When the last paper trade was made. Price moves from before then applied to other positions, so they do not
    /// highlight the total.
    package internal(set) var lastTradeTime: Double = 0

    /// The unpriced lots whose value is not known either.
    package var missing: [Lot] { unpriced.filter { $0.subject == .unpriced(nil) } }

    package var isPaper: Bool { deposit != nil }
    /// The symbol that stands for its total.
    package var total: Symbol { isPaper ? .portfolio : .holdings }

    /// The positions and then those that were sold out. Real holdings have none of these, and so are not copied.
    var allPositions: [Position] { soldOut.isEmpty ? positions : positions + soldOut }

    package var symbols: [Symbol] { allPositions.map(\.symbol) }

    /// The symbols whose day's range is needed, to tell whether a lot was bought that day.
    package var purchasedSymbols: [Symbol] { positions.filter { !$0.purchases.isEmpty }.map(\.symbol) }

    /// A fingerprint of what is held, which changes whenever a symbol, a share count or the cash does.
    package var makeup: String {
        let shares = positions.map { $0.symbol.key + " " + $0.shares.text }
        let sums = cash.map { $0.currency.code + " " + $0.amount.text }
        return (shares + sums + unpriced.map(\.amount.text)).joined(by: " ").fingerprint
    }

    /// The symbols of the exchange rates needed to value it in `currency`. `unit` gives the currency of a symbol's
    /// quote.
    package func rateSymbols(to currency: Currency, unit: (Symbol) -> Currency?) -> [Symbol] {
        var others: [Currency] = []
        func note(_ other: Currency?) {
            if let other, other != currency, !others.contains(other) { others.append(other) }
        }
        for position in allPositions {
            note(unit(position.symbol) ?? position.trades?.lastTrade.currency)
            for cost in position.costs ?? [] { note(cost.currency) }
            for lot in position.purchases { note(lot.cost?.money.currency) }
        }
        for sum in cash { note(sum.currency) }
        for lot in unpriced { if case .unpriced(let other) = lot.subject { note(other) } }
        return others.flatMap { $0.rateSymbols(to: currency) }.withoutRepeats
    }
}
