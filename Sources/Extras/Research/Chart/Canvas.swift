/// A grid of dots, two across and four down in each terminal cell.
struct Canvas {
    /// The bits of the dots in a cell's left half.
    static let leftDots: UInt8 = 0x47

    let columns: Int
    let rows: Int
    private var cells: [UInt8]

    init(columns: Int, rows: Int) {
        self.columns = columns
        self.rows = rows
        cells = Array(repeating: 0, count: columns * rows)
    }

    /// The cell's dots, as the bits of a braille character.
    subscript(column: Int, row: Int) -> UInt8 { cells[row * columns + column] }

    func isSet(x: Int, y: Int) -> Bool { self[x / 2, y / 4] & Self.bit(x: x, y: y) != 0 }

    mutating func set(x: Int, y: Int) {
        guard (0..<columns * 2).contains(x), (0..<rows * 4).contains(y) else { return }
        cells[y / 4 * columns + x / 2] |= Self.bit(x: x, y: y)
    }

    mutating func connect(_ points: [(x: Double, y: Double)]) {
        for (from, to) in zip(points.prefix(1) + points, points) {
            let steps = max(1, Int(max(abs(to.x - from.x), abs(to.y - from.y)).rounded(.up)))
            for step in 0...steps {
                let share = Double(step) / Double(steps)
                set(
                    x: Int((from.x + (to.x - from.x) * share).rounded()),
                    y: Int((from.y + (to.y - from.y) * share).rounded()))
            }
        }
    }

    /// How strongly to tint each cell of a column: not at all above the chart's line, and fading towards the bottom.
    func strengths(inColumn column: Int) -> [Double] {
        let dots = (0..<rows * 4).filter { isSet(x: column * 2, y: $0) || isSet(x: column * 2 + 1, y: $0) }
        guard let first = dots.first, let last = dots.last else { return Array(repeating: 0, count: rows) }
        return (0..<rows).map { row in
            // A cell that the line crosses is tinted by the share of it that lies below.
            // The line's middle is half of `first + last + 1` dots from the top, and a row is four dots.
            let covered = min(max(Double(row + 1) - Double(first + last + 1) / 8, 0), 1)
            return covered * (Double(rows - row) - 0.5) / Double(rows)
        }
    }

    static func braille(_ dots: UInt8) -> String { Unicode.Scalar(0x2800 + Int(dots)).map(String.init) ?? " " }

    /// Unicode's braille has bits 0 to 2 down the left and 3 to 5 down the right, then 6 and 7 for the bottom row.
    private static func bit(x: Int, y: Int) -> UInt8 { y % 4 == 3 ? 0x40 << (x % 2) : 1 << (y % 4 + x % 2 * 3) }
}
