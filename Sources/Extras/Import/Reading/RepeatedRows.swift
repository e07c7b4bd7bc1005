import Formats
import Money
import Views

/// Two rows of one listing that may be two lots, or one position that is given twice: in two layouts, in snapshots with no
/// known column of dates, or in a table that was pasted twice.
struct RepeatedRows {
    private struct Place {
        let lot: ImportedFile.Item
        let table: ImportedTable
        let index: Int

        var row: DelimitedText.Row { table.rows[index] }
    }

    /// All the listing's rows, of which `first` is the earliest.
    private let lots: [ImportedFile.Item]
    private let first: Place
    private let second: Place

    /// Nil if something tells each position's rows apart as lots.
    static func question(about file: ImportedFile, in tables: [ImportedTable]) -> Question? {
        var places: [Int: (table: ImportedTable, index: Int)] = [:]
        for table in tables { for (index, row) in table.rows.enumerated() { places[row.line] = (table, index) } }
        let repeatsMost = file.addedUp.count * 2 > file.items.count { $0.shares != nil }
        let unlisted = Dictionary(grouping: file.omissions.compactMap(\.item), by: \.written).values
        for lots in file.addedUp + unlisted.sorted(by: { $0[0].line < $1[0].line }) {
            let placed = lots.compactMap { lot in
                places[lot.line].map { Place(lot: lot, table: $0.table, index: $0.index) }
            }
            let pairs = placed.dropFirst().lazy.map { RepeatedRows(lots: lots, first: placed[0], second: $0) }
            if let pair = pairs.first(where: { $0.mayRepeat(amongOthers: repeatsMost) }) { return pair.question }
        }
        return nil
    }

    private var isInOneTable: Bool { first.table.header.line == second.table.header.line }

    /// The unread columns of words or dates in which the two rows differ, as those of two months would.
    private var labels: [Int] {
        guard isInOneTable else { return [] }
        return first.table.unknownColumns.filter { column in
            let cell = first.row.cell(at: column)
            let other = second.row.cell(at: column)
            return cell != other && !cell.isEmpty && !other.isEmpty && !cell.includes("%")
                && (WrittenNumber(cell) == nil || WrittenDate(cell) != nil)
        }
    }

    private var dateLabels: [Int] {
        labels.filter { WrittenDate.ranks(of: [first.row.cell(at: $0), second.row.cell(at: $0)])?.max() == 1 }
    }

    /// Lots differ in their count or their cost, and share today's price. Two accounts may have one position alike by
    /// chance, while snapshots and copies repeat most listings.
    private func mayRepeat(amongOthers repeatsMost: Bool) -> Bool {
        let (one, other) = (first.lot, second.lot)
        guard one.account == other.account || one.account.isEmpty || other.account.isEmpty else { return false }
        if first.table.header.cells != second.table.header.cells { return true }
        let isCopy = isInOneTable && first.row.cells == second.row.cells
        if isInOneTable, WrittenDate(one.tradeDate) != nil {
            // One order is often filled in equal parts, which stand together.
            return isCopy && repeatsMost && second.index - first.index >= lots.count
        }
        guard repeatsMost || !dateLabels.isEmpty else { return isCopy }
        if (one.shares, one.cost, one.tradeDate) == (other.shares, other.cost, other.tradeDate) { return true }
        if one.cost == nil, !dateLabels.isEmpty { return true }
        guard let price = one.priceOfEach, let otherPrice = other.priceOfEach else { return false }
        return abs(price / otherPrice - 1) > 0.001 && !(isInOneTable && labels.isEmpty)
    }

    private var question: Question {
        func answer(_ meaning: String, without lines: Set<Int>, by edit: Question.Edit) -> Question.Answer {
            let kept = lots.filter { !lines.contains($0.line) }
            let value = kept.map(\.value?.amount).total.map { Sum($0, first.lot.value?.currency) }
            let count = (kept.map(\.shares).total?.text ?? "?") + " of " + first.lot.written
            return Question.Answer(meaning, "worth", value, sample: count, by: edit)
        }
        let snapshots = (first.table.isMain ? dateLabels : []).map { column in
            Question.Answer(
                "snapshots, with only the latest date in column \(column + 1)",
                by: .add("column", "snapshot=\(column + 1)"))
        }
        let omitting = repetitions.map { rows in
            let lines = rows.map(\.line)
            return answer(
                "one position, without line" + (lines.count == 1 ? " " : "s ") + lines.ranges.limited(to: 40),
                without: Set(lines), by: .add("skip", lines.ranges))
        }
        return Question(
            "\(first.lot.written.quoted) on lines \(first.row.line) and \(second.row.line) may be two lots, or one "
                + "position given twice",
            [answer("lots, to be added up", without: [], by: .add("column", "snapshot=none"))] + snapshots + omitting)
    }

    /// The sets of rows that the user may want left out, so that each position stands once.
    private var repetitions: [[DelimitedText.Row]] {
        let rows = second.table.rows
        guard isInOneTable else {
            let titles = Set(first.table.rows.map(first.table.title))
            let repeated = rows.filter { titles.contains(second.table.title(of: $0)) }
            return [rows, first.table.rows] + (repeated.count < rows.count ? [repeated] : [])
        }
        func variety(of column: Int) -> Int { Set(rows.map { $0.cell(at: column) }).count }
        guard let column = labels.min(by: { variety(of: $0) < variety(of: $1) }) else {
            let distance = second.index - first.index
            let copies = rows.indices.dropFirst(distance).filter { rows[$0].cells == rows[$0 - distance].cells }
            return [copies.contains(second.index) ? copies.map { rows[$0] } : [second.row]]
        }
        // The latest snapshot is the first or the last. Rows with no label, such as cash at the end, belong to all.
        var seen: Set<String> = [""]
        let held = rows.filter { !second.table.cell(.shares, of: $0).isEmpty }
        let distinct = held.map { $0.cell(at: column) }.filter { seen.insert($0).inserted }
        return (distinct.prefix(1) + distinct.dropFirst().suffix(1)).map { kept in
            rows.filter { !["", kept].contains($0.cell(at: column)) }
        }
    }
}

extension ImportedFile.Item {
    /// The row's price, or its value over its count. Nil for a value so small that its rounding would change the price.
    fileprivate var priceOfEach: Double? {
        if let price { return price.amount.double }
        guard let value, let shares, abs(value.amount.double) > 10 else { return nil }
        return value.amount.double / shares.double
    }
}

extension [Int] {
    /// Ascending numbers as `7,12-20`.
    fileprivate var ranges: String {
        var runs: [ClosedRange<Int>] = []
        for number in self {
            let start = runs.last?.upperBound == number - 1 ? runs.removeLast().lowerBound : number
            runs.append(start...number)
        }
        return runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }.joined(by: ",")
    }
}
