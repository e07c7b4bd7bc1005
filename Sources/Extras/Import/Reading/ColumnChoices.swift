import Formats
import Prices

/// The columns that the user has named, with `--column` or at an earlier import.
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

    package init() {}

    /// A choice for a column of costs may end in their unit, as in `Avg Cost in GBP`.
    private static func parts(of choice: String, for field: String) -> (column: String, unit: Currency?) {
        let words = choice.parts(around: " in ")
        guard field.hasPrefix(Field.totalCost.rawValue), words.count > 1, let unit = words.last.flatMap(Currency.typed)
        else {
            return (choice, nil)
        }
        return (Array(words.dropLast()).joined(by: " in "), unit)
    }

    /// The unit that is named for the costs, unless it is only the end of a heading.
    func costUnit(under header: DelimitedText.Row) -> Currency? {
        let own = typed.map { ($0.key.rawValue, $0.value) }.filter { $0.0.hasPrefix(Field.totalCost.rawValue) }
        let labels = Self.labels(under: header)
        let kept = remembered.compactMap { $0.cut(at: "=") }.filter {
            labels.contains(where: Self.parts(of: $1, for: $0).column.equalsIgnoringCase)
        }
        return (own.isEmpty ? kept : own).filter { !header.cells.contains(where: $1.equalsIgnoringCase) }
            .compactMap { Self.parts(of: $1, for: $0).unit }.first
    }

    /// How many of the row's cells are named as headings. A row with a number is a position, whatever words it has.
    func count(in row: DelimitedText.Row) -> Int {
        let headings = (typed.values + remembered.compactMap { $0.cut(at: "=")?.after }).filter { $0 != "none" }
        let count = headings.count { row.cells.contains(where: $0.equalsIgnoringCase) }
        return count > 0 && row.hasNumber ? 0 : count
    }

    /// The column of each named field, or nil for a field that none holds.
    func columns(in table: ImportedTable) throws(ColumnQuestion) -> [Field: Int?] {
        let cells = table.header.cells
        var columns: [Field: Int?] = [:]
        for field in Self.fields {
            guard let choice = typed[field] else { continue }
            let text =
                cells.contains(where: choice.equalsIgnoringCase)
                ? choice : Self.parts(of: choice, for: field.rawValue).column
            let numbered = Int(text).flatMap { (1...cells.count).contains($0) ? $0 - 1 : nil }
            let alike = cells.firstIndex { !$0.plainWords.isEmpty && $0.plainWords == text.plainWords }
            let column = numbered ?? cells.firstIndex(where: text.equalsIgnoringCase) ?? alike
            guard column != nil || text.equalsIgnoringCase("none") else {
                throw ColumnQuestion(field, "it has no column \(text.quoted)", in: table)
            }
            guard column == nil || !columns.values.contains(column) else {
                throw ColumnQuestion(field, "the column \(text.quoted) is named twice", in: table)
            }
            columns.updateValue(column, forKey: field)
        }
        let labels = Self.labels(under: table.header)
        for (name, choice) in remembered.compactMap({ $0.cut(at: "=") }) {
            let label =
                labels.contains(where: choice.equalsIgnoringCase) ? choice : Self.parts(of: choice, for: name).column
            guard let field = Self.fields.first(where: { $0.rawValue == name }), columns[field] == nil,
                let index = labels.firstIndex(where: label.equalsIgnoringCase), !columns.values.contains(index)
            else { continue }
            columns.updateValue(index < cells.count ? index : nil, forKey: field)
        }
        return columns
    }

    /// The choices as `FIELD=LABEL`, to be remembered.
    static func pairs(for columns: [Field: Int?], costUnit: Currency?, under header: DelimitedText.Row) -> [String] {
        let labels = labels(under: header)
        return fields.compactMap { field in
            columns[field].map { column in
                let unit = column != nil && [.totalCost, .costEach].contains(field) ? costUnit : nil
                return "\(field.rawValue)=\(labels[column ?? header.cells.count])"
                    + (unit.map { " in " + $0.code } ?? "")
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
