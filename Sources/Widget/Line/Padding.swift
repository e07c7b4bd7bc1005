import Spans

/// The widest that a line has been, which keeps its neighbours in a bar still.
package struct Padding: Sendable {
    /// Counted apart, because a price tag's small characters are narrower on the screen than the others.
    private var normalCells = 0
    private var smallCells = 0

    package init() {}

    package mutating func widen(toHold spans: [Span]) {
        let (normal, small) = Self.cells(in: spans)
        normalCells = max(normalCells, normal)
        smallCells = max(smallCells, small)
    }

    package func applied(to spans: [Span], limit: Int?) -> [Span] {
        let (normal, small) = Self.cells(in: spans)
        let room = max(0, (limit ?? .max) - normal - small)
        let missingNormal = min(room, normalCells - normal)
        var smallSpaces = Span.spaces(min(room - missingNormal, smallCells - small))
        smallSpaces.style.isSmall = true
        var padded = spans
        padded.add(.spaces(missingNormal))
        padded.add(smallSpaces)
        return padded
    }

    private static func cells(in spans: [Span]) -> (normal: Int, small: Int) {
        let small = spans.reduce(0) { $0 + ($1.style.isSmall ? $1.text.cellWidth : 0) }
        return (spans.width - small, small)
    }
}
