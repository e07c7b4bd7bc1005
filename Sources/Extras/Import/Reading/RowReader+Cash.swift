import Formats
import Prices

extension RowReader {
    /// Whether the row is cash whose sum stands in the column of shares.
    private var countsCashAsShares: Bool { ["$CASH", "$$CASH"].contains(where: written.equalsIgnoringCase) }

    var isCash: Bool {
        guard table.has(.shares) else { return false }
        // Fidelity marks the account's cash with two stars, as in `CORE**`. Stars around a symbol only make it bold.
        if countsCashAsShares || (written.hasSuffix("**") && !written.hasPrefix("*")) { return true }
        // A money market fund also stands at 1, but is a listing, whose symbol ends in XX.
        let isAtPar = (try? amount(in: self[.price])) == .one && !written.hasSuffix("XX")
        let count = try? amount(in: self[.shares])
        let isItsOwnValue = count != nil && count == (try? amount(in: self[valueField]))
        if isAtPar || isItsOwnValue, written.mayMeanCash { return true }
        // `CASH` is also a company's symbol, whose row would lack neither of these.
        let lacksFigure = count ?? .zero == .zero || (table.has(valueField) && WrittenNumber(self[valueField]) == nil)
        if lacksFigure, written.equalsIgnoringCase("CASH") { return true }
        // A fund may have "Cash" in its name. It then has a symbol, and either shares or no value.
        guard self[.shares].isEmpty || isAtPar, Symbol(written) == nil || !self[valueField].isEmpty else {
            return false
        }
        return (written + " " + self[.name]).plainWords.contains(where: Vocabulary.cash.contains)
    }

    func cash() throws(Problem) -> ImportedFile.Cash {
        let (label, field) = (
            written.quoted, countsCashAsShares || !table.has(valueField) ? .shares : valueField
        )
        guard let amount = try amount(in: self[field]) else {
            throw fault("\(label) is cash, but its amount cannot be read")
        }
        return .init(line: row.line, amount: amount, currency: try currencyOfSum(in: field))
    }
}
