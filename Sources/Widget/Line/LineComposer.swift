import Spans

/// Turns tickers into frames. `--follow` keeps one composer, which remembers enough to keep the line still.
package struct LineComposer: Sendable {
    package enum Pages: Equatable, Sendable {
        /// The tickers are not laid out at all.
        case none
        /// Stays on the page that bars turning at this pace had reached when the first frame was drawn, or with no pace
        /// on the first page.
        case held(every: Double?)
        /// Shows the page that `PageTurner` gives for this pace.
        case turning(every: Double?)
    }

    package var style: TickerStyle
    package var layout: Layout
    /// Whether the line leaves out closed markets. A tooltip still lists them.
    package var hidesClosed: Bool = false
    private let pages: Pages
    private let tag: String?
    private var heldTurner: PageTurner?
    /// Nil for a line that is drawn once.
    private var steadiness: Steadiness?
    private var padding = Padding()
    private var counts = (alerts: 0, tickers: 0)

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
        let shown = hidesClosed ? tickers.filter { $0.state != .closed || $0.isLeader } : tickers
        giveBackRoom(leftBy: shown)
        let content = tickers.isEmpty && problem != .favorites ? nil : shown
        var spans: [Span] = []
        var pageCount = 1
        switch pages {
        case .none: break
        case .held(let seconds):
            // A prompt has no neighbours to keep still, and spare cells would only come out of the room for typing.
            steadiness?.forgetWidths()
            let all = markedPages(of: content, problem: problem, now: now)
            let held = heldTurner ?? (seconds == nil ? PageTurner() : turner.turned(by: 0, at: now, every: seconds))
            heldTurner = held
            spans = all[held.index(of: all.count, at: now, every: 0)]
        case .turning(let seconds):
            let all = markedPages(of: content, problem: problem, now: now)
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

    /// Padding is for a price that wobbles, and is not kept for a flag or a ticker that has gone.
    private mutating func giveBackRoom(leftBy tickers: [Ticker]) {
        let earlier = counts
        counts = (tickers.count { $0.alert != nil }, tickers.count)
        guard counts.alerts < earlier.alerts || counts.tickers < earlier.tickers else { return }
        padding = Padding()
        steadiness?.forgetWidths()
    }

    /// At least one page, each between the tag and the mark of a problem if there is room for those. Nil `tickers` stands
    /// for no favorites, and gives the badge.
    private mutating func markedPages(of tickers: [Ticker]?, problem: BrokenFile?, now: Double) -> [[Span]] {
        var lead = tag.map { [Span($0 + "  ", .muted)] } ?? []
        let unmarked = problem.flatMap { file in tickers?.contains { $0.brokenFile == file } == true ? nil : file }
        var trail = unmarked.map { [Span("  "), Span($0.mark, .down)] } ?? []
        if let width = layout.width, lead.width + trail.width > width {
            lead = []
            trail = []
        }
        var inner = layout
        inner.width = layout.width.map { $0 - lead.width - trail.width }
        let pages =
            tickers.map { inner.pages(of: $0, style: style, now: now, steadiness: &steadiness) } ?? [
                inner.addBadge(style: style)
            ]
        if lead.isEmpty, trail.isEmpty { return pages }
        return pages.map { page in lead + page + trail.dropFirst(page.isEmpty ? 1 : 0) }
    }
}
