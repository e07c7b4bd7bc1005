import Posix
import Prices
import Spans
import Views

/// One of the views in `browse`. Screens stack, so going back finds each as it was left.
protocol Screen: AnyObject {
    /// The hints for the bottom row, most useful first, each as "key meaning".
    var keyHints: [String] { get }
    /// Whether typed characters go into a field. If so, the bottom row leaves out the hints for `?` and `q`.
    var takesText: Bool { get }
    /// Symbols whose prices the screen shows, besides the favorites.
    var symbols: [Symbol] { get }

    /// `focus` is the lines that must be in view.
    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>)
    /// Returns false to leave the key to the browser.
    func handle(_ key: Key) throws -> Bool
    /// Called on every turn of the loop, to start whatever has come due.
    func upkeep()
}

extension Screen {
    var takesText: Bool { false }
    var symbols: [Symbol] { [] }
    func upkeep() {}
}

/// A place in a list that the arrow keys move.
struct Selection {
    var index = 0

    /// Returns false for a key that does not move a selection.
    mutating func move(by key: Key, count: Int, page: Int) -> Bool {
        switch key {
        case .up, .wheelUp, .character("k"): index -= 1
        case .down, .wheelDown, .character("j"): index += 1
        case .pageUp: index -= max(1, page - 1)
        case .pageDown: index += max(1, page - 1)
        case .home: index = 0
        case .end: index = count
        default: return false
        }
        clamp(count: count)
        return true
    }

    mutating func clamp(count: Int) { index = max(0, min(index, count - 1)) }
}

extension CaseIterable where Self: Equatable {
    /// The case that is `step` places further on, wrapping round at the ends.
    func neighbour(by step: Int) -> Self {
        let all = Array(Self.allCases)
        return all[((all.firstIndex(of: self) ?? 0) + step + all.count) % all.count]
    }
}

extension Viewport {
    /// The viewport less the margin in which a selection is marked.
    var inset: Viewport { resized(width: width - 2) }

    func marking(_ lines: [[Span]], selected: Int?) -> [[Span]] {
        lines.enumerated().map { index, line in
            guard index == selected else { return line.isEmpty ? [] : [Span("  ")] + line }
            let marked = [Span(glyphs.isASCII ? "> " : "▸ ", .accent)] + line
            return marked.padded(to: width).restyled { ($0.isSelected, $0.isBold) = (true, true) }
        }
    }
}
