import Prices

/// The paper portfolio's cash and positions: what the ledger adds up to.
package struct PaperAccount: Equatable, Sendable {
    package static let startingCash: Amount = Amount(whole: 20_000)
    /// The currency of the ledger's cash, totals and rates.
    package static let currency: Currency = .dollar

    /// A trading day can last through a long weekend.
    static let longestDay: Double = 4 * Seconds.day

    /// The cash that it started with.
    package let deposit: Amount
    package internal(set) var cash: Amount
    package internal(set) var positions: [Position] = []
    /// Positions sold out lately, which still count in the day's change.
    var soldOut: [Position] = []
    /// When the last trade was made, even of a position that has since been closed.
    var lastTradeTime: Double = 0

    package init(cash: Amount = startingCash) {
        deposit = cash
        self.cash = cash
    }

    package subscript(symbol: Symbol) -> Position? { positions.first { $0.symbol == symbol } }

    package func assets(at now: Double) -> Assets {
        func stake(_ position: Position) -> Stake {
            Stake(
                symbol: position.symbol, shares: position.shares, costs: [Sum(position.cost, Self.currency)],
                position: position)
        }
        return Assets(
            total: .portfolio, stakes: positions.map(stake), cash: [(cash, Self.currency)],
            soldOut: soldOut(at: now).map(stake), deposit: deposit, lastTradeTime: lastTradeTime)
    }

    func soldOut(at now: Double) -> [Position] { soldOut.filter { now - $0.lastTrade.time < Self.longestDay } }

    /// Changes nothing if it refuses.
    package mutating func apply(_ trade: Trade) throws(TradeRefusal) {
        let index = positions.firstIndex { $0.symbol == trade.symbol }
        let known = index.map { positions[$0] } ?? soldOut.first { $0.symbol == trade.symbol }
        var position = known ?? Position(lastTrade: trade)
        guard trade.side == .sell || trade.total <= cash else { throw .notEnoughMoney }
        try position.apply(trade)
        guard let cashAfter = try? cash + (trade.side == .buy ? -trade.total : trade.total) else { throw .tooLarge }

        cash = cashAfter
        lastTradeTime = trade.time
        soldOut = soldOut(at: trade.time).filter { $0.symbol != trade.symbol }
        if position.shares == .zero {
            soldOut.append(position)
            if let index { positions.remove(at: index) }
        } else if let index {
            positions[index] = position
        } else {
            positions.append(position)
        }
    }

    /// `place` counts from 1.
    package mutating func move(_ symbol: Symbol, to place: Int) throws(TradeRefusal) {
        guard let index = positions.firstIndex(where: { $0.symbol == symbol }) else { throw .notHeld(symbol) }
        let position = positions.remove(at: index)
        positions.insert(position, at: min(max(place, 1) - 1, positions.count))
    }
}
