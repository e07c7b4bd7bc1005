import Line
import Posix
import Prices
import Spans

/// A frame's tickers with their names and times, for a tooltip or a menu: the totals and what is behind them, the groups
/// under their names, and how many found no room.
struct TickerTable {
    /// A line, and the symbol that it is about.
    typealias Item = (spans: [Span], symbol: Symbol?)
    /// An empty name is for the tickers that are in no group.
    private typealias Section = (name: String, tickers: [Ticker])

    private static let sentenceWidth = 72
    /// Of the doubts about a total, and of the causes of stale prices. `holdings` and `doctor` have them all.
    private static let mostSentences = 4

    private let frame: Frame
    private let mostLines: Int
    private var style: TickerStyle

    init(_ frame: Frame, mostLines: Int) {
        self.frame = frame
        self.mostLines = mostLines
        style = frame.style
        style.motion = Motion(highlightSeconds: 0)
        style.hasPriceTag = false
    }

    var items: [Item] {
        let totals = frame.tickers.filter(\.symbol.isTotal)
        let others = frame.tickers.filter { !$0.symbol.isTotal }
        var breakdown: [Item] = totals.flatMap { total in
            total.breakdown.map { self.items(of: $0(), behind: total) } ?? []
        }
        if !totals.isEmpty, !others.isEmpty { breakdown.append(([], nil)) }
        let causes = paragraph(frame.causesOfStalePrices())
        // One line is kept for the count of the rest.
        let sections = self.sections(of: others, lines: mostLines - totals.count - breakdown.count - causes.count - 1)
        let listed = totals + sections.flatMap(\.tickers)
        let table = Table(
            [.left, .left, .right, .right, .right, .left, .right, .left, .left, .left], rows: listed.map(cells(of:)))
        var rows: ArraySlice<Item> = zip(table.lines(glyphs: style.glyphs), listed).map { ($0, $1.symbol) }[...]
        func takeRows(_ count: Int) -> ArraySlice<Item> {
            defer { rows.removeFirst(count) }
            return rows.prefix(count)
        }
        var items: [Item] = Array(takeRows(totals.count)) + breakdown
        for (name, tickers) in sections where !tickers.isEmpty {
            let heading = [Span(style.text(name), Style(bold: true))].truncated(
                to: Self.sentenceWidth, glyphs: style.glyphs)
            if !name.isEmpty { items.append((heading, nil)) }
            items += takeRows(tickers.count)
        }
        let leftOut = frame.tickers.count - listed.count
        if leftOut > 0 { items.append(([Span("and \(leftOut) more")], nil)) }
        return items + causes
    }

    /// As many tickers as fit in `lines` with their groups' names. The notable ones get room first, and all keep their
    /// order. One that is in several groups stands in the first.
    private func sections(of tickers: [Ticker], lines: Int) -> [Section] {
        var sections: [Section] = [("", [])] + frame.groups.map { ($0.name, []) }
        var sectionOf = tickers.map { _ in 0 }
        let index = SymbolIndex(tickers.map(\.symbol))
        for (number, group) in frame.groups.enumerated().reversed() {
            for place in group.symbols.compactMap({ index[$0.key] }) { sectionOf[place] = number + 1 }
        }
        var chosen: [Int] = []
        var linesLeft = lines
        for place in tickers.indices.filter({ tickers[$0].isNotable })
            + tickers.indices.filter({ !tickers[$0].isNotable })
        {
            let needsName =
                !sections[sectionOf[place]].name.isEmpty && !chosen.contains { sectionOf[$0] == sectionOf[place] }
            linesLeft -= needsName ? 2 : 1
            guard linesLeft >= 0 else { break }
            chosen.append(place)
        }
        for place in chosen.sorted() { sections[sectionOf[place]].tickers.append(tickers[place]) }
        return sections
    }

    private func paragraph(_ sentences: [String]) -> [Item] {
        sentences.prefix(Self.mostSentences).flatMap {
            style.text($0).wrapped(to: Self.sentenceWidth, glyphs: style.glyphs)
        }.map { ([Span($0)], nil) }
    }

    private func cells(of ticker: Ticker) -> [[Span]] {
        let fields = Fields(ticker.unconverted, style: style, now: frame.now)
        let time = ticker.reading.map { [Span(CivilTime.brief($0.tradeTime, now: frame.now), .muted)] } ?? []
        let alert = ticker.alert.map { [Span($0.terms(beside: fields), .accent)] } ?? []
        return [
            fields.flag + fields[.label], fields[.name].truncated(to: 28, glyphs: style.glyphs), fields[.price],
            fields[.change], fields[.arrow] + fields[.percent], fields[.spark], time,
            // The cause of stale prices is given once, below, and each has only its age.
            fields.status(namingState: ticker.state != .stale),
            opening(of: ticker), alert,
        ]
    }

    /// Empty unless the provider has named the next session. The usual hours would be wrong before a holiday.
    private func opening(of ticker: Ticker) -> [Span] {
        guard ticker.state == .closed, let quote = ticker.reading?.quote, quote.effectiveKind != .fund,
            let time = quote.sessionHours?.open, time > frame.now
        else { return [] }
        let opening = CivilTime(local: time)
        let day = time - frame.now < 6 * Seconds.day ? opening.weekdayName : opening.dayText
        return [Span("opens \(day) \(opening.clockText)", .muted)]
    }

    private func items(of parts: Breakdown, behind total: Ticker) -> [Item] {
        // After hours the total's row has two moves, and each position's figure covers both.
        let dayHeading = total.reading?.afterHours == nil ? "Day" : "Day and post"
        let currency = parts.total.currency
        var rows: [(cells: [[Span]], symbol: Symbol?)] = []
        if let gain = parts.total.gain, parts.total.gainPercent != nil || gain != .zero {
            let figures = [style.gain(gain, in: currency), style.change(percent: parts.total.gainPercent)]
            rows.append(([[Span("Gain")], []] + figures, nil))
        }
        if !parts.movers.isEmpty { rows.append((["Movers", "Value", dayHeading].map { [Span($0, .muted)] }, nil)) }
        for mover in parts.movers {
            let cells = [
                [Span(style.text(mover.ticker.label))],
                [Span(style.amount(style.numbers.text(mover.value, in: currency)))],
                style.gain(mover.change, in: currency),
                style.change(percent: mover.value.percent(from: mover.value - mover.change)),
            ]
            rows.append((mover.ticker.state == .stale ? cells.map(\.greyed) : cells, mover.ticker.symbol))
        }
        let lines = Table([.left, .right, .right, .right], rows: rows.map(\.cells)).lines(glyphs: style.glyphs)
        return zip(lines, rows).map { (total.state == .stale ? $0.greyed : $0, $1.symbol) } + paragraph(parts.doubts)
    }
}
