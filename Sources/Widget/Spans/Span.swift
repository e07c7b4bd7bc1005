import Formats
import Prices

/// What a piece of text means. A theme turns that into colour, and an encoder into a host's markup.
package struct Style: Equatable, Sendable {
    package enum Ink: Sendable {
        case plain, up, down, muted, accent

        package init(_ direction: Direction) {
            switch direction {
            case .up: self = .up
            case .down: self = .down
            case .flat: self = .muted
            }
        }
    }

    package var ink: Ink
    package var isDim: Bool
    package var isBold: Bool
    /// Part of the selected row of a list.
    package var isSelected: Bool = false
    /// A tint of the background under a chart's line, from -1 (the colour of down) to 1 (that of up).
    package var wash: Double = 0
    /// The suffix that the last tick changed.
    package var isChanged: Bool = false
    /// How far the highlight has faded, from 0 to 1.
    package var fade: Double = 0
    /// Small and raised, as on a price tag.
    package var isSmall: Bool = false
    /// A rolling digit's offset, in digit heights.
    package var slide: Double = 0

    package init(_ ink: Ink = .plain, dim: Bool = false, bold: Bool = false) {
        self.ink = ink
        isDim = dim
        isBold = bold
    }
}

/// A run of text in one style. It can hold no control character, so no encoder has to look for them.
package struct Span: Equatable, Sendable {
    package private(set) var text: String
    package var style: Style
    package var link: WebAddress?
    /// What a click on it opens, in hosts that can tell where a click fell.
    package var clickToken: String?

    package init(_ text: String, _ style: Style = Style(), link: WebAddress? = nil) {
        self.text = text.printable
        self.style = style
        self.link = link
    }

    package init(_ text: String, _ ink: Style.Ink) { self.init(text, Style(ink)) }

    package static func spaces(_ count: Int) -> Span { Span(String(repeating: " ", count: max(0, count))) }

    package func with(text: String) -> Span {
        var span = self
        span.text = text.printable
        return span
    }

    fileprivate mutating func absorb(_ next: Span) -> Bool {
        guard style == next.style, link == next.link, clickToken == next.clickToken else { return false }
        text += next.text
        return true
    }
}

extension [Span] {
    package var text: String { reduce(into: "") { $0 += $1.text } }
    package var width: Int { reduce(0) { $0 + $1.text.cellWidth } }

    /// Appends a span, joined to the last if they look the same, which keeps markup short.
    package mutating func add(_ span: Span) {
        guard !span.text.isEmpty, isEmpty || !self[count - 1].absorb(span) else { return }
        append(span)
    }

    package func restyled(_ change: (inout Style) -> Void) -> [Span] {
        reduce(into: []) { spans, span in
            var span = span
            change(&span.style)
            spans.add(span)
        }
    }

    /// Encodes each stretch of spans that shares a click token.
    package func joinedByClickToken(_ encode: (_ token: String?, ArraySlice<Span>) -> String) -> String {
        var output = ""
        var rest = self[...]
        while let first = rest.first {
            let stretch = rest.prefix { $0.clickToken == first.clickToken }
            output += encode(first.clickToken, stretch)
            rest = rest.dropFirst(stretch.count)
        }
        return output
    }

    package func padded(to width: Int) -> [Span] { self + [.spaces(width - self.width)] }

    package var withoutTrailingSpaces: [Span] {
        guard let index = lastIndex(where: { $0.text.contains { $0 != " " } }) else { return [] }
        var text = self[index].text
        while text.last == " " { text.removeLast() }
        return self[..<index] + [self[index].with(text: text)]
    }

    /// Cut to `width` cells with an ellipsis. For prose: a cut number would mislead.
    package func truncated(to width: Int, glyphs: Glyphs) -> [Span] {
        guard self.width > width else { return self }
        var room = width - glyphs.ellipsis.cellWidth
        guard room >= 0 else { return [] }
        var kept: [Span] = []
        for span in self {
            let text = span.text.prefix(cells: room)
            guard text == span.text else { return kept + [span.with(text: text + glyphs.ellipsis)] }
            kept.append(span)
            room -= text.cellWidth
        }
        return kept
    }
}

extension [[Span]] {
    /// With `others` starting at that column.
    package func beside(_ others: [[Span]], from column: Int) -> [[Span]] {
        (0..<Swift.max(count, others.count)).map { row in
            let own = row < count ? self[row] : []
            return row < others.count && !others[row].isEmpty ? own.padded(to: column) + others[row] : own
        }
    }
}
