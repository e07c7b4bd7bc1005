/// Rows of cells, aligned in columns.
package struct Table {
    package enum Alignment: Sendable {
        case left, right
        /// Left-aligned prose, which is cut first when room is short.
        case flexible
    }

    private let gap: Int
    private let columns: [Alignment]
    package var rows: [[[Span]]]

    package init(_ columns: [Alignment], rows: [[[Span]]] = [], gap: Int = 2) {
        self.gap = gap
        self.columns = columns
        self.rows = rows
    }

    /// Columns that are empty throughout take no room, and those that do not fit are left out whole.
    package func lines(width: Int = .max, glyphs: Glyphs) -> [[Span]] {
        let cellWidths = rows.map { row in columns.indices.map { cell(row, $0).width } }
        var widths = columns.indices.map { column in cellWidths.reduce(0) { max($0, $1[column]) } }
        func excess() -> Int { widths.reduce(-gap) { $0 + ($1 > 0 ? $1 + gap : 0) } - width }
        for column in columns.indices where columns[column] == .flexible && width < .max && excess() > 0 {
            let narrower = widths[column] - excess()
            widths[column] = narrower < 4 ? 0 : narrower
        }
        for column in columns.indices.reversed() where width < .max && excess() > 0 { widths[column] = 0 }
        return rows.indices.map { row in
            var line: [Span] = []
            line.reserveCapacity(2 * columns.count)
            var owed = 0
            for column in columns.indices where widths[column] > 0 {
                var spans = cell(rows[row], column)
                var slack = widths[column] - cellWidths[row][column]
                if slack < 0 {
                    spans = spans.truncated(to: widths[column], glyphs: glyphs)
                    slack = widths[column] - spans.width
                }
                if columns[column] == .right { owed += slack }
                // Padding waits for text to follow it, so that no line ends in spaces.
                if slack < widths[column] {
                    line.add(.spaces(owed))
                    for span in spans { line.add(span) }
                    owed = 0
                }
                owed += gap + (columns[column] == .right ? 0 : slack)
            }
            return line
        }
    }

    private func cell(_ row: [[Span]], _ column: Int) -> [Span] { column < row.count ? row[column] : [] }
}
