import Engine
import Posix
import Prices
import Spans
import Views

/// One symbol's chart, figures and headlines.
final class DetailScreen: Screen {
    let keyHints = [
        "←→ range", "a average", "v volume", "m more", "f star", "A alert", "t trade", "n news", "1-9 story",
        "o web page",
        "/ search",
        "Esc back", "q quit",
    ]

    private(set) var detail = Detail()
    private unowned let browser: Browser
    private let loader: DetailLoader
    private var options = DetailOptions()
    /// Each range's chart, so that going back to one is instant.
    private var charts: [ChartRange: (detail: Detail, time: Double)] = [:]
    private var isLoadingChart = false
    private var partsOnTheWay = 0
    private var partsTime = -Double.infinity
    private var scroll = Selection()
    private var size = (width: 80, spareLines: 0)

    init(_ symbol: Symbol, _ browser: Browser) {
        self.browser = browser
        loader = DetailLoader(symbol, fetcher: browser.fetcher)
        browser.markSeen(symbol)
    }

    var symbols: [Symbol] { [loader.symbol] }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        var shown = detail
        shown.history = charts[options.range]?.detail.history
        let isFavorite = browser.favorites.contains(loader.symbol)
        let ticker = browser.ticker(loader.symbol)
        let view = DetailView(
            ticker, detail: shown, options: options, isFavorite: isFavorite,
            priceCredit: browser.world.credit(for: ticker),
            buyingHint: browser.snapshot.possessions.suggestsPaperTrades ? "press t" : nil, viewport: viewport)
        let lines = view.lines
        size = (viewport.width, lines.count - viewport.height)
        scroll.clamp(count: size.spareLines + 1)
        return (lines, scroll.index..<scroll.index + viewport.height)
    }

    /// One chart at a time, so that running through the ranges asks only for the one where the keys stop.
    func upkeep() {
        let chart = charts[options.range]
        if !isLoadingChart, isDue(since: chart?.time, hasFailed: chart?.detail.problems.isEmpty == false) {
            loadChart()
        }
        guard partsOnTheWay == 0, isDue(since: partsTime, hasFailed: !detail.problems.isEmpty) else { return }
        for job in loader.otherParts {
            partsOnTheWay += 1
            browser.background.start(job) { [self] fill in
                fill(&detail)
                partsOnTheWay -= 1
                partsTime = Clock.uptime
            }
        }
    }

    /// A service with a quota is not asked again and again for a screen that has been left open.
    private func isDue(since time: Double?, hasFailed: Bool) -> Bool {
        let hasQuota = browser.fetcher.pool.forResearch.contains { !$0.quotas.isEmpty }
        let usualWait = hasFailed ? 15 : 2 * Seconds.minute
        return Clock.uptime - (time ?? -.infinity) > (hasQuota ? 30 * Seconds.minute : usualWait)
    }

    private func loadChart() {
        let range = options.range
        isLoadingChart = true
        browser.background.start(loader.history(range: range)) { [self] fill in
            var part = Detail()
            fill(&part)
            charts[range] = (part, Clock.uptime)
            isLoadingChart = false
        }
    }

    func handle(_ key: Key) throws -> Bool {
        let history = charts[options.range]?.detail.history?.value
        switch key {
        case .left, .character("h"): options.range = options.range.neighbour(by: -1)
        case .right, .character("l"), .character("r"): options.range = options.range.neighbour(by: 1)
        case .character("a"):
            options.averageLength =
                options.averageLength(for: history) > 0 ? 0 : DetailOptions.usualAverageLength(for: history)
        case .character("v"): options.showsVolumeByPrice = !options.showsVolumeByPrice(width: size.width)
        case .character("m"):
            options.showsWholeAbout.toggle()
            // The description is low on the page, so its new lines would otherwise be out of sight.
            scroll.index = options.showsWholeAbout ? 1_000 : 0
        case .character("f"): try browser.toggleFavorite(loader.symbol)
        case .character("t"): browser.push(TradeScreen(loader.symbol, browser))
        case .character("A"): browser.push(AlertScreen(loader.symbol, browser))
        case .character("n"): browser.push(NewsScreen(of: self, browser))
        case .character("o"): browser.open(try loader.symbol.webPage())
        case .character(let digit) where ("1"..."9").contains(digit):
            browser.open(try (detail.news?.value ?? []).link(number: digit.wholeNumberValue ?? 0, toShare: false))
        default: return scroll.move(by: key, count: size.spareLines + 1)
        }
        return true
    }
}
