/// One day's trading session, which also tells the usual hours of every other day.
package struct TradingHours: Equatable, Sendable {
    package let open: Double
    package let close: Double
    /// The start of the pre-market and the end of the post-market; the same as `open` and `close` where there is none.
    package let earlyOpen: Double
    package let lateClose: Double

    package init?(open: Double, close: Double, earlyOpen: Double? = nil, lateClose: Double? = nil) {
        guard open < close else { return nil }
        self.open = open
        self.close = close
        self.earlyOpen = min(open, earlyOpen ?? open)
        self.lateClose = max(close, lateClose ?? close)
    }

    /// Exchange rates and futures get a "day" of nearly 24 hours, which says nothing about when they rest.
    package var isRoundTheClock: Bool { close - open >= 23 * Seconds.hour }

    /// The latest usual opening at or before `time`.
    package func lastOpen(at time: Double) -> Double { Self.latest(open, atOrBefore: time) }

    package func nextOpen(after time: Double) -> Double { lastOpen(at: time) + Seconds.day }

    package func nextEarlyOpen(after time: Double) -> Double { Self.latest(earlyOpen, atOrBefore: time) + Seconds.day }

    /// Whether `time` is within the usual hours, on whatever day.
    package func isUsuallyOpen(at time: Double) -> Bool { time - lastOpen(at: time) < close - open }

    /// Whether `time` is in this very day's pre- or post-market.
    package func extendedState(at time: Double) -> MarketState? {
        switch time {
        case earlyOpen..<open: .pre
        case close..<lateClose: .post
        default: nil
        }
    }

    /// When this very day's pre- or post-market ends.
    package func end(of session: MarketState) -> Double { session == .pre ? open : lateClose }

    private static func latest(_ daily: Double, atOrBefore time: Double) -> Double {
        daily + Seconds.start(of: Seconds.day, containing: time - daily)
    }
}
