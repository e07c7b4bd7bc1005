import Spans

extension Viewport {
    /// The viewport less the margin in which a selection is marked.
    package var inset: Viewport { resized(width: width - 2) }

    package func marking(_ lines: [[Span]], selected: Int?) -> [[Span]] {
        lines.enumerated().map { index, line in
            guard index == selected else { return line.isEmpty ? [] : [Span("  ")] + line }
            return [Span(glyphs.isASCII ? "> " : "▸ ", Style(.accent, bold: true))] + line.restyled { $0.isBold = true }
        }
    }
}
