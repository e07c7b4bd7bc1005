import Formats
import Prices
import Views

/// How the user wants a table read. Columns are named with `--column`, or at an earlier import.
package struct ColumnChoices: Sendable {
    package static let fields: [Field] = [
        .symbol, .name, .shares, .totalCost, .costEach, .price, .value, .currency, .tradeDate, .snapshot,
    ]

    /// For each field a heading, a column's number, or `none`.
    package var typed: [Field: String] = [:]
    /// What `pairs` gave at the last import. Any that do not fit the table are passed over.
    package var remembered: [String] = []

    /// The decimal mark to use if the file's numbers do not tell.
    package var decimalMark: Unicode.Scalar?
    /// The lines whose rows are to be left out.
    package var skippedLines: Set<Int> = []

    package init() {}

    /// A choice for a column of costs or values may end in their unit, as in `Avg Cost in GBP`, unless it is a whole heading.
    private static func parts(of choice: String, for field: Field, among headings: [String])
        -> (column: String, unit: Currency?)
    {
        let words = choice.parts(around: " in ")
        guard field.isCost || field == .value, words.count > 1, !headings.contains(where: choice.equalsIgnoringCase),
            let unit = words.last.flatMap(Currency.typed)
        else { return (choice, nil) }
        return (Array(words.dropLast()).joined(by: " in "), unit)
    }

    /// How many of the row's cells are named as headings. A row with a number is a position, whatever words it has.
    func count(in row: DelimitedText.Row) -> Int {
        let headings = (typed.values + remembered.compactMap { $0.cut(at: "=")?.after }).filter { $0 != "none" }
        let count = headings.count { row.cells.contains(where: $0.equalsIgnoringCase) }
        return count > 0 && row.hasNumber ? 0 : count
    }

    /// The column of each named field, or nil for a field that none holds; and the unit that is named for it.
    func columns(in table: ImportedTable) throws(Question) -> (columns: [Field: Int?], units: [Field: Currency]) {
        let cells = table.header.cells
        var columns: [Field: Int?] = [:]
        var units: [Field: Currency] = [:]
        for field in Self.fields {
            guard let choice = typed[field] else { continue }
            let (text, unit) = Self.parts(of: choice, for: field, among: cells)
            let numbered = Int(text).flatMap { (1...cells.count).contains($0) ? $0 - 1 : nil }
            let alike = cells.firstIndex { !$0.plainWords.isEmpty && $0.plainWords == text.plainWords }
            let column = numbered ?? cells.firstIndex(where: text.equalsIgnoringCase) ?? alike
            guard column.map({ !columns.values.contains($0) }) ?? text.equalsIgnoringCase("none") else {
                let cause =
                    column == nil
                    ? "the table has no column \(text.quoted)" : "the column \(text.quoted) is named twice"
                throw ColumnLayout(table).question(cause, about: field, none: "no such column") {
                    !columns.values.contains($0.number - 1)
                }
            }
            columns.updateValue(column, forKey: field)
            units[field] = unit
        }
        let labels = Self.labels(under: table.header)
        for (name, choice) in remembered.compactMap({ $0.cut(at: "=") }) {
            guard let field = Self.fields.first(where: { $0.rawValue == name }), columns[field] == nil,
                case let (label, unit) = Self.parts(of: choice, for: field, among: labels),
                let index = labels.firstIndex(where: label.equalsIgnoringCase), !columns.values.contains(index)
            else { continue }
            columns.updateValue(index < cells.count ? index : nil, forKey: field)
            if !field.isCost || !typed.keys.contains(where: \.isCost) { units[field] = unit }
        }
        return (columns, units)
    }

    /// The choices as `FIELD=LABEL`, to be remembered. `snapshot=none` is left out, since the next file may repeat its rows.
    static func pairs(for columns: [Field: Int?], units: [Field: Currency], under header: DelimitedText.Row) -> [String]
    {
        let labels = labels(under: header)
        return fields.filter { $0 != .snapshot || columns[$0] != .some(nil) }.compactMap { field in
            columns[field].map { column in
                "\(field.rawValue)=\(labels[column ?? header.cells.count])"
                    + (units[field].map { " in " + $0.code } ?? "")
            }
        }
    }

    /// A label for each column, and a last one for none. Where no heading tells the column, its label is like `2 of 7`,
    /// so that it is not taken for a column of another broker's table.
    private static func labels(under header: DelimitedText.Row) -> [String] {
        let headings = header.cells.map { $0.asImportedName ?? "" }
        let alike = Dictionary(grouping: headings, by: \.asciiUppercased)
        return headings.enumerated().map { index, heading in
            heading.isEmpty || alike[heading.asciiUppercased]?.count != 1
                ? "\(index + 1) of \(headings.count)" : heading
        } + ["none of \(headings.count)"]
    }
}
