import Prices

/// The order of the tickers in the line, which the setting `sort` chooses.
package enum Order: String, Sendable {
    case listed, movers

    func arranged(_ tickers: [Ticker]) -> [Ticker] {
        guard self == .movers else { return tickers }
        let keys = tickers.enumerated().map { place, ticker in
            let standing = Standing(of: ticker)
            return (standing.rawValue, standing.isRankedByMove ? -(ticker.move?.size ?? 0) : 0, place)
        }
        return keys.sorted(by: <).map { _, _, place in tickers[place] }
    }

    /// The places of tickers that have been `arranged`, in the order in which they get room when not all of them fit.
    func queue(of tickers: [Ticker]) -> [Int] {
        guard self == .listed else { return Array(tickers.indices) }
        let ranks = tickers.map { $0.alert != nil ? 0 : $0.isPinned ? 1 : $0.isTrading ? 2 : 3 }
        return (0...3).flatMap { rank in ranks.indices.filter { ranks[$0] == rank } }
    }
}

/// The groups that `movers` sorts within, in their order. Today's small move matters more than yesterday's large one.
private enum Standing: Int {
    case alert, pinned, trading, closed, stale, withoutMove

    init(of ticker: Ticker) {
        if ticker.alert != nil {
            self = .alert
        } else if ticker.isPinned {
            self = .pinned
        } else if ticker.move == nil {
            self = .withoutMove
        } else {
            self = ticker.state == .stale ? .stale : ticker.state == .closed ? .closed : .trading
        }
    }

    var isRankedByMove: Bool { self != .alert && self != .pinned }
}
