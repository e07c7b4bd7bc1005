import Formats
import Prices

/// A table's columns, as they are offered to the user.
struct ColumnLayout: Equatable, Sendable {
    let columns: [ColumnQuestion.Column]
    /// The fields whose column the user has named, and so is not asked about again.
    let named: Set<Field>
    /// The unit that the user has named for the costs.
    var costUnit: Currency?
    /// Whether it has no known column of values, but has numbers that are not read.
    let mayHaveValues: Bool

    init(_ table: ImportedTable) {
        let sample = table.rows.max { $0.filledCount < $1.filledCount }
        named = table.named
        mayHaveValues =
            !table.has(.value, .localValue) && !named.contains(.value)
            && table.unknownColumns.contains(where: table.isOfNumbers)
        columns = table.header.cells.enumerated().map { index, heading in
            ColumnQuestion.Column(
                heading: heading.asImportedName ?? "", sample: sample?.cell(at: index).asImportedName ?? "",
                field: table.columns.first { $0.value == index }?.key)
        }
    }

    /// The number of the field's column, from 1.
    func number(of field: Field) -> Int? { columns.firstIndex { $0.field == field }.map { $0 + 1 } }
}

/// A table cannot be read until the user names one of its columns.
package struct ColumnQuestion: Error, Equatable, Sendable {
    package struct Column: Equatable, Sendable {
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

    init(_ field: Field, _ cause: String, in layout: ColumnLayout) {
        self.field = field
        self.cause = cause
        columns = layout.columns
    }

    init(_ field: Field, _ cause: String, in table: ImportedTable) { self.init(field, cause, in: ColumnLayout(table)) }
}
