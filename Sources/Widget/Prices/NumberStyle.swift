import Formats

/// How a reader writes numbers and money, though always with ASCII digits and a leading minus. The default is en_US.
package struct NumberStyle: Equatable, Sendable {
    package var decimalMark: String = "."
    /// Differs from the mark in prices in a few locales, such as fr_CH.
    package var percentMark: String = "."
    package var groupSeparator: String = ","
    /// Digits in each group but the last, which has three. It is 2 in India, and 0 if digits are not grouped.
    package var groupSize: Int = 3
    /// Whole digits that a number needs to be grouped at all.
    package var groupsFrom: Int = 4
    package var symbolLeads: Bool = true
    package var symbolIsSpaced: Bool = false
    package var ownCurrency: String = "USD"
    package var ownSymbol: String = "$"
    package var isASCII: Bool = false
    /// Whether to avoid `€`, which an East Asian terminal may draw two cells wide.
    package var isNarrow: Bool = false

    package init() {}

    package var ascii: NumberStyle {
        var style = self
        style.isASCII = true
        if !groupSeparator.isASCII { style.groupSeparator = "'" }
        return style
    }

    /// The currency's symbol in this locale. No two currencies get the same one.
    package func symbol(for currency: Currency) -> String {
        var symbol = currency.internationalSymbol
        if currency.code == ownCurrency {
            symbol = ownSymbol
        } else if symbol == ownSymbol || (symbol == "¥" && ownSymbol == "￥") {
            symbol = currency.qualifiedSymbol
        }
        if isNarrow, symbol == "€" { return currency.code }
        return isASCII && !(symbol.isASCII && symbol.utf8.contains(UInt8(ascii: "$"))) ? currency.code : symbol
    }

    /// The symbol of the reader's own currency, for the add badge.
    package var badgeSymbol: String { Currency(ownCurrency).map(symbol(for:)) ?? "$" }

    /// The text before and after the digits of an amount of `currency`.
    func affixes(for currency: Currency) -> (before: String, after: String) {
        if let unit = currency.minorUnit {
            return ("", isASCII && !unit.suffix.isASCII ? " " + currency.code : unit.suffix)
        }
        let symbol = symbol(for: currency)
        // Letters never touch the digits: `CHF 12.00`, but `CA$12.00`.
        let nearest = symbolLeads ? symbol.unicodeScalars.last : symbol.unicodeScalars.first
        let isLetter = nearest.map { $0.isASCII ? $0.isASCIILetter : $0.properties.isAlphabetic } ?? false
        let space = symbolIsSpaced || isLetter ? " " : ""
        return symbolLeads ? (symbol + space, "") : ("", space + symbol)
    }

    /// Whether a separator follows the whole digit worth 10 to the power of `place`.
    func separates(after place: Int, wholeDigits: Int) -> Bool {
        groupSize > 0 && wholeDigits >= groupsFrom && place >= 3 && (place - 3) % groupSize == 0
    }

    package func text(_ amount: Amount, decimals: Int, currency: Currency? = nil) -> String {
        PriceText(amount, decimals: decimals, currency: currency, style: self).text
    }

    /// With a plus sign for a gain: `+$3.78`.
    package func signedText(_ amount: Amount, decimals: Int, currency: Currency?) -> String {
        (amount.rounded(to: decimals) > .zero ? "+" : "") + text(amount, decimals: decimals, currency: currency)
    }

    /// A sum of money, with its currency's usual decimals.
    package func text(_ sum: Amount, in currency: Currency) -> String {
        text(sum, decimals: currency.decimals, currency: currency)
    }

    package func signedText(_ sum: Amount, in currency: Currency) -> String {
        signedText(sum, decimals: currency.decimals, currency: currency)
    }

    /// A large sum in millions, billions or trillions: `$3.67T`.
    package func shortText(_ sum: Amount, currency: Currency?) -> String {
        let thousand = Amount(whole: 1_000)
        // Sizes are compared once rounded, since rounding can carry a sum into the next unit.
        guard sum.rounded(to: 0) >= Amount(whole: 1_000_000), var count = try? sum / Amount(whole: 1_000_000) else {
            return text(sum, decimals: 0, currency: currency)
        }
        var letter = "M"
        for larger in ["B", "T"] where count.rounded(to: 2) >= thousand {
            count = (try? count / thousand) ?? count
            letter = larger
        }
        let (before, after) = currency.map(affixes(for:)) ?? ("", "")
        return before + text(count, decimals: 2) + letter + after
    }

    /// Without its sign, which the arrow carries.
    package func percentText(_ percent: Amount, decimals: Int = 2) -> String {
        var style = self
        style.decimalMark = percentMark
        return style.text(percent.magnitude, decimals: decimals) + "%"
    }
}

extension NumberStyle {
    /// The style for a name such as `de_DE.UTF-8`, `pt-BR` or `sr_RS@latin`.
    ///
    /// An unknown region falls back to the language, and an unknown language to en_US.
    package init(locale name: String) {
        self.init()
        let (base, modifier) = name.cut(at: "@") ?? (name, "")
        var parts = (base.cut(at: ".")?.before ?? base).asciiUppercased.pieces { !$0.isASCIIAlphanumeric }
        guard !parts.isEmpty else { return }
        if modifier == "latin" { parts.insert("LATN", at: 1) }
        let withoutScript = parts.filter { $0.utf8.count != 4 }
        let found =
            Self.locale(parts) ?? Self.locale(withoutScript) ?? Self.locale(Array(parts.prefix(2)))
            ?? Self.locale([parts[0]])
        guard let locale = found, locale.count == 3, let style = Self.row(locale[0], in: LocaleTable.styles),
            style.count == 7
        else { return }
        ownCurrency = locale[1]
        ownSymbol = locale[2]
        decimalMark = style[0]
        percentMark = style[1]
        groupSeparator = style[2]
        groupSize = Int(style[3]) ?? 3
        groupsFrom = Int(style[4]) ?? 4
        symbolLeads = style[5] == "before"
        symbolIsSpaced = style[6] == "spaced"
    }

    private static func locale(_ parts: [String]) -> [String]? { row(parts.joined(by: "_"), in: LocaleTable.locales) }

    /// The fields of the row that starts with `key`. It bisects the table's sorted lines without copying them,
    /// since parsing the table would add a tenth to a drawing.
    private static func row(_ key: String, in table: StaticString) -> [String]? {
        let wanted = Array((key + "|").utf8)
        return table.withUTF8Buffer { bytes in
            var low = 0
            var high = bytes.count
            while low < high {
                let middle = (low + high) / 2
                let start = bytes[low..<middle].lastIndex(of: 10).map { $0 + 1 } ?? low
                let end = bytes[start...].firstIndex(of: 10) ?? bytes.count
                let line = bytes[start..<end]
                if line.starts(with: wanted) {
                    return String(decoding: Array(line.dropFirst(wanted.count)), as: UTF8.self).pieces { $0 == "|" }
                }
                if line.lexicographicallyPrecedes(wanted) { low = end + 1 } else { high = start }
            }
            return nil
        }
    }
}
