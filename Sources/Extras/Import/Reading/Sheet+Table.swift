import Formats

extension Sheet {
    /// The rows under one line of headings.
    struct Table {
        let headings: Headings
        var rows: [DelimitedText.Row] = []

        var isHistory: Bool {
            if headings.has(.historyMark) { return true }
            // A statement's sections of dividends and transfers have symbols and quantities too.
            if headings.row.opensSection { return !headings.row.cell(at: 0).asciiUppercased.includes("POSITION") }
            guard headings.has(.shares), !headings.has(.costEach) else { return false }
            return rows.contains { headings.activity(in: $0, among: Headings.purchases + Headings.outgoings) != nil }
        }

        /// About numbers that may be shares or costs, and are not read as such.
        var notes: [String] {
            guard headings.has(.shares) else {
                let hasNumbers = rows.contains { $0.cells.dropFirst().contains { WrittenNumber($0) != nil } }
                return hasNumbers ? ["no column is known to hold shares; if one does, head it 'Quantity'"] : []
            }
            guard headings.has(.totalCost) || headings.has(.costEach) else {
                return ["no column is known to hold costs; if one does, head it 'Cost Basis' or 'Average Cost'"]
            }
            return rows.lazy.compactMap(unreadCost(in:)).first.map { [$0] } ?? []
        }

        private func unreadCost(in row: DelimitedText.Row) -> String? {
            let cells = [headings.cell(.totalCost, of: row), headings.cell(.costEach, of: row)]
            guard WrittenNumber(headings.cell(.shares, of: row)) != nil, cells.allSatisfy({ WrittenNumber($0) == nil }),
                let cell = cells.first(where: { $0.unicodeScalars.contains(where: \.isASCIIDigit) })
            else { return nil }
            return "line \(row.line): costs written like \(cell.quoted) are left out"
        }
    }
}
