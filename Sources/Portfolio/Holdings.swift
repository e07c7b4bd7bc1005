import Formats
import Prices

/// What the portfolio holds of one symbol.
package struct Position: Equatable, Sendable {
    /// The trades made since one close, netted.
    struct DayTrades: Equatable, Sendable {
        /// Nil if the trades were made without a quote.
        var previousClose: Amount?
        var shares: Decimal = 0
        /// In the listing's currency.
        var spent: Decimal = 0
    }

    package internal(set) var shares: Decimal = 0
    /// Dollars paid for the shares still held, at their average cost.
    package internal(set) var cost: Decimal = 0
    /// The last price that we can vouch for when the cache has none.
    package internal(set) var lastTrade: Trade
    var dayTrades: DayTrades?

    package var symbol: Symbol { lastTrade.symbol }

    fileprivate mutating func apply(_ trade: Trade) throws(TradeRefusal) {
        let traded = trade.side == .buy ? Decimal(trade.shares) : -Decimal(trade.shares)
        guard shares + traded >= 0 else { throw .notEnoughShares }
        let exactCost = trade.side == .buy ? cost + Decimal(trade.total) : cost * (shares + traded) / shares
        guard let rounded = exactCost.amount(decimals: 10), (shares + traded).amount() != nil else { throw .tooLarge }
        cost = Decimal(rounded)
        shares += traded
        let isSameClose =
            trade.previousClose == nil || dayTrades?.previousClose ?? trade.previousClose == trade.previousClose
        if dayTrades == nil || !isSameClose || trade.time - lastTrade.time > Holdings.longestDay {
            dayTrades = DayTrades()
        }
        if let close = trade.previousClose { dayTrades?.previousClose = close }
        lastTrade = trade
        dayTrades?.shares += traded
        dayTrades?.spent += traded * Decimal(trade.price)
    }
}

/// Cash and positions: what the ledger adds up to.
package struct Holdings: Equatable, Sendable {
    package static var startingCash: Amount { Amount("20000") ?? .zero }

    /// A trading day can last through a long weekend.
    static let longestDay: Double = 4 * Seconds.day

    package internal(set) var cash: Decimal
    package internal(set) var positions: [Position] = []
    /// Positions sold out lately, which still count in the day's change.
    var soldOut: [Position] = []
    /// When the last trade was made, even of a position that has since been closed.
    var lastTradeTime: Double = 0

    package init(cash: Amount = startingCash) { self.cash = Decimal(cash) }

    package subscript(symbol: Symbol) -> Position? { positions.first { $0.symbol == symbol } }

    /// The held symbols, and the exchange rates that value them.
    package func neededSymbols(at now: Double) -> [Symbol] {
        let all = positions + soldOut(at: now)
        return (all.map(\.symbol) + all.flatMap(\.lastTrade.currency.rateSymbols)).withoutRepeats
    }

    func soldOut(at now: Double) -> [Position] { soldOut.filter { now - $0.lastTrade.time < Self.longestDay } }

    /// Changes nothing if it refuses.
    package mutating func apply(_ trade: Trade) throws(TradeRefusal) {
        let index = positions.firstIndex { $0.symbol == trade.symbol }
        var position =
            index.map { positions[$0] } ?? soldOut.first { $0.symbol == trade.symbol } ?? Position(lastTrade: trade)
        let cashAfter = trade.side == .buy ? cash - Decimal(trade.total) : cash + Decimal(trade.total)
        guard cashAfter >= 0 else { throw .notEnoughMoney }
        try position.apply(trade)
        guard cashAfter.cents != nil else { throw .tooLarge }
        cash = cashAfter
        lastTradeTime = trade.time
        soldOut = soldOut(at: trade.time).filter { $0.symbol != trade.symbol } + (position.shares > 0 ? [] : [position])
        let place = index.map { $0..<$0 + 1 } ?? positions.count..<positions.count
        positions.replaceSubrange(place, with: position.shares > 0 ? [position] : [])
    }

    /// `place` counts from 1.
    package mutating func move(_ symbol: Symbol, to place: Int) throws(TradeRefusal) {
        guard let index = positions.firstIndex(where: { $0.symbol == symbol }) else { throw .notHeld(symbol) }
        let position = positions.remove(at: index)
        positions.insert(position, at: min(max(place, 1) - 1, positions.count))
    }
}
