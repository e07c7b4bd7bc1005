import Formats
import Views

/// A file may give all its positions again for each of several dates.
extension ImportedTable {
    /// The rows of all but the latest snapshot, by line. Throws a question if the dates may be those of purchases.
    static func linesOfEarlierSnapshots(in tables: [ImportedTable]) throws -> Set<Int> {
        // What the user says of the main table's dates holds for the other tables too.
        let named = Set(tables.flatMap(\.named))
        let dated = tables.filter {
            $0.has(.snapshot)
                || ($0.has(.date) && !$0.has(.tradeDate) && named.isDisjoint(with: [.tradeDate, .snapshot]))
        }
        let rows = dated.flatMap { table in
            let field: Field = table.has(.snapshot) ? .snapshot : .date
            return table.rows.filter { !table.cell(.shares, of: $0).isEmpty }.map {
                (line: $0.line, date: table.cell(field, of: $0), title: table.title(of: $0))
            }
        }.filter { !$0.date.isEmpty && !$0.title.isEmpty }
        let snapshots = Dictionary(grouping: rows, by: \.date).values.map { Set($0.map(\.title)) }
        guard snapshots.count > 1 else { return [] }
        if !named.contains(.snapshot), let table = dated.first {
            let all = Set(snapshots.joined())
            if snapshots.joined().count == all.count { return [] }
            guard all.count > 1, snapshots.allSatisfy({ $0 == all }), table.cannotBePurchases else {
                let cause =
                    "each row may be a purchase, to be added up, or each date a snapshot, of which the last counts"
                throw ColumnLayout(table).question(cause, about: .tradeDate, .snapshot, none: nil) {
                    $0.field == .date || $0.field == .snapshot
                }
            }
        }
        guard let ranks = WrittenDate.ranks(of: rows.map(\.date)), let last = ranks.max() else {
            let culprit = rows.first { WrittenDate($0.date) == nil } ?? rows[0]
            throw Problem(
                line: culprit.line, "dates like \(culprit.date.quoted) do not tell which positions are the latest",
                remedy: "write them like 2024-03-31")
        }
        return Set(zip(rows, ranks).filter { $1 != last }.map(\.0.line))
    }

    /// A savings plan also has the same symbols on each date. But it has no heading like `As of`, no balance of cash, and
    /// no count that comes again at the same cost.
    private var cannotBePurchases: Bool {
        let lots = rows.map { row in
            [title(of: row), cell(.shares, of: row), cell(.totalCost, of: row) + cell(.costEach, of: row)]
        }
        let withCosts = lots.filter { !$0.contains("") }
        return has(.snapshot) || lots.contains { $0[0].mayMeanCash } || Set(withCosts).count < withCosts.count
    }
}
