import Formats
import Money
import Views

/// Two rows of one listing that may be two lots, or one position that is given twice: in two layouts, in snapshots with no
/// known column of dates, or in a table that was pasted twice.
struct RepeatedRows {
    private struct Place {
        let table: ImportedTable
        let index: Int

        var row: DelimitedText.Row { table.rows[index] }
    }

    /// All the listing's rows, of which `first` is the earliest.
    private let lots: [ImportedFile.Item]
    private let first: Place
    private let second: Place

    /// Nil if something tells each position's rows apart as lots. `header` is the one to which `--column` applies.
    static func question(about positions: [[ImportedFile.Item]], in tables: [ImportedTable], header: DelimitedText.Row)
        -> Question?
    {
        var places: [Int: Place] = [:]
        for table in tables {
            for (index, row) in table.rows.enumerated() { places[row.line] = Place(table: table, index: index) }
        }
        for lots in positions {
            for later in lots.dropFirst() {
                guard let first = places[lots[0].line], let second = places[later.line] else { continue }
                let pair = RepeatedRows(lots: lots, first: first, second: second)
                if pair.mayRepeat(lots[0], later) {
                    return pair.question(canNameColumns: first.table.header.cells == header.cells)
                }
            }
        }
        return nil
    }

    private var isInOneTable: Bool { first.table.header.line == second.table.header.line }

    /// The unread columns of words or dates in which the two rows differ, as those of two months would.
    private var labels: [Int] {
        guard isInOneTable else { return [] }
        return first.table.unknownColumns.filter { column in
            let cell = first.row.cell(at: column)
            return cell != second.row.cell(at: column) && !cell.includes("%")
                && (WrittenNumber(cell) == nil || WrittenDate(cell) != nil)
        }
    }

    /// Lots differ in their count or their cost, and share today's price.
    private func mayRepeat(_ one: ImportedFile.Item, _ other: ImportedFile.Item) -> Bool {
        guard one.account == other.account || one.account.isEmpty || other.account.isEmpty else { return false }
        if first.table.header.cells != second.table.header.cells { return true }
        // One order is often filled in equal parts.
        if isInOneTable, WrittenDate(one.tradeDate) != nil { return false }
        if (one.shares, one.cost, one.tradeDate) == (other.shares, other.cost, other.tradeDate) { return true }
        guard let price = one.priceOfEach, let otherPrice = other.priceOfEach else { return false }
        return abs(price / otherPrice - 1) > 0.01 && !(isInOneTable && labels.isEmpty)
    }

    private func question(canNameColumns: Bool) -> Question {
        func answer(_ meaning: String, keeping lots: [ImportedFile.Item], by edit: Question.Edit) -> Question.Answer {
            let value = lots.map(\.value?.amount).total.map { Sum($0, lots.first?.value?.currency) }
            let count = (lots.map(\.shares).total?.text ?? "?") + " of " + self.lots[0].written
            return Question.Answer(meaning, "worth", value, sample: count, by: edit)
        }
        let labels = labels
        let snapshots = labels.filter { column in
            canNameColumns && WrittenDate.ranks(of: [first, second].map { $0.row.cell(at: column) })?.max() == 1
        }.map { column in
            Question.Answer(
                "snapshots, with only the latest date in column \(column + 1)",
                by: .add("column", "snapshot=\(column + 1)"))
        }
        let parts =
            isInOneTable && labels.isEmpty ? [linesOfCopies] : [second, first].map { lines(around: $0, labels) }
        let omitting = parts.map { lines in
            let range = lines.count == 1 ? "\(lines.lowerBound)" : "\(lines.lowerBound)-\(lines.upperBound)"
            return answer(
                "one position, without " + (lines.count == 1 ? "line " : "lines ") + range,
                keeping: lots.filter { !lines.contains($0.line) }, by: .add("skip", range))
        }
        return Question(
            "\(lots[0].written.quoted) on lines \(first.row.line) and \(second.row.line) may be two lots, or one position "
                + "given twice",
            [answer("lots, to be added up", keeping: lots, by: .add("column", "snapshot=none"))] + snapshots + omitting)
    }

    /// The run of rows that have the same `labels` as the one at `place`. With none, that is its whole table.
    private func lines(around place: Place, _ labels: [Int]) -> ClosedRange<Int> {
        func isAlike(_ row: DelimitedText.Row) -> Bool {
            labels.allSatisfy { row.cell(at: $0) == place.row.cell(at: $0) }
        }
        let start = place.table.rows[...place.index].reversed().prefix(while: isAlike).last
        let end = place.table.rows[place.index...].prefix(while: isAlike).last
        return (start ?? place.row).line...(end ?? place.row).line
    }

    /// The second row, and those after it that are copies of earlier ones.
    private var linesOfCopies: ClosedRange<Int> {
        let earlier = Set(second.table.rows[..<second.index].map(\.cells))
        let copies = second.table.rows[second.index...].prefix { earlier.contains($0.cells) }
        return second.row.line...(copies.last ?? second.row).line
    }
}

extension ImportedFile.Item {
    fileprivate var priceOfEach: Double? {
        price?.amount.double ?? value.flatMap { value in shares.map { value.amount.double / $0.double } }
    }
}
