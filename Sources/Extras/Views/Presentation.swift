import Hosts
import Line
import Posix
import Spans

/// How a view's spans are sized and encoded for a terminal or a pipe.
package struct Presentation: Sendable {
    package var style: TickerStyle
    /// Nil where styles cannot be shown.
    package var theme: Theme?
    /// A line that is printed under every view, such as the demo's watermark.
    private let notice: String?

    package init(style: TickerStyle, theme: Theme?, notice: String?) {
        self.style = style
        self.theme = theme
        self.notice = notice
    }

    /// The terminal's size, less a row each for the notice and for the prompt or key hints. A pipe is 80 by 24.
    package func viewport(size: (columns: Int, rows: Int)?, clock: Clock) -> Viewport {
        let (columns, rows) = size ?? (80, 24)
        var viewport = Viewport(
            width: max(columns, 10), height: rows - (notice == nil ? 1 : 2), style: style, now: clock.now())
        viewport.canWash = theme?.canWash == true
        viewport.utcOffset = clock.zoneOffset(viewport.now)
        return viewport
    }

    package func noticeLines(on viewport: Viewport) -> [[Span]] {
        notice.map { [viewport.fit([Span($0, .muted)])] } ?? []
    }

    package func encode(_ spans: [Span]) -> String { style.text(theme.map(spans.ansiText(theme:)) ?? spans.text) }
}
