import Posix
import Prices
import Research
import Spans
import Views

/// One symbol's chart, figures and headlines.
final class DetailScreen: Screen {
    let keyHints = [
        "←→ range", "↑↓ symbol", "f star", "A alert", "t trade", "n news", "Esc back", "a average", "v volume",
        "m more", "o web page",
    ]

    private(set) var symbol: Symbol
    private unowned let browser: Browser
    /// The list that the screen was opened from, which the up and down keys step through.
    private let neighbours: [Symbol]
    /// Tells that list which symbol is now shown, so that its selection keeps up.
    private let follow: (Symbol) -> Void
    private var details = DetailCache(isGlance: false)
    private var options = DetailOptions()
    private var scroll = Selection()
    /// As last drawn. `overflow` is how many of the page's lines do not fit, and so how far it can scroll.
    private var size = (width: 80, overflow: 0)

    init(_ symbol: Symbol, among neighbours: [Symbol], _ browser: Browser, follow: @escaping (Symbol) -> Void) {
        self.symbol = symbol
        self.neighbours = neighbours
        self.browser = browser
        self.follow = follow
        browser.markSeen(symbol)
    }

    var symbols: [Symbol] { [symbol] }
    var detail: Detail { details[symbol, options.range] }

    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>) {
        let ticker = browser.ticker(symbol)
        let view = DetailView(
            ticker, detail: detail, options: options, isFavorite: browser.favorites.symbols().contains(symbol),
            priceCredit: browser.world.network.catalog().credit(for: ticker),
            buyingHint: browser.snapshot.portfolios.suggestsPaperTrades ? "press t" : nil, viewport: viewport)
        let lines = view.lines
        size = (viewport.width, lines.count - viewport.height)
        scroll.clamp(count: size.overflow + 1)
        return (lines, scroll.index..<scroll.index + viewport.height)
    }

    func upkeep() { details.load(symbol, range: options.range, for: browser) }

    func handle(_ key: Key) throws -> Bool {
        switch key {
        case .left, .character("h"): options.range = options.range.neighbour(by: -1)
        case .right, .character("l"), .character("r"): options.range = options.range.neighbour(by: 1)
        case .up, .character("k"): step(by: -1)
        case .down, .character("j"): step(by: 1)
        case .character("a"):
            let history = detail.history?.value
            options.averageLength =
                options.averageLength(for: history) > 0 ? 0 : DetailOptions.usualAverageLength(for: history)
        case .character("v"): options.showsVolumeByPrice = !options.showsVolumeByPrice(width: size.width)
        case .character("m"):
            options.showsWholeAbout.toggle()
            // The description is low on the page, so scroll to the end to show its new lines. Drawing clamps the index.
            scroll.index = options.showsWholeAbout ? 1_000 : 0
        case .character("f"): try browser.toggleFavorite(symbol)
        case .character("t"): browser.push(TradeScreen(symbol, browser))
        case .character("A"): browser.push(AlertScreen(symbol, browser))
        case .character("n"): browser.push(NewsScreen(of: self, browser))
        case .character("o"): browser.open(try symbol.webPage())
        case .character(let digit) where ("1"..."9").contains(digit):
            browser.open(try (detail.news?.value ?? []).link(number: digit.wholeNumberValue ?? 0, toShare: false))
        default: return scroll.move(by: key, count: size.overflow + 1, page: browser.viewport.height)
        }
        return true
    }

    private func step(by step: Int) {
        let place = neighbours.firstIndex(of: symbol).map { $0 + step } ?? 0
        guard neighbours.indices.contains(place) else { return }
        symbol = neighbours[place]
        scroll = Selection()
        follow(symbol)
        browser.markSeen(symbol)
    }
}
