import Formats
import Prices
import Views

/// A table's columns, as they are offered to the user.
struct ColumnLayout: Equatable, Sendable {
    struct Column: Equatable, Sendable {
        /// Its place in the table, counting from 1.
        let number: Int
        let heading: String
        /// One of its cells, and a number if it has any.
        let sample: String
        /// What it is taken to hold, if anything.
        let field: Field?

        var hasNumbers: Bool { WrittenNumber(sample) != nil }
        var hasUnreadNumbers: Bool { field == nil && hasNumbers }
    }

    private static let nouns: [Field: String] = [
        .symbol: "symbols or ISINs", .name: "names", .shares: "shares", .totalCost: "total costs",
        .costEach: "costs of one share", .price: "prices of one share", .value: "total values", .currency: "currencies",
        .tradeDate: "days of purchase", .snapshot: "days of snapshots",
    ]

    private let columns: [Column]
    /// The fields whose column the user has named, and so is not asked about again.
    let named: Set<Field>
    /// The units that the user has named for the costs, and for the values that no listing can check.
    var units: [Field: Currency] = [:]
    /// Whether the column of costs was named for this file, and not for an earlier one.
    var isCostTyped = false

    init(_ table: ImportedTable) {
        // A long row is likelier than a short one to be a position.
        let rows = table.samples.sorted { $0.cells.joined().utf8.count > $1.cells.joined().utf8.count }
        named = table.named
        columns = table.header.cells.enumerated().map { index, heading in
            let cells = rows.map { $0.cell(at: index) }.filter { !$0.isEmpty }
            return Column(
                number: index + 1, heading: heading.asImportedName ?? "",
                sample: (cells.first { WrittenNumber($0) != nil } ?? cells.first)?.asImportedName ?? "",
                field: table.columns.first { $0.value == index }?.key)
        }
    }

    var costUnit: Currency? { units[.totalCost] ?? units[.costEach] }

    /// The currencies that the table's cells name.
    var currencies: [Currency] { columns.compactMap { Signs.currency($0.sample) } }

    func number(of field: Field) -> Int? { columns.first { $0.field == field }?.number }

    /// Whether nothing is known of the fields, while some numbers are unread.
    func mayLack(_ fields: Field...) -> Bool {
        named.isDisjoint(with: fields) && fields.allSatisfy { number(of: $0) == nil }
            && columns.contains(where: \.hasUnreadNumbers)
    }

    /// Asks which column holds one of the fields. `none` words the answer that no column does, where that may be so.
    func question(_ cause: String, about fields: Field..., none: String?, among isLikely: (Column) -> Bool) -> Question
    {
        let open = columns.filter { !$0.sample.isEmpty && $0.field.map(named.contains) != true && isLikely($0) }
        let answers = open.flatMap { column in
            let heading = column.heading.isEmpty ? "" : column.heading.limited(to: 30).quoted + ", "
            return fields.map { field in
                Question.Answer(
                    "\(Self.nouns[field] ?? "") in column \(column.number)",
                    sample: heading + "such as " + column.sample.limited(to: 30),
                    by: .add("column", "\(field.rawValue)=\(column.number)"))
            }
        }
        let denial = none.map { Question.Answer($0, by: .add("column", fields[0].rawValue + "=none")) }
        return Question(cause, answers + [denial].compactMap(\.self))
    }

    func questionOfShares(_ cause: String) -> Question {
        question(cause, about: .shares, none: "a watchlist, with no shares", among: \.hasNumbers)
    }

    func questionOfValues(_ cause: String) -> Question {
        question(cause, about: .value, none: "no values") { $0.hasUnreadNumbers || $0.field == .value }
    }

    /// A table that does not name its shares may not name its prices either, and without them nothing is checked.
    var questionOfMarket: Question? {
        guard named.contains(.shares), number(of: .shares) != nil, number(of: .value) ?? number(of: .price) == nil,
            let field = [Field.value, .price].first(where: { mayLack($0) })
        else { return nil }
        let noun = Self.nouns[field] ?? ""
        return question(
            "no column is known to hold today's " + noun, about: field, none: "no " + noun, among: \.hasUnreadNumbers)
    }
}
