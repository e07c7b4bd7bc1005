import Prices

/// Keeps rolls apart in a stream. A roll shows prices that never traded, so quick ticks must not run them together.
struct RollLimiter: Sendable {
    /// The time of the tick that each symbol last rolled to.
    private var starts: [Symbol: Double] = [:]

    /// Lets a ticker roll unless its last roll began within three roll lengths.
    mutating func limit(_ tickers: inout [Ticker], rollSeconds: Double) {
        guard rollSeconds > 0 else { return }
        for index in tickers.indices {
            guard let time = tickers[index].reading?.tick?.time else { continue }
            let sinceLast = starts[tickers[index].symbol].map { abs(time - $0) } ?? .infinity
            tickers[index].mayRoll = sinceLast == 0 || sinceLast >= 3 * rollSeconds
            if tickers[index].mayRoll { starts[tickers[index].symbol] = time }
        }
    }
}
