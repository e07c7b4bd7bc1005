import Formats
import Prices

/// The tables in a file, whichever broker wrote it.
struct Sheet {
    private let text: DelimitedText
    private let separator: UInt8
    private let choices: ColumnChoices
    /// The likeliest row of headings, to which the user's choices apply. It is on line 0, and blank, if there is none.
    private let header: DelimitedText.Row
    /// How likely it is that the separator and the header are the right ones.
    private let rank: (named: Int, headsPositions: Int, known: Int, size: Int)

    /// Nil if the lines are no table, whichever separator is tried.
    init?(lines: [String], choices: ColumnChoices) {
        // A first line such as Excel's `sep=;` names the only separator.
        let hint = Array((lines.first ?? "").asciiUppercased.utf8.filter { $0 != UInt8(ascii: "\"") })
        let isHinted = hint.count == 5 && hint.starts(with: "SEP=".utf8) && hint[4] < 0x80
        let sheets = (isHinted ? [hint[4]] : Array("\t;,".utf8)).compactMap { Sheet(lines, separator: $0, choices) }
        var best = sheets.max { $0.rank < $1.rank }
        if best?.hasKnownHeadings != true,
            let spaced = Self.withTabsForSpaces(lines).flatMap({ Sheet($0, separator: 9, choices) })
        {
            best = spaced
        }
        guard let best else { return nil }
        self = best
    }

    /// Lines such as `AAPL 10`, or a table that is aligned with spaces, as one with tabs. Nil unless every line has as
    /// many cells as the others, since a gap would shift the rest of its row, and the last has a number.
    private static func withTabsForSpaces(_ lines: [String]) -> [String]? {
        guard !lines.contains(where: { $0.includes("\t") || $0.includes(";") }) else { return nil }
        for gap in ["  ", " "] {
            let rows = lines.map { $0.parts(around: gap).map(\.trimmed).filter { !$0.isEmpty } }
            let filled = rows.filter { !$0.isEmpty }
            guard Set(filled.map(\.count)).count == 1, let last = filled.last, last.count > 1,
                last.contains(where: { WrittenNumber($0) != nil })
            else { continue }
            return rows.map { $0.joined(by: "\t") }
        }
        return nil
    }

    private init?(_ lines: [String], separator: UInt8, _ choices: ColumnChoices) {
        text = DelimitedText(lines: lines, separator: separator, skipping: choices.skippedLines)
        self.separator = separator
        self.choices = choices
        let rows = text.rows.filter { $0.filledCount > 1 || $0.opensTable }
        let fullest = rows.map(\.filledCount).max() ?? 0
        // Headings that are not known are a wide row of words above the first wide row with a number.
        let lineOfFigures = rows.first { $0.filledCount * 2 > fullest && $0.hasNumber }?.line ?? 0
        let headers = rows.filter {
            ($0.line < lineOfFigures && $0.filledCount * 2 > fullest) || choices.count(in: $0) > 0 || $0.opensTable
        }
        let ranked = headers.map { row in
            let fields = row.fields
            let headsPositions = fields.contains(.shares) && row.opensTable
            return (row: row, rank: (choices.count(in: row), headsPositions ? 1 : 0, fields.count, row.filledCount))
        }
        let records = rows.filter(Self.isRecord)
        // Symbols beside words on one line are a list with a slip in it.
        guard records.count > 1 || records.first?.hasNumber == true || headers.contains(where: \.opensTable)
        else { return nil }
        if let best = ranked.max(by: { $0.rank < $1.rank }) {
            (header, rank) = best
        } else if records.count * 2 >= text.rows.count {
            header = DelimitedText.Row(line: 0, cells: Array(repeating: "", count: rows.map(\.cells.count).max() ?? 0))
            rank = (0, -1, 0, records.count)
        } else {
            return nil
        }
    }

    /// Whether the row has a number or a name in it, which a list of symbols does not.
    private static func isRecord(_ row: DelimitedText.Row) -> Bool {
        !row.cells.contains { $0.hasPrefix("#") } && (row.hasNumber || row.cells.contains { $0.isMixedCase })
    }

    var hasKnownHeadings: Bool { header.opensTable }

    func read(endsInMidLine: Bool) throws -> ImportedFile {
        if let line = text.lineOfOpenQuote {
            throw Problem(line: line, "a quote is opened and not closed", remedy: "close it, or export again")
        }
        let parts = parts
        guard parts.allSatisfy({ $0.header.cells.count <= Limits.importColumns }) else {
            throw Problem.unsupported("it has more than \(Limits.importColumns) columns")
        }
        let unaided = ImportedTable(header, rows: parts.first { $0.header.line == header.line }?.rows ?? [])
        let (chosen, units) = try choices.columns(in: unaided)
        let tables = parts.map {
            ImportedTable($0.header, rows: $0.rows, chosen: $0.header.cells == header.cells ? chosen : nil)
        }
        var file = ImportedFile()
        if let first = choices.skippedLines.min() {
            file.skip(line: first, "\(counted(choices.skippedLines.count, "line")) from here on left out, as you chose")
        }
        let wanted = try tablesToRead(among: tables, noting: &file)
        let main = wanted.first { $0.header.line == header.line }
        try main?.checkColumns()

        let isBetweenCommas = separator == UInt8(ascii: ",")
        var marks = WrittenNumber.decimalMarks(of: wanted, isBetweenCommas: isBetweenCommas)
        if let chosen = choices.decimalMark, marks.contains(chosen) { marks = [chosen] }
        let earlier = try ImportedTable.linesOfEarlierSnapshots(in: wanted)
        for table in wanted {
            file.subtotals.formUnion(table.linesOfSubtotals(decimalMarks: marks))
            let converted = RowReader.convertedCodes(in: table, decimalMarks: marks)
            let lineOfGap = table.lineAfterFirstGap
            for row in table.rows where !earlier.contains(row.line) {
                let isCutShort = endsInMidLine && row.line == text.rows.last?.line && table.isCutShort(row)
                RowReader(
                    row: row, table: table, decimalMarks: marks, isCutShort: isCutShort,
                    isBetweenCommas: isBetweenCommas, convertedCodes: converted, isDetached: row.line >= lineOfGap
                ).read(into: &file)
            }
        }
        if let first = wanted.first, first.has(.shares) {
            let above = text.rows.filter { $0.line < first.header.line && !$0.isOfSection }
            file.read(above: above, upTo: parts[0].header.line, decimalMarks: marks)
        }
        let short = chosen[.value] == nil ? file.items.first(where: \.isShortByValue) : nil
        file.mergeRows()
        file.notes += wanted.flatMap(\.notes).reduce(into: []) { if !$0.contains($1) { $0.append($1) } }
        if !earlier.isEmpty {
            file.notes.append(Problem("only the latest date counts, which leaves out \(counted(earlier.count, "row"))"))
        }
        file.usualCurrencies = wanted.first?.usualCurrencies ?? []
        file.columns = ColumnChoices.pairs(for: chosen, units: units, under: header)
        file.layout = main.map(ColumnLayout.init)
        file.layout?.units = units
        file.layout?.isCostTyped = choices.typed.keys.contains(where: \.isCost)
        file.question =
            file.layout.flatMap { main?.questionOfFigures(in: $0) }
            ?? short.flatMap {
                file.layout?.questionOfValues($0.written.quoted + " has a negative value, as if it were held short")
            }
            ?? (marks.count > 1 ? wanted.lazy.compactMap(\.questionOfDecimalMark).first : nil)
            ?? (chosen[.snapshot] == nil ? RepeatedRows.question(about: file, in: wanted) : nil)
        return file
    }

    /// Each row of headings, with the rows under it.
    private var parts: [(header: DelimitedText.Row, rows: [DelimitedText.Row])] {
        var parts: [(header: DelimitedText.Row, rows: [DelimitedText.Row])] = header.line == 0 ? [(header, [])] : []
        var isInTable = header.line == 0
        for row in text.rows {
            if row.cells == header.cells || row.opensTable {
                parts.append((row, []))
                isInTable = true
            } else if row.opensSection {
                isInTable = false
            } else if isInTable {
                parts[parts.count - 1].rows.append(row)
            }
        }
        return parts
    }

    private func tablesToRead(among tables: [ImportedTable], noting file: inout ImportedFile) throws
        -> [ImportedTable]
    {
        let needsShares = tables.contains { $0.has(.shares) }
        var wanted: [ImportedTable] = []
        var lineOfHistory: Int?
        for table in tables {
            let header = table.header
            let lacksShares = needsShares && !table.has(.shares)
            guard lacksShares || table.isHistory else {
                wanted.append(table)
                continue
            }
            if !lacksShares { lineOfHistory = lineOfHistory ?? max(1, header.line) }
            // No warning is needed for a statement's other sections, an empty table, or a summary above the positions.
            if header.opensSection || table.rows.isEmpty || (lacksShares && wanted.isEmpty) { continue }
            let fault = lacksShares ? "has no column of shares" : "is a history of trades"
            file.skip(line: header.line, "the table that starts here \(fault)")
        }
        guard !wanted.isEmpty else {
            if let table = tables.first(where: { $0.header.line == header.line }), !table.repeatsASymbol,
                !header.opensSection
            {
                throw ColumnLayout(table).questionOfShares(
                    "the table looks like a history of trades; unless it lists positions, export those instead")
            }
            throw Problem(
                line: lineOfHistory, "it is a history of trades, not a list of positions",
                remedy: "use the export called Positions, Open Positions, Holdings or Portfolio")
        }
        return wanted
    }
}
