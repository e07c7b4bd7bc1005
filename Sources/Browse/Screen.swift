import Engine
import Formats
import Posix
import Prices
import Providers
import Spans
import Store
import Views

/// One of the views in `browse`. Screens stack, so going back finds each as it was left.
protocol Screen: AnyObject {
    /// The keys for its foot, most useful first, each as "key meaning".
    var keyHints: [String] { get }
    /// Symbols whose prices it shows, besides the favorites and holdings.
    var symbols: [Symbol] { get }

    /// `focus` is the lines that must be in view.
    func content(on viewport: Viewport) -> (lines: [[Span]], focus: Range<Int>)
    /// False leaves the key to the browser.
    func handle(_ key: Key) throws -> Bool
    /// Called on every turn of the loop, to start whatever has come due.
    func upkeep()
}

extension Screen {
    var symbols: [Symbol] { [] }
    func upkeep() {}
}

/// A place in a list that the arrow keys move.
struct Selection {
    var index = 0

    /// False for a key that is not for moving.
    mutating func move(by key: Key, count: Int) -> Bool {
        switch key {
        case .up, .character("k"): index -= 1
        case .down, .character("j"): index += 1
        case .pageUp: index -= 10
        case .pageDown: index += 10
        default: return false
        }
        clamp(count: count)
        return true
    }

    mutating func clamp(count: Int) { index = max(0, min(index, count - 1)) }
}

extension Viewport {
    /// The viewport less the margin in which a selection is marked.
    var inset: Viewport {
        var viewport = self
        viewport.width -= 2
        return viewport
    }

    func marking(_ lines: [[Span]], selected: Int?) -> [[Span]] {
        lines.enumerated().map { index, line in
            guard index == selected else { return [Span("  ")] + line }
            return [Span(glyphs.isASCII ? "> " : "▸ ", Style(.accent, bold: true))] + line.restyled { $0.isBold = true }
        }
    }
}

extension CaseIterable where Self: Equatable {
    /// The case so many places on, going round.
    func neighbour(by step: Int) -> Self {
        let all = Array(Self.allCases)
        return all[((all.firstIndex(of: self) ?? 0) + step + all.count) % all.count]
    }
}
