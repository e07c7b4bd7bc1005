import Formats

/// The columns that the user has named, with `--column` or at an earlier import.
package struct ColumnChoices: Sendable {
    package static let fields: [Field] = [
        .symbol, .name, .shares, .totalCost, .costEach, .price, .value, .currency, .tradeDate, .snapshot,
    ]

    /// For each field a heading, a column's number, or `none`.
    package var typed: [Field: String] = [:]
    /// What `pairs` gave at the last import. Any that do not fit the table are passed over.
    package var remembered: [String] = []

    package init() {}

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
            guard let text = typed[field] else { continue }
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
        for (name, label) in remembered.compactMap({ $0.cut(at: "=") }) {
            guard let field = Self.fields.first(where: { $0.rawValue == name }), columns[field] == nil,
                let index = labels.firstIndex(where: label.equalsIgnoringCase), !columns.values.contains(index)
            else { continue }
            columns.updateValue(index < cells.count ? index : nil, forKey: field)
        }
        return columns
    }

    /// The choices as `FIELD=LABEL`, to be remembered.
    static func pairs(for columns: [Field: Int?], under header: DelimitedText.Row) -> [String] {
        let labels = labels(under: header)
        return fields.compactMap { field in
            columns[field].map { "\(field.rawValue)=\(labels[$0 ?? header.cells.count])" }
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

/// A table cannot be read until the user names one of its columns.
package struct ColumnQuestion: Error, Sendable {
    package struct Column: Sendable {
        package let heading: String
        /// Its cell in one of the fullest rows.
        package let sample: String
        /// What the column is taken to hold, if anything.
        package let field: Field?
    }

    /// `date` asks whether the column that is taken for it holds purchases or snapshots.
    package let field: Field
    package let cause: String
    package let columns: [Column]

    init(_ field: Field, _ cause: String, in table: ImportedTable) {
        self.field = field
        self.cause = cause
        let sample = table.rows.max { $0.filledCount < $1.filledCount }
        columns = table.header.cells.enumerated().map { index, heading in
            Column(
                heading: heading.asImportedName ?? "", sample: sample?.cell(at: index).asImportedName ?? "",
                field: table.columns.first { $0.value == index }?.key)
        }
    }
}
