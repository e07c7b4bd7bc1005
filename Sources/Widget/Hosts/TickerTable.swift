import Line
import Posix
import Prices
import Spans

/// A frame's tickers with their names and times, for a tooltip or a menu.
struct TickerTable {
    /// A table that is taller than the screen is no use.
    private static let mostRows = 60

    private let frame: Frame

    init(_ frame: Frame) { self.frame = frame }

    /// The tickers that get a line, in the order of `lines`.
    var tickers: ArraySlice<Ticker> { frame.tickers.prefix(Self.mostRows) }

    var lines: [[Span]] {
        var still = frame.style
        still.motion = Motion(highlightSeconds: 0)
        still.hasPriceTag = false
        let rows = tickers.map { cells(of: $0, style: still) }
        let table = Table([.left, .left, .right, .right, .right, .left, .right, .left, .left], rows: rows)
        let leftOut = frame.tickers.count - rows.count
        return table.lines(glyphs: still.glyphs) + (leftOut > 0 ? [[Span("and \(leftOut) more")]] : [])
    }

    private func cells(of ticker: Ticker, style: TickerStyle) -> [[Span]] {
        let fields = Fields(ticker, style: style, now: frame.now)
        let time = ticker.reading.map { [Span(CivilTime.brief($0.quote.time, now: frame.now), .muted)] } ?? []
        let state = ticker.state == .live || ticker.brokenFile != nil ? [] : [Span(ticker.state.rawValue, .muted)]
        let alert = ticker.alert.map { [Span($0.terms(beside: fields), .accent)] } ?? []
        return [
            fields.flag + fields[.label], fields[.name].truncated(to: 28, glyphs: style.glyphs), fields[.price],
            fields[.change],
            fields[.arrow] + fields[.percent], fields[.spark], time, state, alert,
        ]
    }
}
