import Formats

/// The sums that stand above the positions.
extension ImportedFile {
    /// Takes the cash, unless the positions have their own, and lists every other sum that is no total. Rows from `line` on
    /// belong to tables of other listings, and so are not cash.
    mutating func read(above rows: [DelimitedText.Row], upTo line: Int, decimalMarks: Set<Unicode.Scalar>) {
        if cash.isEmpty { for row in rows where row.line < line { readCash(in: row, decimalMarks: decimalMarks) } }
        let (lines, amounts) = (Set(cash.map(\.line)), Set(cash.map(\.amount.text)))
        for row in rows where row.hasSum && !lines.contains(row.line) {
            let repeatsCash = WrittenNumber(row.cell(at: 1))?.readings.values.contains { amounts.contains($0.text) }
            let isTotal = row.cells[0].plainWords.contains(where: Vocabulary.totals.contains)
            if repeatsCash != true, !isTotal { passedOver.append(row.asUncounted) }
        }
    }

    /// `Cash,120.50` is cash, and `Cash buying power,900` is credit. `Cash,Margin,$900` and `EUR,1.16` may be cash or not,
    /// and are left for the user to say.
    private mutating func readCash(in row: DelimitedText.Row, decimalMarks: Set<Unicode.Scalar>) {
        guard let column = row.hasNumber(at: 1) ? 1 : row.columnOfSum else { return }
        let labels = row.cells[..<column]
        let isNamed = labels.contains { Vocabulary.cash.contains($0.headingKey) }
        guard isNamed || Signs.currency(row.cells[0]) != nil else { return }
        // The label may name the sum's currency, as a heading would.
        let header = DelimitedText.Row(line: 0, cells: ["Name", "Value (\(row.cells[0]))", "Currency", "Shares"])
        let code = row.cells.first { Signs.currency($0) != nil } ?? ""
        let reader = RowReader(
            row: .init(line: row.line, cells: [labels.joined(separator: " "), row.cells[column], code]),
            table: ImportedTable(header), decimalMarks: decimalMarks)
        if isNamed, column == 1, row.cell(at: 3).isEmpty {
            reader.read(into: &self)
        } else {
            var omission = reader.omission(for: .stray, named: [])
            // Rows under the codes of currencies are all balances or all rates, so one answer does for them.
            if Signs.currency(row.cells[0]) != nil { omission.choiceText = "currencies above" }
            omissions.append(omission)
        }
    }
}
