import Formats
import Prices
import Spans

/// What waybar gets beside the text: classes for CSS, and a tooltip with every ticker.
struct WaybarModule {
    /// A tooltip taller than the screen is no use.
    private static let tooltipRows = 60

    let tickers: [Ticker]
    let style: TickerStyle
    let theme: Theme
    let problem: BrokenFile?
    let now: Double

    func json(text: String, clock: (Double) -> String) -> JSON {
        .object([
            JSON.Member("text", .string(text)),
            JSON.Member("tooltip", .string(tooltip(clock: clock))),
            JSON.Member("class", .array(classes.map(JSON.string))),
        ])
    }

    /// The way that most of the tickers went today, and every state among them.
    private var classes: [String] {
        let lead = tickers.reduce(0) { sum, ticker in
            let day = ticker.state == .stale ? .flat : ticker.reading?.day
            return sum + (day == .up ? 1 : day == .down ? -1 : 0)
        }
        let states = MarketState.allCases.filter { state in tickers.contains { $0.state == state } }
        return [tickers.isEmpty ? "empty" : lead > 0 ? "up" : lead < 0 ? "down" : "flat"] + states.map(\.rawValue)
            + (problem == nil ? [] : ["error"])
    }

    private func tooltip(clock: (Double) -> String) -> String {
        var plain = style
        plain.hasPriceTag = false
        plain.motion = Motion()
        plain.motion.highlightSeconds = 0
        var table = Table([.left, .left, .right, .right, .right, .left, .right, .left])
        for ticker in tickers.prefix(Self.tooltipRows) {
            let fields = Fields(ticker, style: plain, now: now)
            table.rows.append([
                fields[.label], fields[.name].truncated(to: 28, glyphs: style.glyphs), fields[.price], fields[.change],
                fields[.arrow] + fields[.percent], fields[.spark],
                ticker.reading.map { [Span(clock($0.quote.time), .muted)] } ?? [],
                ticker.state == .live ? [] : [Span(ticker.state.rawValue, .muted)],
            ])
        }
        var lines = table.lines(glyphs: style.glyphs)
        if tickers.count > Self.tooltipRows { lines.append([Span("and \(tickers.count - Self.tooltipRows) more")]) }
        if tickers.isEmpty { lines.append([Span("Click to search for a symbol")]) }
        if let problem { lines.append([Span("\(problem.mark): run tickline doctor", .down)]) }
        // GTK would wrap a tooltip at about 70 characters.
        return "<tt><span allow_breaks='false'>" + PangoEncoder.encode(lines: lines, theme: theme) + "</span></tt>"
    }
}
