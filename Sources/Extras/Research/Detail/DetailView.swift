import Line
import Prices
import Providers
import Spans
import Views

/// One symbol in full. The chart takes whatever height the other parts leave.
package struct DetailView {
    private let ticker: Ticker
    private let detail: Detail
    private let options: DetailOptions
    private let isFavorite: Bool
    private let priceCredit: Credit?
    private let viewport: Viewport
    /// How to buy the symbol, shown when no shares are held. Nil shows no hint.
    private let buyingHint: String?

    package init(
        _ ticker: Ticker, detail: Detail, options: DetailOptions, isFavorite: Bool, priceCredit: Credit? = nil,
        buyingHint: String? = nil, viewport: Viewport
    ) {
        self.ticker = ticker
        self.detail = detail
        self.options = options
        self.isFavorite = isFavorite
        self.viewport = viewport
        self.priceCredit = priceCredit
        self.buyingHint = buyingHint
    }

    package var lines: [[Span]] {
        let gap: [[Span]] = viewport.height >= 30 ? [[]] : []
        let section = ChartSection(ticker: ticker, finding: detail.history, options: options)
        let top = [viewport.title(of: ticker, isFavorite: isFavorite), section.rangeLine(on: viewport)] + gap
        let figures = gap + statistics + position + gap
        let credit = viewport.credit([priceCredit].compactMap { $0 } + detail.credits)
        let fixedHeight = top.count + figures.count + about(whole: false).count + gap.count + credit.count
        let chartHeight = min(32, viewport.height - fixedHeight - news(limit: viewport.height >= 30 ? 4 : 2).count)
        let chart = section.lines(on: viewport, height: chartHeight)
        let news = news(limit: min(9, max(1, viewport.height - fixedHeight - chart.count)))
        return top + chart + figures + about(whole: options.showsWholeAbout) + gap + news + credit
    }

    private var statistics: [[Span]] {
        Figures(ticker: ticker, finding: detail.statistics).lines(on: viewport)
            + (detail.statistics.map { viewport.explanation(of: $0, part: "statistics") } ?? [])
    }

    private var position: [[Span]] {
        guard !ticker.symbol.isTotal else { return [] }
        guard let held = ticker.position, let count = held.shares else {
            return buyingHint.map { [viewport.fit([Span("No shares held. To buy on paper: " + $0, .muted)])] } ?? []
        }
        let shares = viewport.count(count)
        let cells = [
            [Span("Shares owned", .muted)], [Span(shares)], [Span("Worth", .muted)],
            [Span(viewport.money(held.value, in: held.currency))],
            [Span(held.gain == nil ? "" : "Gain", .muted)], viewport.gain(held.gain, in: held.currency),
        ]
        return Table(Array(repeating: .left, count: cells.count), rows: [cells]).lines(
            width: viewport.width, glyphs: viewport.glyphs)
    }

    private func about(whole: Bool) -> [[Span]] {
        // Two blank lines hold the description's place, so that the page does not jump when it arrives.
        guard let finding = detail.about else { return [[], []] }
        guard let text = finding.value else { return viewport.explanation(of: finding, part: "description") }
        let heading = "About"
        let lines = (heading + " " + text).wrapped(
            to: min(viewport.width, 120), limit: whole ? .max : 2, glyphs: viewport.glyphs)
        return lines.enumerated().map {
            $0 == 0 ? [Span(heading, .muted), Span(String($1.dropFirst(heading.count)))] : [Span($1)]
        }
    }

    private func news(limit: Int) -> [[Span]] {
        guard let finding = detail.news else { return Array(repeating: [], count: limit) }
        let explanation = viewport.explanation(of: finding, part: "news")
        let lines = NewsView(finding).briefly(limit - explanation.count, on: viewport) + explanation
        return lines.isEmpty ? [[Span("No news", .muted)]] : lines
    }
}

extension Viewport {
    /// The symbol and its name on the left, and its price and day on the right.
    func title(of ticker: Ticker, isFavorite: Bool) -> [Span] {
        let lead =
            (isFavorite ? [Span(glyphs.star + " ", .accent)] : []) + [Span(ticker.symbol.text, Style(bold: true))]
        return spread(
            lead + [Span(ticker.name.map { "  " + $0 } ?? "")], priceLine(ticker, room: width - lead.width - 3))
    }
}
