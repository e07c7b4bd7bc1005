import Formats
import Money
import Prices

/// Tells what one row of a table is: a lot, cash, something to report, or a total or title to pass over.
struct RowReader {
    let row: DelimitedText.Row
    let table: ImportedTable
    let decimalMarks: Set<Unicode.Scalar>
    /// Whether the file seems to end in the middle of it, so that its last number may have lost digits.
    var isCutShort = false
    var isBetweenCommas = false
    var convertedCodes: Set<String?> = []
    /// Whether a blank line or a title parts it from the table's first positions.
    var isDetached = false

    subscript(field: Field) -> String { table.cell(field, of: row) }

    var written: String { table.title(of: row) }

    func read(into file: inout ImportedFile) {
        if isDetail { return }
        if isComment {
            if row.hasNumber { file.passedOver.append(row.asUncounted) }
            return
        }
        if hasSurplusCells {
            let why = "\(row.cells.joined(by: ",").quoted) has more cells than there are headings"
            guard table.has(.shares) else { return file.skip(line: row.line, why) }
            return skip(fault(why), about: row.cells, in: &file)
        }
        if isTotal {
            // A company may be called Total, so a quantity is never passed over in silence.
            let hasShares = !written.isEmpty && WrittenNumber(self[.shares]) != nil && (try? shares()) != .zero
            if hasShares { return file.skip(line: row.line, "\(written.quoted) is taken for a total") }
            // Nor is a sum that the rows above it do not come to, unless its label says no more than "total".
            if written.plainWords.count > 1 { passOver(in: &file) }
            return
        }
        if isCutShort {
            let why = "the file ends in the middle of this row; if it is whole, add a line break after it"
            return skip(fault(why), about: [written], in: &file)
        }
        if let text = loneCell {
            let pieces = text.pieces(separatedBy: " ,;\t".unicodeScalars.contains)
            if pieces.count > 1, Symbol(pieces[0])?.text == pieces[0], WrittenNumber(pieces[1]) != nil, !row.hasNumber {
                let why = "\(text.quoted) is not divided like the other rows"
                return file.skip(fault(why), named: pieces[0], spoiling: [pieces[0]])
            }
            if isTitle(text) { return passOver(in: &file) }
        }
        do throws(Problem) {
            if isCash {
                file.cash.append(try cash())
            } else if written.isEmpty, WrittenNumber(self[.shares]) == nil {
                guard seemsHeld, !file.subtotals.contains(row.line), let label,
                    !label.plainWords.contains(where: Vocabulary.totals.contains)
                else { return passOver(in: &file) }
                throw fault("\(label.quoted) has no symbol and no quantity")
            } else if written.isEmpty {
                file.skip(line: row.line, "the quantity \(self[.shares].quoted) has no symbol")
                // With no value it may be the sum of the counts.
                let cause: ImportedFile.Omission.Cause = self[valueField].isEmpty ? .stray : .noListing
                file.omissions.append(omission(for: cause, named: []))
            } else if let why = whyUnpriced {
                file.skip(line: row.line, written.quoted + " " + why)
                if (try? shares()) != .zero, seemsHeld {
                    var omission = omission(for: .noPrice, named: [self[.name], written])
                    // A contract that has its share's symbol cannot be named apart from the share.
                    if !isDerivative { (omission.choiceText, omission.item) = (written.asImportedName, try? item()) }
                    file.omissions.append(omission)
                }
            } else if try shares() == .zero {
                file.skip(line: row.line, "\(written.quoted) has a quantity of zero")
                let omission = omission(for: .stray, named: [written])
                if omission.value != nil { file.omissions.append(omission) }
            } else if self[.shares].isEmpty, seemsHeld {
                throw fault("\(written.quoted) has no quantity")
            } else if self[.shares].isEmpty, self[.symbol].isEmpty, self[.isin].isEmpty {
                guard !table.has(.shares) else { return passOver(in: &file) }
                file.skip(line: row.line, "\(written.quoted) has no symbol")
            } else {
                file.items.append(try item())
            }
        } catch {
            // A row that is only watched has no money in it.
            guard !self[.shares].isEmpty || seemsHeld || isCash else { return file.skipped.append(error) }
            skip(error, about: [written], isAligned: true, in: &file)
        }
    }

    func fault(_ why: String) -> Problem { Problem(line: row.line, why) }

    /// Whether a separator without quotes may have shifted the cells. Blank ones past the last heading are harmless, unless
    /// other positions lack them, two cells look like the halves of a number, and no price and value confirm the count.
    private var hasSurplusCells: Bool {
        guard row.cells.dropFirst(table.header.cells.count).allSatisfy(\.isPlaceholder) else { return true }
        guard isBetweenCommas, row.cells.count > table.leastWidth else { return false }
        return zip(row.cells, row.cells.dropFirst()).contains { WrittenNumber($0 + "," + $1)?.readings["."] != nil }
            && (try? item())?.value?.mayBeConverted != false
    }

    /// The row's title, or else its first words, which may be in a column with no heading.
    private var label: String? {
        ([written] + row.cells).first { !$0.isPlaceholder && WrittenNumber($0) == nil && !$0.includes("%") }
    }

    /// Lists a row that is not used if it has a sum, unless the rows beside it come to that sum.
    private func passOver(in file: inout ImportedFile) {
        guard row.hasSum || WrittenNumber(self[valueField]) != nil, !file.subtotals.contains(row.line) else { return }
        file.passedOver.append(row.asUncounted)
    }

    /// A spreadsheet's errors, such as `#N/A` and `#REF!`, and a row's number, such as `#1`, start no comment.
    private var isComment: Bool {
        let first = row.cells[0]
        let isError = first == "#N/A" || (first.words.count == 1 && (first.hasSuffix("!") || first.hasSuffix("?")))
        return first.hasPrefix("#") && !isError && (first == written || UInt(first.dropFirst()) == nil)
    }

    /// Whether the row repeats part of another, as the lots under a position do.
    private var isDetail: Bool {
        if table.has(.rowKind) { return !self[.rowKind].equalsIgnoringCase("Summary") }
        if table.header.opensSection { return !row.cell(at: 1).equalsIgnoringCase("Data") }
        // A lot's row may have `--` or its date in place of the symbol. Digits alone may be a symbol, and not a date.
        let symbol = row.cell(at: table.columns[.symbol])
        if symbol == "--" { return written.isEmpty && !self[.shares].isEmpty }
        return UInt(symbol) == nil && WrittenDate(symbol) != nil
    }

    /// Why no provider has a price for a row that is sound.
    private var whyUnpriced: String? {
        if isDerivative { return "is an option or a future" }
        guard YahooSpelling.isin(in: self[.isin]) == nil else { return nil }
        do { _ = try YahooSpelling.spelling(of: self[.symbol]) } catch {
            if error == .cusip || error == .option { return error.cause }
        }
        return nil
    }

    /// The row as money that is not in a listing. Its value is read only if the row `isAligned` with the headings.
    func omission(for cause: ImportedFile.Omission.Cause, named names: [String], isAligned: Bool = true)
        -> ImportedFile.Omission
    {
        var amount = isAligned ? try? amount(in: self[valueField]) : nil
        if amount == .zero, !isWorthless { amount = nil }
        let name = (names + row.cells).lazy.compactMap(\.asImportedName).first ?? "line \(row.line) of the import"
        return .init(
            line: row.line, name: name, value: amount.map { Sum($0, try? currencyOfSum(in: valueField)) }, cause: cause,
            isInDollars: self[valueField].includes("$"))
    }

    /// Skips a row that cannot be read. Cash, or a symbol with a quantity, is surely held, and takes the other lots of the
    /// `symbols` that it may be about with it: a partial position is a wrong one. Anything else may be a footer.
    private func skip(_ problem: Problem, about symbols: [String], isAligned: Bool = false, in file: inout ImportedFile)
    {
        guard isCash || (!isTitle(written) && !row.cell(at: table.columns[.shares]).isEmpty) else {
            var stray = omission(for: .stray, named: [label ?? written], isAligned: isAligned)
            stray.lastLineUnder = row.hasNumber ? nil : table.lastLine(ofRunUnder: row)
            file.skipped.append(problem)
            return file.omissions.append(stray)
        }
        file.lacksCash = file.lacksCash || isCash
        file.skip(problem, named: written, spoiling: symbols)
    }

    /// Whether the row is a contract on the symbol that it names, and so must not be added to that symbol's shares.
    private var isDerivative: Bool {
        let kinds = [self[.kind], self[.assetKind], self[.callOrPut]].map(\.headingKey)
        guard kinds.contains(where: Vocabulary.derivatives.contains), let symbol = Symbol(written) else {
            return false
        }
        return unitsPerShare == .one && symbol.impliedKind != .future
    }

    var isTotal: Bool {
        if Vocabulary.totals.contains(self[.shares].headingKey) { return true }
        if written.isEmpty { return row.cells.contains { Vocabulary.totals.contains($0.headingKey) } }
        let words = written.plainWords
        if words == ["pending", "activity"] { return true }
        if words.count == 1, Vocabulary.totals.contains(words[0]) { return YahooSpelling.isin(in: self[.isin]) == nil }
        // A fund may have "Total" in its name, but it also has a quantity.
        return self[.shares].isEmpty
            && (words.contains(where: Vocabulary.totals.contains) || words.suffix(2) == ["market", "value"])
    }

    /// Whether it is one of the things that the table lists, and not a title or a total between them.
    var isEntry: Bool { !self[.shares].isEmpty || isCash || (!isTotal && !isTitle(written)) }

    /// Whether a row with no quantity has signs of being held, such as a cost or a value.
    private var seemsHeld: Bool {
        // Beside a symbol that is only watched, `n/a` for a value is usual. Beside a name, it stands for a sum.
        let value = isTitle(written) ? row.cell(at: table.columns[valueField]) : self[valueField]
        return table.has(.shares)
            && ![row.cell(at: table.columns[.shares]), self[.totalCost], value].allSatisfy(\.isEmpty)
    }

    var valueField: Field { table.has(.localValue) ? .localValue : .value }

    /// The currency that the sum names, or else the row's own, unless the table converts values in that currency.
    func currencyOfSum(in field: Field) throws(Problem) -> Currency? {
        if let named = currency(of: field) { return named }
        let own = try currency() ?? Exchanges.currency(written)
        return field == .value && own.map({ convertedCodes.contains($0.code) }) == true ? nil : own
    }

    /// The currencies whose listings all have a value that is not their shares times their price. Such a table gives
    /// values in the account's currency.
    static func convertedCodes(in table: ImportedTable, decimalMarks: Set<Unicode.Scalar>) -> Set<String?> {
        let readers = table.samples.map { RowReader(row: $0, table: table, decimalMarks: decimalMarks) }
        let items: [ImportedFile.Item] = readers.filter { $0.whyUnpriced == nil }.compactMap { try? $0.item() }
        var isConverted: [String?: Bool] = [:]
        for item in items where item.price != nil {
            guard let value = item.value else { continue }
            isConverted[item.currency?.code] = value.mayBeConverted && isConverted[item.currency?.code] != false
        }
        return Set(isConverted.filter(\.value).keys)
    }

    var loneCell: String? {
        let filled = row.cells.filter { !$0.isEmpty }
        return table.has(.shares) && filled.count == 1 && self[.shares].isEmpty ? filled[0] : nil
    }

    /// Alone in its row, `Bonds` or an account's number is a title, but `AAPL` is a symbol to watch.
    private func isTitle(_ text: String) -> Bool {
        text != written || text.isMixedCase || (try? YahooSpelling.spelling(of: text)) == nil
    }
}
