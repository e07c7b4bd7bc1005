import Prices

/// How a file writes its numbers, judged from all of them, since `1.200` or `1,500` alone can mean two things.
enum DecimalMark {
    case point, comma
    /// The file shows neither mark, or both. Only a number that has one meaning is read.
    case undecided

    init(of tables: [ImportedTable], isBetweenCommas: Bool) {
        let cells = tables.flatMap { table in
            table.rows.flatMap { row in ([.shares] + Field.sums).map { table.headings.cell($0, of: row) } }
        }
        if let mark = Self.shown(by: cells) {
            self = mark
        } else if isBetweenCommas, !cells.contains(where: { $0.utf8.contains(UInt8(ascii: ",")) }),
            Self.shown(by: Self.otherCells(of: tables)) != .comma
        {
            // A locale that groups digits with dots hardly ever separates cells with commas.
            self = .point
        } else {
            self = Self.shown(by: Self.otherCells(of: tables)) ?? .undecided
        }
    }

    /// Nil if the number is not valid with the file's mark, or if it has two meanings and the mark is undecided.
    func amount(of number: WrittenNumber) -> Amount? {
        switch self {
        case .point: number.withPoint
        case .comma: number.withComma
        case .undecided: Self.isAmbiguous(number) ? nil : number.withPoint ?? number.withComma
        }
    }

    private static func isAmbiguous(_ number: WrittenNumber) -> Bool {
        number.withPoint != nil && number.withComma != nil && number.withPoint != number.withComma
    }

    /// The mark used by the cells that can be read only one way. Nil if there is no such cell.
    private static func shown(by cells: [String]) -> DecimalMark? {
        var shown: DecimalMark?
        for cell in cells {
            guard let number = WrittenNumber(cell), number.withPoint == nil || number.withComma == nil else { continue }
            let mark: DecimalMark = number.withComma == nil ? .point : .comma
            if let shown, shown != mark { return .undecided }
            shown = mark
        }
        return shown
    }

    /// The cells of columns that are not imported, such as gains. They are written with the same mark as the rest.
    private static func otherCells(of tables: [ImportedTable]) -> [String] {
        tables.flatMap { table in
            let known = Set(table.headings.columns.values)
            return table.rows.flatMap { row in row.cells.indices.filter { !known.contains($0) }.map { row.cells[$0] } }
        }
    }
}
