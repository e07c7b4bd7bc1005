import Formats
import Prices
import Views

/// Whether a table can be read as positions, and what is in doubt about it.
extension ImportedTable {
    /// Whether it lists transactions: by a heading that only they have, or by a column of purchases and sales.
    var isHistory: Bool {
        if named.contains(.shares), !repeatsASymbol { return false }
        if has(.historyMark) { return true }
        // A statement's sections of dividends and transfers have symbols and quantities too.
        if header.opensSection { return !header.cell(at: 0).asciiUppercased.includes("POSI") }
        let bySymbol = Dictionary(grouping: rows.filter(\.hasNumber), by: title).filter { !$0.key.isEmpty }
        let repeatsSymbols = bySymbol.values.contains { $0.count > 1 }
        let dates = header.cells.indices.map { column in
            Set(rows.map { $0.cell(at: column) }.filter { WrittenDate($0) != nil })
        }
        let hasDates = dates.contains { $0.count > 1 }
        if hasDates, !has(.costEach), bySymbol.values.contains(where: hasBothSigns) { return true }
        return header.cells.enumerated().contains { column, heading in
            let words = rows.compactMap {
                $0.cell(at: column).limited(to: 20).plainWords.first { !Vocabulary.beforeTrade.contains($0) }
            }
            let buys = words.contains(where: Vocabulary.purchases.contains)
            let sells = words.contains(where: Vocabulary.sales.contains)
            switch columns.first(where: { $0.value == column })?.key {
            // Lots that say what each share cost add up to positions, as in Yahoo's export.
            case .side: return (buys || sells) && !has(.costEach)
            case .kind: return (buys || sells) && !(has(.costEach) && words.allSatisfy(Vocabulary.purchases.contains))
            // Under any other heading the words may be opinions, so the rows must look like trades too.
            case _ where Vocabulary.ratings.contains(where: heading.headingKey.includes): return false
            default: return (sells && (hasDates || repeatsSymbols)) || (buys && hasDates && repeatsASymbol)
            }
        }
    }

    /// A history names some symbol twice, as a rule. One that does not may be a list of positions after all.
    var repeatsASymbol: Bool {
        let titles = rows.filter(\.hasNumber).map(title).filter { !$0.isEmpty }
        return titles.isEmpty || Set(titles).count < titles.count
    }

    /// Whether the last row comes straight after the positions, as a footer seldom does, and has fewer cells than they.
    func isCutShort(_ last: DelimitedText.Row) -> Bool {
        let positions = rows.dropLast().filter { !cell(.shares, of: $0).isEmpty }
        let hasContent = last.cells.contains { !$0.plainWords.isEmpty }
        return hasContent && has(.shares) && (positions.last ?? header).line == last.line - 1
            && last.cells.count < min(positions.map(\.cells.count).min() ?? .max, header.filledCount)
    }

    /// The last row with a number of those that follow before a blank line, or other words in the column of shares.
    func lastLine(ofRunUnder row: DelimitedText.Row) -> Int? {
        let run = zip((row.line + 1)..., rows.drop { $0.line <= row.line }).prefix { line, next in
            line == next.line && (next.hasNumber || cell(.shares, of: next).isEmpty)
        }
        return run.last(where: \.1.hasNumber)?.0
    }

    /// The first of the positions, cash and watched symbols that does not come straight after another.
    var lineAfterFirstGap: Int {
        let lines = rows.filter { RowReader(row: $0, table: self, decimalMarks: []).isEntry }.map(\.line)
        return zip(lines, lines.dropFirst()).first { $1 > $0 + 1 }?.1 ?? .max
    }

    private func hasBothSigns(_ rows: [DelimitedText.Row]) -> Bool {
        let counts = rows.compactMap { WrittenNumber(cell(.shares, of: $0)) }
        return Set(counts.map { $0.readings.values.first?.direction }).isSuperset(of: [.up, .down])
    }

    /// Throws if the table cannot be read without a column that is neither known nor named.
    func checkColumns() throws(Question) {
        // Names will do where there is a price to check them by, or where the user says so.
        let namesWillDo = (has(.shares) && has(.price, .value)) || !named.isDisjoint(with: [.name, .symbol])
        guard has(.symbol, .isin) || (has(.name) && namesWillDo) else {
            let layout = ColumnLayout(self)
            let otherwise = header.cells.indices.allSatisfy(isOfNumbers) ? nil : "names alone"
            throw named.contains(.symbol)
                ? layout.question("no column is known to hold names", about: .name, none: nil) { !$0.hasNumbers }
                : layout.question("no column is known to hold symbols", about: .symbol, none: otherwise) { _ in true
                }
        }
        guard !has(.shares), !named.contains(.shares) else { return }
        let isPlainList = !named.contains(.symbol) && has(.symbol) && !has(.isin)
        let mayBeHeld = rows.contains {
            $0.hasNumber && (!isPlainList || YahooSpelling.isin(in: title(of: $0)) != nil)
        }
        // Beside a price, other numbers are the market's.
        let hasOwnNumbers = !has(.price) && unknownColumns.contains(where: isOfNumbers)
        if mayBeHeld || hasOwnNumbers || has(.totalCost, .costEach, .value, .localValue) {
            throw ColumnLayout(self).questionOfShares("no column is known to hold the number of shares")
        }
    }

    /// What is left out for want of a column or a readable number.
    var notes: [Problem] {
        guard has(.shares) else {
            let note = Problem("no column is known to hold shares; if one does, add --column shares=HEADING")
            return rows.contains(where: \.hasNumber) && !named.contains(.shares) ? [note] : []
        }
        return rows.lazy.compactMap(unreadCost(in:)).first.map { [$0] } ?? []
    }

    private func unreadCost(in row: DelimitedText.Row) -> Problem? {
        let cells = [cell(.totalCost, of: row), cell(.costEach, of: row)]
        guard WrittenNumber(cell(.shares, of: row)) != nil, cells.allSatisfy({ WrittenNumber($0) == nil }),
            let cell = cells.first(where: { $0.unicodeScalars.contains(where: \.isASCIIDigit) })
        else { return nil }
        return Problem(line: row.line, "costs written like \(cell.quoted) are left out")
    }
}
