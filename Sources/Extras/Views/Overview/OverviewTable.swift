import Line
import Posix
import Prices
import Spans

/// The overview as lines under one row of headings, with as many columns as fit.
package struct OverviewTable {
    package struct Line {
        package let spans: [Span]
        /// The ticker that the line stands for, if it can be selected.
        package var symbol: Symbol?
    }

    /// Every column that the table may have, from left to right.
    private static let allColumns: [Column] = [
        .symbol, .name, .price, .change, .percent, .state, .spark, .low, .range, .high, .shares, .value,
        .gain, .gainPercent, .time,
    ]
    private static let essential: [Column] = [.symbol, .price, .state]
    /// The columns that are added first after `essential`. The gap narrows from two cells to one to make room for them.
    private static let wanted: [[Column]] = [[.percent], [.value], [.gain], [.spark], [.range]]
    /// The other columns, the most useful first. Columns in one inner list are shown together or not at all.
    private static let extra: [[Column]] = [[.name], [.gainPercent], [.change], [.shares], [.low, .high], [.time]]
    /// A name that is cut shorter than this says too little.
    private static let leastNameWidth = 14
    private static let mostNameWidth = 30

    package private(set) var headings: [Span] = []
    /// A blank line stands between sections.
    package private(set) var lines: [Line] = []

    package init(_ overview: Overview, on viewport: Viewport) {
        let cells = overview.sections.map { section in
            let rows = Self.cells(of: section, on: viewport)
            return [Self.total(of: section, above: rows, on: viewport)] + rows
        }
        let all = Array(cells.joined())
        let (columns, gap) = Self.columns(for: all, width: viewport.width)
        // With no name column to cut, a long label is cut instead, so that the price and its state still fit.
        let alignments = columns.map { $0 == .symbol && !columns.contains(.name) ? .flexible : $0.alignment }
        let rows = ([Cells.headings(of: columns)] + all).map { row in columns.map { row[$0] ?? [] } }
        let table = Table(alignments, rows: rows, gap: gap)
        var drawn = table.lines(width: viewport.width, glyphs: viewport.glyphs)[...]
        headings = drawn.popFirst() ?? []
        for (section, count) in zip(overview.sections, cells.map { $0.count - 1 }) {
            if !lines.isEmpty { lines.append(Line(spans: [])) }
            let sums = drawn.popFirst() ?? []
            let title = Self.title(of: section, over: sums, in: columns, on: viewport)
            lines.append(Line(spans: title, symbol: section.total?.ticker.symbol))
            let symbols = section.rows.map(\.ticker.symbol)
            lines += drawn.prefix(count).enumerated().map { Line(spans: $1, symbol: symbols.dropFirst($0).first) }
            drawn = drawn.dropFirst(count)
            let elsewhere = (section.total?.valuation.rows.count ?? 0) - symbols.count
            if elsewhere > 0 {
                lines.append(Line(spans: viewport.fit([Span("and \(elsewhere) that you also hold, above", .muted)])))
            }
        }
    }

    /// What `list` prints: the date, the table and the providers' credit.
    package static func page(of overview: Overview, on viewport: Viewport) -> [[Span]] {
        let table = OverviewTable(overview, on: viewport)
        let date = CivilTime(local: viewport.now)
        let head =
            overview.tickers.isEmpty
            ? [viewport.fit([Span("No favorites yet. Try: tickline add AAPL", .muted)]), []] : [table.headings]
        return [[Span("\(date.weekdayName) \(date.dayText) \(date.year)", .muted)], []] + head
            + table.lines.map(\.spans)
            + viewport.credit(overview.credits)
    }

    /// The section's sums, each in the column of what it adds up. Empty for a section with no total.
    private static func total(of section: Overview.Section, above rows: [Cells], on viewport: Viewport) -> Cells {
        guard let (valuation, ticker) = section.total else { return [:] }
        var cells = viewport.cells([.change, .percent, .state], of: ticker)
        // The title is written across the first two columns, so together they must be wide enough.
        let priceWidth = rows.map { $0[.price]?.width ?? 0 }.max() ?? 0
        cells[.symbol] = [.spaces(title(of: section, withDay: true, on: viewport).width - priceWidth)]
        cells[.value] = viewport.fields(ticker)[.price].restyled { $0.isBold = true }
        if ticker.reading != nil, !valuation.rows.isEmpty {
            cells[.gain] = viewport.gain(valuation.gain, in: valuation.currency)
            cells[.gainPercent] = viewport.change(percent: valuation.gainPercent)
        }
        return cells.greyed(if: ticker.state)
    }

    /// A row for each of the section's tickers, and then one for its cash.
    private static func cells(of section: Overview.Section, on viewport: Viewport) -> [Cells] {
        let valuation = section.total?.valuation
        let currency = valuation?.currency ?? .unknown
        let rows = section.rows.map { row in
            let (ticker, fields) = (row.ticker, viewport.fields(row.ticker))
            let star = row.isFavorite && row.held != nil ? [Span(" " + viewport.glyphs.star, .accent)] : []
            let name = ticker.label == ticker.symbol.text ? ticker.name ?? "" : ticker.symbol.text
            var cells = viewport.cells(allColumns, of: ticker, held: row.held, in: currency)
            cells[.symbol] = fields.flag + fields[.label] + star
            cells[.name] = [Span(name, .muted)].truncated(to: mostNameWidth, glyphs: viewport.glyphs)
            return cells.greyed(if: row.held?.state ?? ticker.state)
        }
        guard let valuation, section.place == .holdings, !valuation.balances.isEmpty else { return rows }
        let cash = [Span(viewport.money(valuation.cash, in: currency))]
        let state = valuation.balances.first { $0.state != .live }?.state ?? .live
        return rows + [
            [
                .symbol: [Span("Cash")], .state: viewport.status(ofRate: state),
                .value: state == .stale ? cash.greyed : cash,
            ]
        ]
    }

    private static func columns(for rows: [Cells], width: Int) -> (columns: [Column], gap: Int) {
        var widths: [Column: Int] = [:]
        for column in allColumns {
            guard let widest = rows.map({ $0[column]?.width ?? 0 }).max(), widest > 0 else { continue }
            widths[column] = max(column == .name ? min(widest, leastNameWidth) : widest, column.heading.count)
        }
        func fits(_ columns: [Column], gap: Int) -> Bool {
            columns.compactMap { widths[$0] }.reduce(-gap) { $0 + $1 + gap } <= width
        }
        var chosen = essential
        let gap = fits(chosen + wanted.joined(), gap: 2) ? 2 : 1
        for columns in wanted + extra {
            guard fits(chosen + columns, gap: gap) else { break }
            chosen += columns
        }
        return (allColumns.filter { chosen.contains($0) && widths[$0] != nil }, gap)
    }

    /// The title, written over the blank start of the section's row of sums. In a table too narrow for a column of
    /// values, the total follows it as a phrase.
    private static func title(
        of section: Overview.Section, over sums: [Span], in columns: [Column], on viewport: Viewport
    ) -> [Span] {
        let title = title(of: section, withDay: !columns.contains(.change), on: viewport)
        guard let ticker = section.total?.ticker else { return viewport.fit(title) }
        guard columns.contains(.value), let blank = sums.first,
            blank.text.prefix(while: { $0 == " " }).count > title.width
        else { return viewport.summary(section.name, of: ticker) }
        return title + [blank.with(text: String(blank.text.dropFirst(title.width)))] + sums.dropFirst()
    }

    /// `withDay` adds what real holdings made today, which matters too much to go when its column does.
    private static func title(of section: Overview.Section, withDay: Bool, on viewport: Viewport) -> [Span] {
        let fields = section.total.map { viewport.fields($0.ticker) }
        let day = withDay && section.place == .holdings ? fields?[.change] ?? [] : []
        return (fields?.flag ?? []) + [Span(section.name, Style(bold: true))] + (day.isEmpty ? [] : [Span(" ")] + day)
    }
}
