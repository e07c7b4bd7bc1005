import Formats
import Prices

/// A number as exports write it, such as `+$1,234.50`, `(12.00)`, `1.234,50 €`, `9,149.00p` or `1.0E-4`.
///
/// It has a reading for each decimal mark, and leaves the choice to the file as a whole. `TypedNumber` chooses for
/// each number alone, and would take a German `1.200` for little more than one.
struct WrittenNumber {
    private static let longest = 64
    private static let decimalMarks: Set<Unicode.Scalar> = [".", ","]

    /// Its value for each decimal mark with which it is valid.
    private(set) var readings: [Unicode.Scalar: Amount] = [:]
    /// Whether the cell has a currency's sign or code.
    let isMoney: Bool
    /// The currency named by a code or a sign. Nil for a sign that several currencies share, such as `$`.
    let currency: Currency?

    init?(_ cell: String) {
        guard cell.utf8.count <= Self.longest, cell.unicodeScalars.contains(where: \.isASCIIDigit) else { return nil }
        var scalars = Array(cell.unicodeScalars.map { $0 == "\u{2212}" ? "-" : $0 })[...]
        if scalars.first == "(", scalars.last == ")" { scalars = ["-"] + scalars.dropFirst().dropLast() }

        let sign = scalars.prefix(while: "+-".unicodeScalars.contains)
        scalars.removeFirst(sign.count)
        let before = scalars.prefix { !$0.isASCIIDigit && !"+-.,".unicodeScalars.contains($0) }
        guard let lastDigit = scalars.lastIndex(where: \.isASCIIDigit) else { return nil }
        let around = String(String.UnicodeScalarView(before + [" "] + scalars[(lastDigit + 1)...]))
        let units = around.pieces(separatedBy: " .\u{A0}\u{202F}".unicodeScalars.contains)
            .filter { !Signs.pieces.contains($0.asciiUppercased) }
        guard units.allSatisfy({ Signs.currency($0) != nil || Signs.shared.contains($0.asciiUppercased) }) else {
            return nil
        }
        currency = units.compactMap(Signs.currency).first
        isMoney = !units.isEmpty

        let text = String(String.UnicodeScalarView(sign + scalars[before.endIndex...lastDigit]))
        for mark in Self.decimalMarks { readings[mark] = Self.amount(text, mark: mark) }
        if readings.isEmpty { return nil }
    }

    /// The decimal marks that the tables may use, judged from all their numbers, since `1.200` or `1,500` alone can mean
    /// two things.
    static func decimalMarks(of tables: [ImportedTable], isBetweenCommas: Bool) -> Set<Unicode.Scalar> {
        func marks(shownBy cells: [String]) -> Set<Unicode.Scalar> {
            Set(cells.compactMap(WrittenNumber.init).filter { $0.readings.count == 1 }.flatMap(\.readings.keys))
        }
        let figures = tables.flatMap { table in
            table.rows.flatMap { row in ([.shares] + Field.sums).map { table.cell($0, of: row) } }
        }
        let shown = marks(shownBy: figures)
        guard shown.isEmpty else { return shown }
        // Columns that are not imported, such as gains, are written with the same mark as the rest.
        // The first 20,000 of their cells are enough to tell.
        let unknown = tables.lazy.flatMap { table in
            let columns = table.unknownColumns
            return table.rows.lazy.flatMap { row in columns.map { row.cell(at: $0) } }
        }
        let others = marks(shownBy: Array(unknown.prefix(20_000)))
        // A locale that groups digits with dots hardly ever separates cells with commas.
        if isBetweenCommas, others != [","], !figures.contains(where: { $0.includes(",") }) { return ["."] }
        return others.isEmpty ? decimalMarks : others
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

/// What stands beside a number, or in its heading, to give its unit.
enum Signs {
    /// The signs that `Exchanges.currencies` do not supply. Windows writes the euro sign as the byte 0x80, which reaches us
    /// as the character of that number.
    private static let others: [String: String] = [
        "\u{80}": "EUR", "EURO": "EUR", "PENCE": "GBp", "RS": "INR", "US$": "USD", "C$": "CAD", "AU$": "AUD",
        "S$": "SGD", "JP¥": "JPY", "₱": "PHP", "₫": "VND",
    ]

    private static let codes: [String: String] = Exchanges.currencies.reduce(into: others) { codes, currency in
        if !shared.contains(currency.internationalSymbol) { codes[currency.internationalSymbol] = currency.code }
    }

    /// The signs that several currencies share, in capitals.
    static let shared: Set<String> = ["$", "¥", "KR"]

    /// What may follow a number of shares, in capitals.
    static let pieces: Set<String> = ["ST", "STK", "STCK", "SHARES", "UNITS"]

    /// The currency that a code or a sign names beyond doubt.
    static func currency(_ word: String) -> Currency? {
        word == "p" ? Currency("GBp") : codes[word.asciiUppercased].flatMap(Currency.init) ?? Exchanges.currency(word)
    }
}
