import Formats
import Prices

/// Tells what one row of a table is: a lot, cash, something to report, or a total or title to pass over.
struct RowReader {
    let row: DelimitedText.Row
    let headings: Headings
    let mark: DecimalMark

    subscript(field: Field) -> String { headings.cell(field, of: row) }

    var written: String { self[.symbol].isEmpty ? self[.isin] : self[.symbol] }

    func read(into rowsRead: inout RowsRead) {
        if isDetail { return }
        if row.cells.dropFirst(headings.row.cells.count).contains(where: { !$0.isEmpty }) {
            let why = "\(row.cells.joined(by: ",").quoted) has more cells than there are headings"
            return rowsRead.skip(fault(why), spoiling: row.cells)
        }
        if isTotal { return }
        if let text = loneCell {
            let pieces = text.pieces(separatedBy: " ,;\t".unicodeScalars.contains)
            if pieces.count > 1, Symbol(pieces[0])?.text == pieces[0], WrittenNumber(pieces[1]) != nil {
                return rowsRead.skip(fault("\(text.quoted) is not divided like the other rows"), spoiling: [pieces[0]])
            }
            if isTitle(text) { return }
        }
        do {
            if isCash {
                rowsRead.cash.append(try cash())
            } else if written.isEmpty {
                try reportMissingSymbol()
            } else if try shares() == .zero {
                rowsRead.skip(line: row.line, "\(written.quoted) has a quantity of zero")
            } else {
                rowsRead.lots.append(try lot())
            }
        } catch {
            rowsRead.skip(error, spoiling: [written])
        }
    }

    func fault(_ why: String) -> Problem { Problem(line: row.line, why) }

    /// Whether the row repeats part of another, as the lots under a position do.
    private var isDetail: Bool {
        if headings.has(.rowKind) { return !self[.rowKind].equalsIgnoringCase("Summary") }
        if headings.row.opensSection { return !row.cell(at: 1).equalsIgnoringCase("Data") }
        // A lot's row may have `--` or its date in place of the symbol. Digits alone may be a symbol, and not a date.
        let symbol = row.cell(at: headings.columns[.symbol])
        if symbol == "--" { return written.isEmpty && self[.name].isEmpty }
        return UInt(symbol) == nil && WrittenDate(symbol) != nil
    }

    private var isTotal: Bool {
        let label = written.isEmpty ? self[.name] : written
        let words = label.asciiUppercased.words
        if words == ["PENDING", "ACTIVITY"] || words == ["TOTAL"] { return true }
        // A fund may have "Total" in its name, but it also has a quantity.
        guard self[.shares].isEmpty else { return false }
        return words.contains(where: ["TOTAL", "TOTALS", "TOTAL:", "SUBTOTAL"].contains)
            || words.suffix(2) == ["MARKET", "VALUE"]
    }

    private var loneCell: String? {
        let filled = row.cells.filter { !$0.isEmpty }
        return headings.has(.shares) && filled.count == 1 && self[.shares].isEmpty ? filled[0] : nil
    }

    /// Alone in its row, `Bonds` or an account's number is a title, but `AAPL` is a symbol to watch.
    private func isTitle(_ text: String) -> Bool {
        text != written || text.isMixedCase || (try? BareSymbol.spelling(of: text)) == nil
    }

    private func reportMissingSymbol() throws(Problem) {
        let isHeld = !self[.shares].isEmpty || (!self[.name].isEmpty && !valueCell.isEmpty)
        guard isHeld || (!headings.has(.shares) && !self[.name].isEmpty) else { return }
        throw fault(
            "\(self[.name].isEmpty ? "the quantity " + self[.shares].quoted : self[.name].quoted) has no symbol")
    }

    /// Whether the row is cash whose sum stands in the column of shares.
    private var countsCashAsShares: Bool { ["$CASH", "$$CASH"].contains(where: written.equalsIgnoringCase) }

    private var isCash: Bool {
        guard headings.has(.shares) else { return false }
        // Fidelity marks the account's cash with two stars, as in `CORE**`.
        if countsCashAsShares || written.hasSuffix("**") || written.equalsIgnoringCase("CASH") { return true }
        // A fund that is only watched may have "Cash" in its name.
        guard self[.shares].isEmpty, Symbol(written) == nil || !valueCell.isEmpty else { return false }
        return (written + " " + self[.name]).asciiUppercased.pieces { !$0.isASCIILetter }.contains("CASH")
    }

    private func cash() throws(Problem) -> ImportedFile.Cash {
        let label = (written.isEmpty ? self[.name] : written).quoted
        let cell = countsCashAsShares ? self[.shares] : valueCell
        guard let amount = try amount(in: cell) else { throw fault("\(label) is cash, but its amount cannot be read") }
        // `CASH` is also a company's symbol.
        if written.equalsIgnoringCase("CASH"), let count = try self.amount(in: self[.shares]), count != amount {
            throw fault("\(label) may be cash or shares")
        }
        let isInValueColumn = !countsCashAsShares && !headings.has(.localValue)
        let named = WrittenNumber(cell)?.currency ?? (isInValueColumn ? headings.currencies[.value] : nil)
        return .init(line: row.line, amount: amount, currency: named != nil ? named : try currency())
    }
}
