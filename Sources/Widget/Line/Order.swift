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

    /// Tickers that have been `arranged`, in the order in which they get room when not all of them fit.
    func paged(_ tickers: [Ticker]) -> [Ticker] {
        guard self == .listed else { return tickers }
        let others = tickers.filter { !$0.isLeader }
        return tickers.filter { $0.alert != nil } + tickers.filter { $0.alert == nil && $0.isPinned }
            + others.filter(\.isTrading) + others.filter { !$0.isTrading }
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
