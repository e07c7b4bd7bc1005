import Formats
import Line
import Posix
import Prices
import Spans

/// One symbol in full. The chart takes whatever height the other parts leave.
package struct DetailView {
    private let ticker: Ticker
    private let detail: Detail
    private let options: DetailOptions
    private let isFavorite: Bool
    private let priceCredit: Credit?
    private let viewport: Viewport
    /// How to buy, where none are held. Nil says nothing.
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
        let top = [title, rangeLine] + gap
        let findings = [
            detail.history?.credits, detail.statistics?.credits, detail.about?.credits, detail.news?.credits,
        ]
        let credits = [priceCredit].compactMap { $0 } + findings.flatMap { $0 ?? [] }
        let figures = gap + statistics + holding + gap
        let credit = viewport.credit(credits)
        let fixedHeight = top.count + figures.count + about(whole: false).count + gap.count + credit.count
        let chart = chart(
            height: min(32, viewport.height - fixedHeight - news(limit: viewport.height >= 30 ? 4 : 1).count))
        let news = news(limit: min(9, max(1, viewport.height - fixedHeight - chart.count)))
        return top + chart + figures + about(whole: options.showsWholeAbout) + gap + news + credit
    }

    private var title: [Span] {
        let star = isFavorite ? [Span(viewport.glyphs.star + " ", .accent)] : []
        let symbol = [Span(ticker.symbol.text, Style(bold: true))]
        let price = viewport.priceLine(ticker, room: viewport.width - star.width - symbol.width - 3)
        return viewport.spread(star + symbol + [Span(ticker.name.map { "  " + $0 } ?? "")], price)
    }

    private var rangeLine: [Span] {
        var tabs: [Span] = []
        for range in ChartRange.allCases where range == options.range || viewport.width >= 70 {
            tabs.append(
                range == options.range
                    ? Span("[\(range.rawValue)]", Style(bold: true)) : Span(" \(range.rawValue) ", .muted))
        }
        guard let history = detail.history?.value, let first = history.points.first else { return tabs }
        let length = options.averageLength(for: history)
        if length > 0, length <= history.closes.count { tabs.append(Span("  SMA \(length)", .accent)) }
        guard let percent = history.changePercent else { return viewport.fit(tabs) }
        let change = viewport.glyphs.arrow(percent.direction) + viewport.numbers.percentText(percent)
        let start = CivilTime(first.time, offset: history.utcOffset(at: first.time))
        let isThisYear = start.year == CivilTime(viewport.now).year
        let since =
            (options.range == .day ? start.clockText + ", " : "") + start.dayText + (isThisYear ? "" : " \(start.year)")
        return viewport.spread(tabs, [Span(change, Style.Ink(history.direction)), Span(" since " + since, .muted)])
    }

    private func chart(height: Int) -> [[Span]] {
        guard let finding = detail.history else {
            // Holding the room keeps the page from jumping when the chart arrives.
            return (0..<max(1, height)).map {
                $0 == height / 2 ? [Span(viewport.glyphs.fetchingNotice(at: viewport.now), .muted)] : []
            }
        }
        let explanation = viewport.explanation(of: finding, part: "chart")
        guard let history = finding.value else {
            return explanation.isEmpty ? [[Span("No chart", .muted)]] : explanation
        }
        var chart = PriceChart(history, glyphs: viewport.glyphs)
        chart.canWash = viewport.canWash
        chart.averageLength = options.averageLength(for: history)
        chart.showsVolumeByPrice = options.showsVolumeByPrice(width: viewport.width)
        let decimals = max(ticker.reading?.decimals ?? 2, history.closes.min()?.decimals(forSignificantDigits: 3) ?? 0)
        return chart.lines(
            width: viewport.width, height: height - explanation.count,
            price: { viewport.numbers.text($0, decimals: decimals) },
            time: { time in
                let date = CivilTime(time, offset: history.utcOffset(at: time))
                switch options.range {
                case .day: return date.clockText
                case .week: return date.weekdayName + " " + date.clockText
                case .month, .quarter, .halfYear, .yearToDate: return date.dayText
                case .year, .twoYears, .fiveYears, .all: return "\(date.monthName) \(date.year)"
                }
            }) + explanation
    }

    private var statistics: [[Span]] {
        let figures = detail.statistics?.value
        let dash = viewport.glyphs.isASCII ? "-" : "–"
        func price(_ amount: Amount?) -> String {
            amount.map { viewport.numbers.text($0, decimals: ticker.reading?.decimals ?? 2) } ?? dash
        }
        let year = figures?[.yearLow].flatMap { low in figures?[.yearHigh].map { "\(price(low))\(dash)\(price($0))" } }
        let current = price(ticker.reading?.price)
        let pairs = [
            ("Current", ticker.symbol.isTotal ? viewport.style.amount(current) : current),
            ("Open", price(figures?[.open])),
            ("High", price(figures?[.high])), ("Low", price(figures?[.low])), ("Mid", price(figures?.mid)),
            ("Bid", price(figures?[.bid])),
            ("Volume", figures?[.volume].map { viewport.numbers.text($0, decimals: 0) } ?? dash),
            ("52-week", year ?? dash),
        ]
        let layouts = [2, 3, 4, 8].map { rowCount in
            let rows = (0..<rowCount).map { row in
                stride(from: row, to: pairs.count, by: rowCount).flatMap {
                    [[Span(pairs[$0].0, .muted)], [Span(pairs[$0].1)]]
                }
            }
            return Table(Array(repeating: .left, count: 8), rows: rows).lines(glyphs: viewport.glyphs)
        }
        return (layouts.first { $0.allSatisfy { $0.width <= viewport.width } } ?? [])
            + (detail.statistics.map { viewport.explanation(of: $0, part: "statistics") } ?? [])
    }

    private var holding: [[Span]] {
        guard !ticker.symbol.isTotal else { return [] }
        guard let holding = ticker.holding, let count = holding.shares else {
            return buyingHint.map { [viewport.fit([Span("No shares held. To buy: " + $0, .muted)])] } ?? []
        }
        let shares = viewport.count(count, decimals: 4)
        let cells = [
            [Span("Shares owned", .muted)], [Span(shares)], [Span("Market value", .muted)],
            [Span(viewport.money(holding.value, in: holding.currency))],
            viewport.gain(holding.gain, in: holding.currency),
        ]
        return Table(Array(repeating: .left, count: cells.count), rows: [cells]).lines(
            width: viewport.width, glyphs: viewport.glyphs)
    }

    private func about(whole: Bool) -> [[Span]] {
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
