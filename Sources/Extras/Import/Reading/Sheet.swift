import Formats
import Spans

/// The tables in a file, whichever broker wrote it.
struct Sheet {
    private let tables: [Table]
    private let separator: UInt8
    private let lineOfOpenQuote: Int?

    /// Nil if no row heads a column of symbols, whichever separator is tried.
    init?(lines: [String]) throws(Problem) {
        var watchlists: [Sheet] = []
        var positions: Sheet?
        for separator in Self.separators(firstLine: lines.first ?? "") where positions == nil {
            let sheet = Sheet(lines: lines, separator: separator)
            if sheet.hasShares { positions = sheet } else if !sheet.tables.isEmpty { watchlists.append(sheet) }
        }
        guard let sheet = positions ?? watchlists.max(by: { $0.width < $1.width }) else { return nil }
        if let line = sheet.lineOfOpenQuote {
            throw Problem(line: line, "a quote is opened and not closed", remedy: "close it, or export again")
        }
        self = sheet
    }

    private init(lines: [String], separator: UInt8) {
        let text = DelimitedText(lines: lines, separator: separator)
        var tables: [Table] = []
        var isInTable = false
        for row in text.rows {
            if let headings = Headings(row) {
                tables.append(Table(headings: headings))
                isInTable = true
            } else if row.opensSection {
                isInTable = false
            } else if isInTable {
                tables[tables.count - 1].rows.append(row)
            }
        }
        self.tables = tables
        self.separator = separator
        lineOfOpenQuote = text.lineOfOpenQuote
    }

    /// The separators to try. A first line such as Excel's `sep=;` names the only one.
    private static func separators(firstLine: String) -> [UInt8] {
        let hint = Array(firstLine.asciiUppercased.utf8.filter { $0 != UInt8(ascii: "\"") })
        return hint.count == 5 && hint.starts(with: "SEP=".utf8) && hint[4] < 0x80 ? [hint[4]] : Array(",;\t".utf8)
    }

    private var hasShares: Bool { tables.contains { $0.headings.has(.shares) } }
    private var width: Int { tables.first?.headings.row.cells.count ?? 0 }

    func read() throws(Problem) -> ImportedFile {
        var rowsRead = RowsRead()
        let wanted = try tablesToRead(noting: &rowsRead)
        let mark = DecimalMark(of: wanted, isBetweenCommas: separator == UInt8(ascii: ","))
        let latest = try LatestDate(of: wanted)
        var earlierRows = 0
        for table in wanted {
            for row in table.rows {
                let reader = RowReader(row: row, headings: table.headings, mark: mark)
                if latest.includes(row, under: table.headings) {
                    reader.read(into: &rowsRead)
                } else if let skip = latest.warning(aboutDropping: row, under: table.headings) {
                    rowsRead.skipped.append(skip)
                } else {
                    earlierRows += 1
                }
            }
        }
        var file = rowsRead.file
        file.notes = wanted.flatMap(\.notes).reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
        if earlierRows > 0 {
            file.notes.append(
                "only the latest date counts, which leaves out \(counted(earlierRows, "row")); "
                    + "if the dates are those of purchases, head them 'Trade Date'")
        }
        file.hasTotalCosts = wanted.contains { $0.headings.has(.totalCost) }
        return file
    }

    private func tablesToRead(noting rowsRead: inout RowsRead) throws(Problem) -> [Table] {
        let needsShares = hasShares
        var wanted: [Table] = []
        var lineOfHistory: Int?
        for table in tables {
            let header = table.headings.row
            let lacksShares = needsShares && !table.headings.has(.shares)
            guard lacksShares || table.isHistory else {
                wanted.append(table)
                continue
            }
            if !lacksShares { lineOfHistory = lineOfHistory ?? header.line }
            // No warning is needed for a statement's other sections, an empty table, or a summary above the positions.
            if header.opensSection || table.rows.isEmpty || (lacksShares && wanted.isEmpty) { continue }
            let fault = lacksShares ? "has no column of shares" : "is a history of trades"
            rowsRead.skip(line: header.line, "the table that starts here \(fault)")
        }
        guard !wanted.isEmpty else {
            throw Problem(
                line: lineOfHistory, "it is a history of trades, not a list of positions",
                remedy: "use the export called Positions, Open Positions, Holdings or Portfolio")
        }
        return wanted
    }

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

        /// Warnings about numbers that may be shares or costs, and are not read as such.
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
