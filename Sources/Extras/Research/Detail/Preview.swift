import Line
import Spans
import Views

/// The pane beside or under the list in `browse`: the selected symbol's one-day chart, figures and headlines.
package struct Preview {
    /// A title, the smallest chart and a line of figures.
    package static let leastHeight: Int = PriceChart.leastHeight + 2

    private let ticker: Ticker
    private let detail: Detail

    package init(_ ticker: Ticker, detail: Detail) {
        self.ticker = ticker
        self.detail = detail
    }

    /// No more lines than the viewport is high.
    package func lines(on viewport: Viewport) -> [[Span]] {
        let body = viewport.resized(height: viewport.height - 1)
        return [viewport.title(of: ticker, isFavorite: false)]
            + (viewport.width >= 110 ? sideBySide(on: body) : stacked(on: body))
    }

    private func stacked(on viewport: Viewport) -> [[Span]] {
        let spare = viewport.height - PriceChart.leastHeight
        let gap: [[Span]] = spare >= 12 ? [[]] : []
        let figures = Figures(ticker: ticker, finding: detail.statistics).lines(on: viewport, limit: max(1, spare / 4))
        let newsRows = min(6, max(1, spare / 4), max(0, spare - figures.count))
        let news = NewsView.glance(at: detail.news, rows: newsRows, wraps: false, on: viewport)
        let below = gap + figures + gap + news + Array(repeating: [], count: newsRows - news.count)
        return chart(on: viewport.resized(height: viewport.height - below.count)) + below
    }

    private func sideBySide(on viewport: Viewport) -> [[Span]] {
        let side = viewport.resized(width: min(64, max(46, viewport.width / 3)))
        let left = viewport.resized(width: viewport.width - side.width - 3)
        let figures = Figures(ticker: ticker, finding: detail.statistics).lines(
            on: side, limit: max(1, viewport.height / 2))
        let news = NewsView.glance(at: detail.news, rows: viewport.height - figures.count - 2, wraps: true, on: side)
        return chart(on: left).beside([[]] + figures + [[]] + news, from: left.width + 3)
    }

    private func chart(on viewport: Viewport) -> [[Span]] {
        ChartSection(ticker: ticker, finding: detail.history, options: DetailOptions()).lines(
            on: viewport, height: viewport.height)
    }
}
