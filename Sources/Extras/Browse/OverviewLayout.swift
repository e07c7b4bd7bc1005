import Prices
import Research
import Spans
import Views

/// The overview with one row selected, and a pane about that row under it or beside it, where there is room.
struct OverviewLayout {
    /// The height that the pane aims for. With less than this left under the list, a wide terminal puts the pane beside
    /// the list, and a narrower one may scroll the list to make room.
    private static let usualPaneHeight = 14

    private(set) var lines: [[Span]] = []
    /// The index of the first table line that is in view.
    let scroll: Int
    let hasPane: Bool
    /// For each line, what a click on it selects.
    private var symbols: [Symbol?] = []
    private let listWidth: Int

    /// Pass the last drawing's `scroll`, so that the list moves only when the selection would leave the view.
    init(
        _ overview: Overview, selected: Symbol?, scroll: Int, on viewport: Viewport, pane: (Viewport) -> [[Span]]
    ) {
        var table = OverviewTable(overview, on: viewport.inset)
        // The headings take one line, and the rule above the pane another.
        let roomUnderList = viewport.height - table.lines.count - 2
        let isBeside = viewport.width >= 170 && roomUnderList < Self.usualPaneHeight
        let list = viewport.resized(width: isBeside ? viewport.width * 11 / 20 : viewport.width)
        if isBeside { table = OverviewTable(overview, on: list.inset) }
        let (rows, paneHeight) = isBeside ? (table.lines, 0) : Self.divide(viewport.height, with: table.lines)
        // The rule above a pane says how many lines are out of view. With no pane below, that count needs its own line.
        let needsCount = paneHeight == 0 && rows.count >= viewport.height && viewport.height > 5
        let room = max(1, viewport.height - 1 - paneHeight - (needsCount ? 1 : 0))

        let place = rows.firstIndex { $0.symbol != nil && $0.symbol == selected }
        let selectionAtBottom = (place ?? 0) + 1 - room
        // The line above the selection may be its section's title, so that stays in view too.
        let selectionAtTop = (place ?? 0) - min(1, room - 1)
        let lastRowAtBottom = rows.count - room
        self.scroll = max(0, min(max(scroll, selectionAtBottom), selectionAtTop, lastRowAtBottom))
        let shown = rows.dropFirst(self.scroll).prefix(room)
        listWidth = list.width
        hasPane = isBeside || paneHeight > 0
        symbols = [nil] + shown.map(\.symbol)
        lines = list.marking([table.headings] + shown.map(\.spans), selected: place.map { $0 - self.scroll + 1 })

        let below = rows.count - self.scroll - shown.count
        if needsCount { lines.append(Self.rule(linesBelow: below, credit: [], on: list)) }
        let credit = viewport.credit(overview.credits).first ?? []
        if isBeside {
            let side = viewport.resized(width: viewport.width - list.width - 3)
            let inner = side.resized(height: side.height - 1)
            lines = lines.beside(pane(inner).prefix(inner.height) + [side.fit(credit)], from: list.width + 3)
        } else if hasPane {
            let inner = viewport.resized(width: viewport.width - 4, height: paneHeight - 1)
            lines += [Self.rule(linesBelow: below, credit: credit, on: viewport)]
            lines += viewport.marking(Array(pane(inner).prefix(inner.height)), selected: nil)
        } else if lines.count < viewport.height {
            lines += viewport.marking([credit], selected: nil)
        }
    }

    /// How many of the table's lines are in view.
    var rowCount: Int { symbols.count - 1 }

    func symbol(atColumn column: Int, row: Int) -> Symbol? {
        column < listWidth && symbols.indices.contains(row) ? symbols[row] : nil
    }

    /// Divides `height` between the list and a pane under it. Returns the list's lines, without the blank ones if room
    /// is short, and the height of the pane with its rule, which is 0 for no pane.
    private static func divide(_ height: Int, with lines: [OverviewTable.Line]) -> ([OverviewTable.Line], Int) {
        if height - 1 - lines.count > usualPaneHeight { return (lines, height - 1 - lines.count) }
        let withoutGaps = lines.filter { !$0.spans.isEmpty }
        let left = height - 1 - withoutGaps.count
        if height >= 24 { return (withoutGaps, max(left, min(usualPaneHeight, height * 2 / 5))) }
        if left > Preview.leastHeight { return (withoutGaps, left) }
        return (lines.count < height ? lines : withoutGaps, 0)
    }

    private static func rule(linesBelow: Int, credit: [Span], on viewport: Viewport) -> [Span] {
        let glyphs = viewport.glyphs
        let start = [Span(glyphs.rule(2) + (linesBelow > 0 ? " \(linesBelow) more " : ""), .muted)]
        let end = credit.isEmpty ? [] : [Span(" ")] + credit + [Span(" " + glyphs.rule(2), .muted)]
        return viewport.fit(start + [Span(glyphs.rule(viewport.width - start.width - end.width), .muted)] + end)
    }
}
