import Formats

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

    /// The fields of the row that starts with `key`. It bisects the table's sorted lines without copying them.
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
