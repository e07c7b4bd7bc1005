import Formats
import Prices

/// The paper portfolio's cash and trades: what the ledger adds up to.
package struct PaperAccount: Equatable, Sendable {
    package static let startingCash: Amount = Amount(whole: 20_000)
    /// The currency of the ledger's cash, totals and rates.
    package static let currency: Currency = .dollar

    /// A trading day can last through a long weekend.
    static let longestDay: Double = 4 * Seconds.day

    /// The cash that the account started with.
    package let deposit: Amount
    package internal(set) var cash: Amount
    package internal(set) var held: [TradeRecord] = []
    /// Symbols sold out lately, which still count in the day's change.
    var soldOut: [TradeRecord] = []
    /// When the last trade was made, even in a symbol that has since been sold out.
    var lastTradeTime: Double = 0

    package init(cash: Amount = startingCash) {
        deposit = cash
        self.cash = cash
    }

    package subscript(symbol: Symbol) -> TradeRecord? { held.first { $0.symbol == symbol } }

    package func portfolio(at now: Double) -> Portfolio {
        func position(_ record: TradeRecord) -> Position {
            Position(
                symbol: record.symbol, shares: record.shares, costs: [Sum(record.cost, Self.currency)], trades: record)
        }
        return Portfolio(
            positions: held.map(position), cash: [(cash, Self.currency)],
            soldOut: soldOut(at: now).map(position), deposit: deposit, lastTradeTime: lastTradeTime)
    }

    func soldOut(at now: Double) -> [TradeRecord] { soldOut.filter { now - $0.lastTrade.time < Self.longestDay } }

    /// A trade that is refused changes nothing.
    package mutating func apply(_ trade: Trade) throws(TradeRefusal) {
        let index = held.firstIndex { $0.symbol == trade.symbol }
        let known = index.map { held[$0] } ?? soldOut.first { $0.symbol == trade.symbol }
        var record = known ?? TradeRecord(lastTrade: trade)
        guard trade.side == .sell || trade.total <= cash else { throw .notEnoughMoney }
        try record.apply(trade)
        guard let cashAfter = try? cash + trade.cashFlow else { throw .tooLarge }

        cash = cashAfter
        lastTradeTime = trade.time
        soldOut = soldOut(at: trade.time).filter { $0.symbol != trade.symbol }
        if record.shares == .zero {
            soldOut.append(record)
            if let index { held.remove(at: index) }
        } else if let index {
            held[index] = record
        } else {
            held.append(record)
        }
    }

    /// `place` counts from 1.
    package mutating func move(_ symbol: Symbol, to place: Int) throws(TradeRefusal) {
        guard let index = held.firstIndex(where: { $0.symbol == symbol }) else { throw .notHeld(symbol) }
        let record = held.remove(at: index)
        held.insert(record, at: min(max(place, 1) - 1, held.count))
    }
}
