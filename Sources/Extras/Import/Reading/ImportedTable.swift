import Formats

/// The rows under one line of headings.
struct ImportedTable {
    let headings: Headings
    let rows: [DelimitedText.Row]

    init(_ header: DelimitedText.Row, rows: [DelimitedText.Row], chosen: [Field: Int?] = [:]) {
        headings = Headings(header, over: rows, chosen: chosen)
        self.rows = rows
    }

    /// The cells of the columns that have no known meaning.
    var unknownCells: [String] {
        let known = Set(headings.columns.values)
        return rows.flatMap { row in row.cells.indices.filter { !known.contains($0) }.map { row.cells[$0] } }
    }

    /// Whether it lists transactions: by a heading that only they have, or by a column of purchases and sales.
    var isHistory: Bool {
        if headings.has(.historyMark) { return true }
        // A statement's sections of dividends and transfers have symbols and quantities too.
        if headings.row.opensSection { return !headings.row.cell(at: 0).asciiUppercased.includes("POSI") }
        let bySymbol = Dictionary(grouping: rows.filter(\.hasNumber), by: headings.title).filter { !$0.key.isEmpty }
        let repeatsSymbols = bySymbol.values.contains { $0.count > 1 }
        let dates = headings.row.cells.indices.map { column in
            Set(rows.map { $0.cell(at: column) }.filter { WrittenDate($0) != nil })
        }
        let hasDates = dates.contains { $0.count > 1 }
        if hasDates, !headings.has(.costEach), bySymbol.values.contains(where: hasBothSigns) { return true }
        return headings.row.cells.enumerated().contains { column, heading in
            let words = rows.compactMap {
                $0.cell(at: column).limited(to: 20).plainWords.first { !CommonWords.beforeTrade.contains($0) }
            }
            let (buys, sells) = (
                words.contains(where: Vocabulary.purchases.contains), words.contains(where: Vocabulary.sales.contains)
            )
            switch headings.columns.first(where: { $0.value == column })?.key {
            // Lots that say what each share cost add up to positions, as in Yahoo's export.
            case .side: return (buys || sells) && !headings.has(.costEach)
            case .kind:
                return (buys || sells) && !(headings.has(.costEach) && words.allSatisfy(Vocabulary.purchases.contains))
            // Under any other heading the words may be opinions, so the rows must look like trades too.
            case _ where CommonWords.ratings.contains(where: heading.headingKey.includes): return false
            default:
                return (sells && (hasDates || repeatsSymbols))
                    || (buys && hasDates && (repeatsSymbols || bySymbol.isEmpty))
            }
        }
    }

    private func hasBothSigns(_ rows: [DelimitedText.Row]) -> Bool {
        let counts = rows.compactMap { WrittenNumber(headings.cell(.shares, of: $0)) }
        return Set(counts.map { $0.readings.values.first?.direction }).isSuperset(of: [.up, .down])
    }

    /// Throws if the table cannot be read without a column that is neither known nor among the `chosen`.
    func checkColumns(chosen: [Field: Int?]) throws(ColumnQuestion) {
        let hasSymbols = headings.has(.symbol, .isin)
        // Names will do where there is a price to check them by, or where the user says so.
        let isCheckable = headings.has(.shares) && headings.has(.price, .value)
        guard hasSymbols || (headings.has(.name) && (isCheckable || chosen[.name] != nil || chosen[.symbol] != nil))
        else {
            let isAnswered = chosen[.symbol] != nil
            throw ColumnQuestion(
                isAnswered ? .name : .symbol, "no column is known to hold \(isAnswered ? "names" : "symbols or ISINs")",
                in: self)
        }
        guard !headings.has(.shares), chosen[.shares] == nil else { return }
        let isPlainList = chosen[.symbol] == nil && headings.has(.symbol) && !headings.has(.isin)
        let mayBeHeld = rows.contains {
            $0.hasNumber && (!isPlainList || BareSymbol.isin(in: headings.title(of: $0)) != nil)
        }
        if mayBeHeld || headings.has(.totalCost, .costEach, .value, .localValue) {
            throw ColumnQuestion(.shares, "no column is known to hold the number of shares", in: self)
        }
    }

    /// The rows of all but the latest snapshot, by line. Dates that repeat a symbol are snapshots if each has the same
    /// symbols, and several of them. Otherwise only the user knows.
    static func linesOfEarlierSnapshots(in tables: [ImportedTable]) throws -> Set<Int> {
        let dated = tables.filter {
            $0.headings.has(.snapshot) || ($0.headings.has(.date) && !$0.headings.has(.tradeDate))
        }
        let rows = dated.flatMap { table in
            let headings = table.headings
            return table.rows.filter { !headings.cell(.shares, of: $0).isEmpty }.map {
                (
                    line: $0.line, date: headings.cell(headings.has(.snapshot) ? .snapshot : .date, of: $0),
                    title: headings.title(of: $0)
                )
            }
        }.filter { !$0.date.isEmpty && !$0.title.isEmpty }
        let snapshots = Dictionary(grouping: rows, by: \.date).values.map { Set($0.map(\.title)) }
        guard snapshots.count > 1 else { return [] }
        if let table = dated.first(where: { !$0.headings.has(.snapshot) }) {
            let all = Set(snapshots.joined())
            if snapshots.joined().count == all.count { return [] }
            guard all.count > 1, snapshots.allSatisfy({ $0 == all }) else {
                throw ColumnQuestion(.date, "its dates may be those of purchases or of snapshots", in: table)
            }
        }
        guard let ranks = WrittenDate.ranks(of: rows.map(\.date)), let last = ranks.max() else {
            let culprit = rows.first { WrittenDate($0.date) == nil } ?? rows[0]
            throw Problem(
                line: culprit.line, "dates like \(culprit.date.quoted) do not tell which positions are the latest",
                remedy: "write them like 2024-03-31")
        }
        return Set(zip(rows, ranks).filter { $1 != last }.map(\.0.line))
    }

    /// Warnings about numbers that may be shares or costs, and are not read as such.
    var notes: [Problem] {
        guard headings.has(.shares) else {
            let note = Problem("no column is known to hold shares; if one does, add --column shares=HEADING")
            return rows.contains(where: \.hasNumber) ? [note] : []
        }
        return [doubtAboutShares, doubtAboutCosts].compactMap(\.self)
    }

    /// `Amount` may head sums of money, which only a value beside it would show.
    private var doubtAboutShares: Problem? {
        guard headings.row.cell(at: headings.columns[.shares]).headingKey == "amount", !headings.has(.value) else {
            return nil
        }
        return Problem("'Amount' is read as the number of shares, and not as money")
    }

    private var doubtAboutCosts: Problem? {
        guard headings.has(.totalCost, .costEach) else {
            return Problem(
                "no column is known to hold costs; if one does, add --column cost=HEADING or cost-each=HEADING")
        }
        return rows.lazy.compactMap(unreadCost(in:)).first ?? rows.lazy.compactMap(costInEitherCurrency(in:)).first
    }

    /// A total beside a value in the account's currency may be in that too, which only a cost of each share would show.
    private func costInEitherCurrency(in row: DelimitedText.Row) -> Problem? {
        let reader = RowReader(row: row, headings: headings, decimalMarks: [])
        guard !reader[.totalCost].isEmpty, reader[.costEach].isEmpty, reader.currency(of: .totalCost) == nil,
            let own = (try? reader.currency()) ?? reader.currency(of: .price),
            let other = reader.currency(of: .value), own.major != other.major
        else { return nil }
        return Problem(
            "each cost is read in its row's currency; if all are in \(other.code), add that to their heading")
    }

    private func unreadCost(in row: DelimitedText.Row) -> Problem? {
        let cells = [headings.cell(.totalCost, of: row), headings.cell(.costEach, of: row)]
        guard WrittenNumber(headings.cell(.shares, of: row)) != nil, cells.allSatisfy({ WrittenNumber($0) == nil }),
            let cell = cells.first(where: { $0.unicodeScalars.contains(where: \.isASCIIDigit) })
        else { return nil }
        return Problem(line: row.line, "costs written like \(cell.quoted) are left out")
    }
}
