import Posix
import Prices
import Providers
import Research

/// The details of the symbols that a screen has shown. A symbol is fetched only once the selection has rested on it.
struct DetailCache {
    private static let pauseSeconds = 0.2

    private let isGlance: Bool
    private var details: [Symbol: LiveDetail] = [:]
    private var latest: (symbol: Symbol, since: Double)?

    init(isGlance: Bool) { self.isGlance = isGlance }

    subscript(symbol: Symbol, range: ChartRange) -> Detail { details[symbol]?[range] ?? Detail() }

    /// Call this on every turn of the loop, with the symbol and range that are showing.
    mutating func load(_ symbol: Symbol, range: ChartRange, for browser: Browser) {
        if symbol != latest?.symbol { latest = (symbol, latest == nil ? -.infinity : Clock.uptime) }
        guard Clock.uptime - (latest?.since ?? 0) >= Self.pauseSeconds else { return }
        let detail = details[symbol] ?? LiveDetail(DetailLoader(symbol, fetcher: browser.fetcher, isGlance: isGlance))
        details[symbol] = detail
        detail.load(range, in: browser.background)
    }
}
