import Formats
import Prices
import Store

/// The paper portfolio's cash and trades: what the ledger adds up to.
package struct PaperAccount: Equatable, Sendable {
    package static let startingCash: Amount = Amount(whole: 20_000)
    /// The currency of the ledger's cash, totals and rates.
    package static let currency: Currency = .dollar

    /// The cash that the account started with.
    package let deposit: Amount
    package internal(set) var cash: Amount
    /// A record for every symbol ever traded, sold out or not. A dictionary, so that replaying a ledger takes linear
    /// time.
    private var records: [Symbol: TradeRecord] = [:]
    /// The `rank` of the next symbol to go to the end of the list.
    private var nextRank = 0
    /// When the last trade was made, even in a symbol that has since been sold out.
    var lastTradeTime: Double = 0

    package init(cash: Amount = startingCash) {
        deposit = cash
        self.cash = cash
    }

    /// The records of the symbols still held, in the user's order.
    package var held: [TradeRecord] { records.values.filter { $0.shares > .zero }.sorted { $0.rank < $1.rank } }

    package subscript(symbol: Symbol) -> TradeRecord? { records[symbol].flatMap { $0.shares > .zero ? $0 : nil } }

    package func portfolio(at now: Double, beside book: SplitBook = SplitBook()) -> Portfolio {
        func position(_ record: TradeRecord) -> Position {
            var position = Position(
                symbol: record.symbol, shares: record.shares, costs: [Sum(record.cost, Self.currency)], trades: record)
            position.uncheckedSince = book.hasChecked(record.symbol, since: record.opened) ? nil : record.opened
            return position
        }
        // What was sold out lately still counts in the day's change.
        let soldOut = records.values.filter { $0.shares == .zero && now - $0.lastTrade.time < Seconds.longWeekend }
        return Portfolio(
            positions: held.map(position), cash: [(cash, Self.currency)],
            soldOut: soldOut.sorted { $0.rank < $1.rank }.map(position), deposit: deposit, lastTradeTime: lastTradeTime)
    }

    /// A trade that is refused changes nothing.
    package mutating func apply(_ trade: Trade) throws(TradeRefusal) {
        var record = records[trade.symbol] ?? TradeRecord(lastTrade: trade)
        guard trade.side == .sell || trade.total <= cash else { throw .notEnoughMoney }
        let isNew = record.shares == .zero
        try record.apply(trade)
        guard let cashAfter = try? cash + trade.cashFlow else { throw .tooLarge }

        cash = cashAfter
        lastTradeTime = trade.time
        if isNew { putLast(record) } else { records[trade.symbol] = record }
    }

    mutating func apply(_ split: Split, of symbol: Symbol, gaining gained: Amount) throws(TradeRefusal) {
        guard var record = self[symbol] else { throw .notHeld(symbol) }
        try record.apply(split, gaining: gained)
        records[symbol] = record
    }

    /// Moves a held symbol to `place` in the user's order, counting from 1.
    package mutating func move(_ symbol: Symbol, to place: Int) throws(TradeRefusal) {
        guard let moved = self[symbol] else { throw .notHeld(symbol) }
        let others = held.filter { $0.symbol != symbol }
        for record in [moved] + others.dropFirst(max(place, 1) - 1) { putLast(record) }
    }

    private mutating func putLast(_ record: TradeRecord) {
        var record = record
        record.rank = nextRank
        nextRank += 1
        records[record.symbol] = record
    }
}
