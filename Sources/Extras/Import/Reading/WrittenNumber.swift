import Formats
import Prices

/// A number as exports write it, such as `+$1,234.50`, `(12.00)`, `1.234,50 €` or `1.0E-4`.
///
/// It has a reading for each decimal mark, and leaves the choice to the file as a whole. `TypedNumber` chooses for
/// each number alone, and would take a German `1.200` for little more than one.
struct WrittenNumber {
    private static let longest = 64
    private static let signs: [Unicode.Scalar: String] = ["€": "EUR", "£": "GBP", "₹": "INR"]

    let withPoint: Amount?
    let withComma: Amount?
    /// Whether the cell has a currency's sign or code.
    let isMoney: Bool
    /// The currency named by a code, or else by a sign. Nil for a sign that several currencies share, such as `$`.
    let currency: Currency?

    init?(_ cell: String) {
        guard cell.utf8.count <= Self.longest, cell.unicodeScalars.contains(where: \.isASCIIDigit) else { return nil }
        var scalars = Array(cell.unicodeScalars.map { $0 == "\u{2212}" ? "-" : $0 })[...]
        if scalars.first == "(", scalars.last == ")" { scalars = ["-"] + scalars.dropFirst().dropLast() }

        let currencyByCode = Self.removeCode(from: &scalars)
        let signPlace = scalars.firstIndex(where: "$¥€£₹".unicodeScalars.contains)
        if let signPlace, scalars[..<signPlace].contains(where: \.isASCIIDigit), signPlace != scalars.endIndex - 1 {
            return nil
        }
        let sign = signPlace.map { scalars.remove(at: $0) }
        currency = currencyByCode ?? sign.flatMap(Self.currency(bySign:))
        isMoney = sign != nil || currencyByCode != nil

        let text = String(String.UnicodeScalarView(scalars)).trimmed
        withPoint = Self.amount(text, mark: ".")
        withComma = Self.amount(text, mark: ",")
        if withPoint == nil, withComma == nil { return nil }
    }

    static func currency(bySign sign: Unicode.Scalar) -> Currency? { signs[sign].flatMap(Currency.init) }

    private static func removeCode(from scalars: inout ArraySlice<Unicode.Scalar>) -> Currency? {
        func currency(_ letters: ArraySlice<Unicode.Scalar>) -> Currency? {
            letters.allSatisfy(\.isASCIILetter)
                ? Exchanges.currency(String(String.UnicodeScalarView(letters))) : nil
        }
        if let leading = currency(scalars.prefix(3)) {
            scalars = scalars.dropFirst(3)
            return leading
        }
        guard let trailing = currency(scalars.suffix(3)) else { return nil }
        scalars = scalars.dropLast(3)
        return trailing
    }

    private static func amount(_ text: String, mark: Unicode.Scalar) -> Amount? {
        let (whole, decimals) = text.cut(at: mark) ?? (text, "")
        let groupMarks = ".,'’ \u{A0}\u{202F}".unicodeScalars
        guard whole.unicodeScalars.contains(where: groupMarks.contains) else {
            return Amount(decimals.isEmpty ? whole : whole + "." + decimals)
        }
        // With a decimal mark added, `TypedNumber` takes the whole part only if its digits are grouped properly.
        guard let grouped = try? TypedNumber(whole + String(mark) + "0") else { return nil }
        return Amount(grouped.value.text + "." + decimals)
    }
}
