import Formats

/// Picks the rows of the latest date. With a `Date` column and no `Trade Date`, each date is taken to list all that was
/// held on that day.
struct LatestDate {
    private var earlierDates: Set<String> = []
    private var symbols: Set<String> = []

    init(of tables: [Sheet.Table]) throws(Problem) {
        let rows = tables.flatMap { table in table.rows.compactMap { Self.dated($0, under: table.headings) } }
        guard Set(rows.map(\.date)).count > 1 else { return }
        guard let ranks = WrittenDate.ranks(of: rows.map(\.date)), let last = ranks.max() else {
            let culprit = rows.first { WrittenDate($0.date) == nil } ?? rows[0]
            throw Problem(
                line: culprit.line,
                "dates like \(culprit.date.quoted) do not tell which positions are the latest",
                remedy: "write them like 2024-03-31")
        }
        for (row, rank) in zip(rows, ranks) {
            if rank == last { symbols.insert(row.symbol) } else { earlierDates.insert(row.date) }
        }
    }

    func includes(_ row: DelimitedText.Row, under headings: Headings) -> Bool {
        Self.dated(row, under: headings).map { !earlierDates.contains($0.date) } ?? true
    }

    /// A warning for a symbol that only earlier dates have. Either it was sold or the dates are those of purchases, and
    /// only the user knows which.
    func warning(aboutDropping row: DelimitedText.Row, under headings: Headings) -> Problem? {
        let symbol = headings.cell(.symbol, of: row)
        guard !symbols.contains(symbol) else { return nil }
        return Problem(
            line: row.line,
            "\(symbol.quoted) is not held on the latest date; for dates of purchase, use the heading 'Trade Date'")
    }

    private static func dated(_ row: DelimitedText.Row, under headings: Headings) -> (
        line: Int, date: String, symbol: String
    )? {
        let date = headings.cell(.date, of: row)
        guard !headings.has(.tradeDate), !date.isEmpty, !headings.cell(.shares, of: row).isEmpty,
            !date.asciiUppercased.hasPrefix("TOTAL")
        else { return nil }
        return (row.line, date, headings.cell(.symbol, of: row))
    }
}
