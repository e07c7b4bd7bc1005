import Line
import Portfolio
import Posix
import Prices
import Spans

/// The date, the holdings, the paper portfolio and the favorites: what `list` prints and `browse` opens on.
package struct Overview {
    package struct Item: Equatable {
        package enum Place { case holdings, paper, favorites }

        package let symbol: Symbol
        package let place: Place
    }

    package let favorites: [Ticker]
    package let holdings: HoldingsView?
    package let portfolio: PortfolioView
    private let credits: [Credit]

    package init(favorites: [Ticker], holdings: HoldingsView?, portfolio: PortfolioView, credits: [Credit]) {
        self.favorites = favorites
        self.holdings = holdings
        self.portfolio = portfolio
        self.credits = credits
    }

    package var tickers: [Ticker] { (holdings?.positions ?? []) + portfolio.positions + favorites }

    /// The rows that can be selected, from the top.
    package var items: [Item] {
        (holdings?.positions ?? []).map { Item(symbol: $0.symbol, place: .holdings) }
            + portfolio.positions.map { Item(symbol: $0.symbol, place: .paper) }
            + favorites.map { Item(symbol: $0.symbol, place: .favorites) }
    }

    /// `rows` are the numbers of the lines that show `items`.
    package func lines(on viewport: Viewport, title: String = "Favorites") -> (lines: [[Span]], rows: [Int]) {
        let table = Table(
            [.left, .flexible, .right, .right, .right, .left, .right], rows: tickers.map { cells($0, viewport) })
        var rest = table.lines(width: viewport.width, glyphs: viewport.glyphs)[...]
        let date = CivilTime(local: viewport.now)
        var lines = [[Span("\(date.weekdayName) \(date.dayText) \(date.year)", .muted)]]
        var rows: [Int] = []
        func add(_ heading: [Span], count: Int) {
            lines += [[], heading]
            rows += lines.count..<lines.count + count
            lines += rest.prefix(count)
            rest = rest.dropFirst(count)
        }
        let paper = viewport.summary("Paper portfolio", of: portfolio.total)
        if let holdings { add(viewport.summary("Holdings", of: holdings.total), count: holdings.positions.count) }
        if portfolio.hasTraded { add(paper, count: portfolio.positions.count) }
        add(viewport.fit([Span(title, Style(bold: true))]), count: favorites.count)
        if favorites.isEmpty { lines.append(viewport.fit([Span("None yet. Try: tickline add AAPL", .muted)])) }
        return (lines + [[]] + (portfolio.hasTraded ? [] : [paper.greyed]) + viewport.credit(credits), rows)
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
