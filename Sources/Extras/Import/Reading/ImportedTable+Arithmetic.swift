import Formats
import Money
import Prices
import Views

/// What a table's own numbers tell of its columns and rows.
extension ImportedTable {
    /// Set if the cells speak against what a heading is taken for, or unread numbers may be the costs.
    func questionOfFigures(in layout: ColumnLayout) -> Question? {
        guard has(.shares) else { return nil }
        if !named.contains(.shares), header.cell(at: columns[.shares]).headingKey == "amount", !has(.value, .price) {
            return layout.questionOfShares("'Amount' may be a number of shares or a sum of money")
        }
        let held = rows.filter { $0.hasNumber(at: columns[.shares] ?? 0) && !cell(.name, of: $0).isEmpty }
        let (names, titles) = (Set(held.map { cell(.name, of: $0) }), Set(held.map(title)))
        if !named.contains(.name), titles.count > 1, names.count * 2 <= titles.count {
            let cause = "the column that is taken for the names is the same for different symbols"
            return layout.question(cause, about: .name, none: "no names") { !$0.hasNumbers && $0.field != .symbol }
        }
        let readers = samples.map { RowReader(row: $0, table: self, decimalMarks: []) }
        if !named.contains(.currency), let odd = readers.first(where: \.hasUnknownCurrency) {
            let cause =
                "\(odd[.currency].quoted) is not the code of a currency, so its row cannot be read with that column"
            return layout.question(cause, about: .currency, none: "no currencies") {
                Signs.currency($0.sample) != nil || $0.field == .currency
            }
        }
        guard layout.mayLack(.totalCost, .costEach), unknownColumns.contains(where: mayBeCost) else { return nil }
        return layout.question(
            "no column is known to hold the costs, and some numbers are unread", about: .totalCost, .costEach,
            none: "no costs", among: \.hasUnreadNumbers)
    }

    /// Set if a count or a cost means one thing with a decimal point, and another with a decimal comma.
    var questionOfDecimalMark: Question? {
        let cells = rows.lazy.flatMap { row in [Field.shares, .totalCost, .costEach].map { cell($0, of: row) } }
        guard let number = cells.first(where: { Set(sizes($0).map(\.text)).count > 1 }) else { return nil }
        let marks: [(mark: Unicode.Scalar, name: String, locale: String)] = [
            (".", "a decimal point", "en_US"), (",", "a decimal comma", "de_DE"),
        ]
        let answers = marks.map { mark, name, locale in
            Question.Answer(
                name, "as in", WrittenNumber(number)?.readings[mark].map { Sum($0, nil) }, by: .add("locale", locale))
        }
        return Question("the file's numbers, such as \(number.quoted), have two readings", answers)
    }

    /// The first rows are enough to tell what a column is.
    var samples: [DelimitedText.Row] { Array(rows.lazy.filter { $0.filledCount > 1 }.prefix(50)) }

    func isOfNumbers(_ column: Int) -> Bool {
        let samples = samples
        return samples.count { $0.hasNumber(at: column) } * 2 > samples.count
    }

    /// Whether most of the column's numbers are on the scale of the price or the value, as far as there is one.
    private func mayBeCost(_ column: Int) -> Bool {
        let heading = header.cells[column]
        guard Vocabulary.meanings[heading.headingKey] == nil, !heading.includes("%") else { return false }
        let held = samples.filter { $0.hasNumber(at: columns[.shares] ?? 0) }
        let fitting = held.count { row in
            let figures =
                worths(in: row, ofEach: true) + worths(in: row, ofEach: false) + sizes(cell(.localValue, of: row))
            return sizes(row.cell(at: column)).contains { size in
                let isOneOfThem = figures.contains { abs($0.double - size.double) < 0.005 }
                return size > .zero && !isGain(size, in: row)
                    && (figures.isEmpty || (!isOneOfThem && figures.contains { $0.isOnScale(of: size) }))
            }
        }
        return fitting * 2 > held.count && ![true, false].contains { followsWorth(column, ofEach: $0, in: held) }
    }

    /// What the row says that one share is worth, or all of them. Where one figure is missing, the other gives it.
    private func worths(in row: DelimitedText.Row, ofEach: Bool) -> [Amount] {
        let (price, value) = (sizes(cell(.price, of: row)), sizes(cell(.value, of: row)))
        let (own, other) = ofEach ? (price, value) : (value, price)
        guard own.isEmpty else { return own }
        return sizes(cell(.shares, of: row)).flatMap { count in
            other.compactMap { try? ofEach ? $0 / count : $0 * count }
        }
    }

    /// Whether the column keeps in step with the market, as a day's high does with the price, and a weight with the value.
    /// The costs of three or more holdings hardly ever do.
    private func followsWorth(_ column: Int, ofEach: Bool, in rows: [DelimitedText.Row]) -> Bool {
        let ratios = rows.compactMap { row in
            worths(in: row, ofEach: ofEach).min().flatMap { own in
                sizes(row.cell(at: column)).min().map { $0.double / own.double }
            }
        }
        return ratios.count >= 3 && ratios.max() ?? 0 < 1.05 * (ratios.min() ?? 0)
    }

    /// Whether the number is the row's gain, as a percentage of the value without it shows.
    private func isGain(_ gain: Amount, in row: DelimitedText.Row) -> Bool {
        let others = row.cells.flatMap { sizes($0.escaping { $0 == "%" ? "" : nil }) }
        return sizes(cell(.value, of: row)).compactMap { $0.percent(from: $0 - gain) }.contains { percent in
            others.contains { abs($0.double - percent.double) < 0.011 }
        }
    }

    private func sizes(_ cell: String) -> [Amount] { WrittenNumber(cell).map { Array($0.readings.values) } ?? [] }

    /// The lines whose value is only the sum of others: of those above, for a row with no symbol, or of the next few, as
    /// a spread's is of its options.
    func linesOfSubtotals(decimalMarks: Set<Unicode.Scalar>) -> [Int] {
        let values = rows.map { row in
            decimalMarks.lazy.compactMap { WrittenNumber(cell(.value, of: row))?.readings[$0] }.first
        }
        var (sum, earlierSums, lines) = (Amount.zero, Set<String>(), [Int]())
        for (place, row) in rows.enumerated() {
            guard let value = values[place] else { continue }
            // Positions such as deposits can add up to each other by chance, since their sums are round.
            let isRound = value.double.truncatingRemainder(dividingBy: 100) == 0
            let isPosition =
                YahooSpelling.isin(in: cell(.isin, of: row)) != nil || YahooSpelling.isSecurityNumber(title(of: row))
            let isBare = cell(.symbol, of: row).isEmpty && cell(.price, of: row).isEmpty
            let sumsThoseAbove = (isBare || cell(.shares, of: row).isEmpty) && earlierSums.contains((sum - value).text)
            let sumsTheNext =
                !isRound
                && (2...4).contains { place + $0 < rows.count && Array(values[place + 1...place + $0]).total == value }
            if !isPosition, sumsThoseAbove || sumsTheNext {
                lines.append(row.line)
            } else if !RowReader(row: row, table: self, decimalMarks: decimalMarks).isTotal {
                if !cell(.shares, of: row).isEmpty { earlierSums.insert(sum.text) }
                sum = (try? sum + value) ?? sum
            }
        }
        return lines
    }
}
