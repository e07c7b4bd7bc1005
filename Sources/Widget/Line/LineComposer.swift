import Spans

/// Turns tickers into frames. `--follow` keeps one composer, which remembers enough to keep the line still.
package struct LineComposer: Sendable {
    package enum Pages: Equatable, Sendable {
        /// The tickers are not laid out at all.
        case none
        case first
        /// Stays on the page that bars turning at this pace had reached when the first frame was drawn.
        case reached(every: Double)
        /// Shows the page that `PageTurner` gives for this pace.
        case turning(every: Double?)
    }

    package var style: TickerStyle
    package var layout: Layout
    private let pages: Pages
    private let tag: String?
    private var heldTurner: PageTurner?
    /// Nil for a line that is drawn once.
    private var steadiness: Steadiness?
    private var padding = Padding()
    private var alertCount = 0

    package init(style: TickerStyle, layout: Layout, pages: Pages, isFollowing: Bool, tag: String? = nil) {
        self.style = style
        self.layout = layout
        self.pages = pages
        steadiness = isFollowing ? Steadiness() : nil
        self.tag = tag
    }

    package mutating func frame(
        of tickers: [Ticker], problem: BrokenFile? = nil, turner: PageTurner = PageTurner(), now: Double
    ) -> Frame {
        var tickers = tickers
        steadiness?.settle(&tickers, rollSeconds: style.motion.rollSeconds, now: now)
        tickers = layout.order.arranged(tickers)
        // The room that an alert took is given back.
        let earlierAlertCount = alertCount
        alertCount = tickers.count { $0.alert != nil }
        if alertCount < earlierAlertCount {
            padding = Padding()
            steadiness?.forgetWidths()
        }
        var spans: [Span] = []
        var pageCount = 1
        switch pages {
        case .none: break
        case .first: spans = markedPages(of: tickers, problem: problem, now: now)[0]
        case .reached(let seconds):
            // A prompt has no neighbours to keep still, and spare cells would only come out of the room for typing.
            steadiness?.forgetWidths()
            let all = markedPages(of: tickers, problem: problem, now: now)
            let held = heldTurner ?? turner.turned(by: 0, at: now, every: seconds)
            heldTurner = held
            spans = all[held.index(of: all.count, at: now, every: 0)]
        case .turning(let seconds):
            let all = markedPages(of: tickers, problem: problem, now: now)
            pageCount = all.count
            spans = all[turner.index(of: pageCount, at: now, every: seconds)]
            guard steadiness != nil || pageCount > 1 else { break }
            for page in all { padding.widen(toHold: page) }
            spans = padding.applied(to: spans, limit: layout.width)
        }
        return Frame(
            spans: spans, pageCount: pageCount, tickers: tickers, problem: problem, tag: tag, style: style,
            template: layout.template, now: now)
    }

    /// At least one page, each between the tag and the mark of a problem if there is room for those.
    private mutating func markedPages(of tickers: [Ticker], problem: BrokenFile?, now: Double) -> [[Span]] {
        var lead = tag.map { [Span($0 + "  ", .muted)] } ?? []
        let unmarked = problem.flatMap { file in tickers.contains { $0.brokenFile == file } ? nil : file }
        var trail = unmarked.map { [Span("  "), Span($0.mark, .down)] } ?? []
        if let width = layout.width, lead.width + trail.width > width {
            lead = []
            trail = []
        }
        var inner = layout
        inner.width = layout.width.map { $0 - lead.width - trail.width }
        let showsBadge = tickers.isEmpty && problem != .favorites
        let pages =
            showsBadge
            ? [inner.addBadge(style: style)] : inner.pages(of: tickers, style: style, now: now, steadiness: &steadiness)
        if lead.isEmpty, trail.isEmpty { return pages }
        return pages.map { page in lead + page + trail.dropFirst(page.isEmpty ? 1 : 0) }
    }
}
