import Formats
import Prices
import Spans

/// A file that could not be used, which the line marks as `!config` and the like.
package enum BrokenFile: String, Sendable {
    case config, favorites, ledger

    var mark: String { "!" + rawValue }
}

/// Turns tickers into one line for one host. A stream keeps one, so that its width never shrinks.
package struct LineRenderer: Sendable {
    package let host: Host
    package let isStream: Bool
    package var theme: Theme = Theme()
    package var style: TickerStyle = TickerStyle()
    package var layout: Layout = Layout()
    package var rotateSeconds: Double = 8
    package var isDemo: Bool = false
    package var problem: BrokenFile?
    /// How many pages the last line was one of.
    package private(set) var pageCount: Int = 1
    private var padding = Padding()

    package init(host: Host, isStream: Bool) {
        self.host = host
        self.isStream = isStream
    }

    /// The host's way of showing nothing.
    package var blank: String { host == .json ? "[]" : host == .waybar ? #"{"text":"","class":["hidden"]}"# : "" }

    /// `clock` writes a time of day for the tooltip.
    package mutating func line(
        _ tickers: [Ticker], turner: PageTurner, now: Double, clock: (Double) -> String
    ) -> String {
        if host == .json { return JSON.array(tickers.map { row(for: $0, now: now) }).text }
        var text = host.encode(spans(tickers, turner: turner, now: now), theme: theme)
        guard host == .waybar else { return text }
        if style.motion.slides, !text.isEmpty { text += PangoEncoder.anchors }
        let module = WaybarModule(tickers: tickers, style: style, theme: theme, problem: problem, now: now)
        return module.json(text: text, clock: clock).text
    }

    package mutating func spans(_ tickers: [Ticker], turner: PageTurner, now: Double) -> [Span] {
        let limit = layout.width
        var lead = isDemo ? [Span("demo  ", .muted)] : []
        var trail = problem.map { [Span("  "), Span($0.mark, .down)] } ?? []
        if lead.width + trail.width > limit ?? .max { (lead, trail) = ([], []) }
        var layout = layout
        layout.width = limit.map { $0 - lead.width - trail.width }
        let showsBadge = tickers.isEmpty && problem != .favorites
        let pages = showsBadge ? [layout.addBadge(style: style)] : layout.pages(of: tickers, style: style, now: now)

        let turnsPages = host.isBar || (isStream && !host.isPrompt)
        pageCount = turnsPages ? pages.count : 1
        let page = pages[turner.index(of: pageCount, at: now, every: rotateSeconds)]
        let line = lead + page + trail.dropFirst(page.isEmpty ? 1 : 0)
        guard turnsPages, isStream || pages.count > 1 else { return line }
        for page in pages { padding.widen(toHold: lead + page + trail) }
        return padding.applied(to: line, limit: limit)
    }

    private func row(for ticker: Ticker, now: Double) -> JSON {
        let text = Fields(ticker, style: style, now: now).filling(layout.template ?? .full).text
        return ticker.json.merging(JSON(["text": .string(text), "demo": isDemo ? .bool(true) : nil]))
    }
}
