import Line
import Posix
import Prices
import Spans

/// A frame's tickers with their names and times, and then what is behind the holdings' total: for a tooltip or a menu.
struct TickerTable {
    /// A line, and the symbol that it is about.
    typealias Item = (spans: [Span], symbol: Symbol?)

    /// A table that is taller than the screen is no use.
    private static let mostRows = 60
    private static let sentenceWidth = 72

    private let frame: Frame
    private var style: TickerStyle

    init(_ frame: Frame) {
        self.frame = frame
        style = frame.style
        style.motion = Motion(highlightSeconds: 0)
        style.hasPriceTag = false
    }

    var items: [Item] {
        let tickers = frame.tickers.prefix(Self.mostRows)
        let table = Table(
            [.left, .left, .right, .right, .right, .left, .right, .left, .left, .left], rows: tickers.map(cells(of:)))
        var items: [Item] = zip(table.lines(glyphs: style.glyphs), tickers).map { ($0, $1.symbol) }
        let leftOut = frame.tickers.count - tickers.count
        if leftOut > 0 { items.append(([Span("and \(leftOut) more")], nil)) }
        guard let total = frame.tickers.first(where: { $0.breakdown != nil }), let parts = total.breakdown?(),
            case let more = self.items(of: parts, isStale: total.state == .stale), !more.isEmpty
        else { return items }
        return items + [([], nil)] + more
    }

    private func cells(of ticker: Ticker) -> [[Span]] {
        let fields = Fields(ticker, style: style, now: frame.now)
        let time = ticker.reading.map { [Span(CivilTime.brief($0.tradeTime, now: frame.now), .muted)] } ?? []
        let alert = ticker.alert.map { [Span($0.terms(beside: fields), .accent)] } ?? []
        return [
            fields.flag + fields[.label], fields[.name].truncated(to: 28, glyphs: style.glyphs), fields[.price],
            fields[.change], fields[.arrow] + fields[.percent], fields[.spark], time, fields.status,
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

    private func items(of parts: Breakdown, isStale: Bool) -> [Item] {
        let currency = parts.total.currency
        var rows: [(cells: [[Span]], symbol: Symbol?)] = []
        if let gain = parts.total.gain, parts.total.gainPercent != nil || gain != .zero {
            let figures = [style.gain(gain, in: currency), style.change(percent: parts.total.gainPercent)]
            rows.append(([[Span("Gain")], []] + figures, nil))
        }
        if !parts.movers.isEmpty { rows.append((["Movers", "Value", "Day"].map { [Span($0, .muted)] }, nil)) }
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
        let doubts = parts.doubts.flatMap { style.text($0).wrapped(to: Self.sentenceWidth, glyphs: style.glyphs) }
        return zip(lines, rows).map { (isStale ? $0.greyed : $0, $1.symbol) } + doubts.map { ([Span($0)], nil) }
    }
}
