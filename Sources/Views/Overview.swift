import Line
import Portfolio
import Posix
import Prices
import Spans

/// The date, the portfolio and the favorites: what `list` prints and `browse` opens on.
package struct Overview {
    package struct Item: Equatable {
        package let symbol: Symbol
        package let isPosition: Bool

        package init(symbol: Symbol, isPosition: Bool) {
            self.symbol = symbol
            self.isPosition = isPosition
        }
    }

    package let favorites: [Ticker]
    package let portfolio: PortfolioView
    private let credits: [Credit]

    package init(favorites: [Ticker], portfolio: PortfolioView, credits: [Credit]) {
        self.favorites = favorites
        self.portfolio = portfolio
        self.credits = credits
    }

    /// The rows that can be selected, from the top.
    package var items: [Item] {
        portfolio.positions.map { Item(symbol: $0.symbol, isPosition: true) }
            + favorites.map { Item(symbol: $0.symbol, isPosition: false) }
    }

    /// `rows` are the numbers of the lines that show `items`.
    package func lines(on viewport: Viewport, title: String = "Favorites") -> (lines: [[Span]], rows: [Int]) {
        let tickers = portfolio.positions + favorites
        let table = Table(
            [.left, .flexible, .right, .right, .right, .left, .right], rows: tickers.map { cells($0, viewport) })
        let rows = table.lines(width: viewport.width, glyphs: viewport.glyphs)
        let held = portfolio.positions.count
        let date = CivilTime(local: viewport.now)
        var lines = [
            [Span("\(date.weekdayName) \(date.dayText) \(date.year)", .muted)], [],
            viewport.summary("Portfolio", of: portfolio.total),
        ]
        let firstPosition = lines.count
        lines += rows[..<held] + [[], viewport.fit([Span(title, Style(bold: true))])]
        let firstFavorite = lines.count
        lines +=
            favorites.isEmpty
            ? [viewport.fit([Span("None yet. Try: tickline add AAPL", .muted)])] : Array(rows[held...])
        let credit = viewport.credit(credits)
        let numbers = (0..<held).map { firstPosition + $0 } + favorites.indices.map { firstFavorite + $0 }
        return (lines + (credit.isEmpty ? [] : [[]] + credit), numbers)
    }

    private func cells(_ ticker: Ticker, _ viewport: Viewport) -> [[Span]] {
        let fields = viewport.fields(ticker)
        return [
            fields[.symbol], ticker.holding?.shares.map { [Span(viewport.shares($0))] } ?? fields[.name],
            fields[.price],
            fields[.change], fields[.arrow] + fields[.percent], viewport.status(of: ticker),
            ticker.reading.map { [Span(CivilTime.brief($0.quote.time, now: viewport.now), .muted)] } ?? [],
        ]
    }
}
