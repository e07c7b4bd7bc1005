import Prices

/// What the paper trades in one symbol add up to.
package struct TradeRecord: Equatable, Sendable {
    package internal(set) var shares: Amount = .zero
    /// What was paid for the shares still held, at their average cost.
    package internal(set) var cost: Amount = .zero
    /// The latest trade, whose price and rate stand in when the cache has none.
    package internal(set) var lastTrade: Trade
    var dayTrades: DayTrades?
    /// The position's place in the user's order, lowest first. Ranks may have gaps.
    var rank = 0
    /// When the first of the shares that are held were bought.
    private(set) var opened: Double = 0
    /// The last split that its count has taken.
    private(set) var lastSplit: Split?

    init(lastTrade: Trade) { self.lastTrade = lastTrade }

    package var symbol: Symbol { lastTrade.symbol }

    mutating func apply(_ trade: Trade) throws(TradeRefusal) {
        let traded = trade.side == .buy ? trade.shares : -trade.shares
        guard let left = try? shares + traded else { throw .tooLarge }
        guard left >= .zero else { throw .notEnoughShares }
        guard let exactCost = try? trade.side == .buy ? cost + trade.total : cost.scaled(by: left, over: shares) else {
            throw .tooLarge
        }
        var day = dayTrades(continuedBy: trade) ?? DayTrades()
        day.previousClose =
            trade.previousClose ?? day.previousClose.flatMap { lastTrade.currency.convert($0, to: trade.currency) }
        day.add(shares: traded, for: -trade.cashFlow)
        if shares == .zero { opened = trade.time }
        shares = left
        // An average cost can have endless decimals. Ten are far below a cent, and leave room for later products.
        cost = exactCost.rounded(to: 10)
        lastTrade = trade
        dayTrades = day
    }

    /// Whether the split came while shares were held, and their count has yet to take it.
    func lacks(_ split: Split) -> Bool {
        split.isPlain && split.time > opened && lastSplit.map { split.time > $0.time && !split.isNear($0) } != false
    }

    /// Takes the split, which added `gained` shares. The cost of them all stays the same.
    mutating func apply(_ split: Split, gaining gained: Amount) throws(TradeRefusal) {
        guard let left = try? shares + gained else { throw .tooLarge }
        guard left >= .zero else { throw .notEnoughShares }
        shares = left
        if left == .zero { cost = .zero }
        lastSplit = split
        guard lastTrade.time < split.time else { return }
        lastTrade.price = (try? lastTrade.price.scaled(by: split.oldShares, over: split.newShares)) ?? lastTrade.price
        dayTrades = nil
    }

    /// The trades that were made after `close`, the previous close of `quote`.
    func trades(since close: Amount, of quote: Quote) -> DayTrades? {
        guard let dayTrades else { return nil }
        let closeInTradesUnit = quote.currency.convert(close, to: lastTrade.currency)
        guard dayTrades.previousClose == nil || dayTrades.previousClose == closeInTradesUnit else { return nil }
        let isToday = quote.time < lastTrade.time || quote.isOfSameDay(as: lastTrade.time, orWithin: Seconds.day)
        return isToday ? dayTrades : nil
    }

    /// The day's trades so far, unless `trade` is of a later day.
    private func dayTrades(continuedBy trade: Trade) -> DayTrades? {
        guard trade.time - lastTrade.time <= Seconds.longWeekend else { return nil }
        guard let close = trade.previousClose, let known = dayTrades?.previousClose else { return dayTrades }
        return trade.currency.convert(close, to: lastTrade.currency) == known ? dayTrades : nil
    }
}
