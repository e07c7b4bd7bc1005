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

/// One symbol's detail, fetched in the background and kept current while it is on the screen.
private final class LiveDetail {
    private let loader: DetailLoader
    private let spendsAQuota: Bool
    private var parts = Detail()
    private var partsOnTheWay = 0
    private var partsTime: Double?
    /// Each range's chart, so that going back to one is instant.
    private var charts: [ChartRange: (detail: Detail, time: Double)] = [:]
    private var isLoadingChart = false

    init(_ loader: DetailLoader) {
        self.loader = loader
        spendsAQuota = loader.spendsAQuota
    }

    /// The parts that have arrived so far, with the chart of this range.
    subscript(range: ChartRange) -> Detail {
        var detail = parts
        detail.history = charts[range]?.detail.history
        return detail
    }

    /// Starts whatever is due. Charts load one at a time, so that ranges which the keys pass over are not fetched.
    func load(_ range: ChartRange, in background: BackgroundWork) {
        let chart = charts[range]
        if !isLoadingChart, isDue(since: chart?.time, hasFailed: chart?.detail.problems.isEmpty == false) {
            isLoadingChart = true
            background.start(loader.history(range: range)) { [self] fill in
                var part = Detail()
                fill(&part)
                charts[range] = (part, Clock.uptime)
                isLoadingChart = false
            }
        }
        guard partsOnTheWay == 0, isDue(since: partsTime, hasFailed: !parts.problems.isEmpty) else { return }
        for job in loader.otherParts {
            partsOnTheWay += 1
            background.start(job) { [self] fill in
                fill(&parts)
                partsOnTheWay -= 1
                partsTime = Clock.uptime
            }
        }
    }

    /// Waits far longer if a provider has a quota, so that a screen that is left open does not use it up.
    private func isDue(since time: Double?, hasFailed: Bool) -> Bool {
        let usualWait = hasFailed ? 15 : 2 * Seconds.minute
        return Clock.uptime - (time ?? -.infinity) > (spendsAQuota ? 30 * Seconds.minute : usualWait)
    }
}
