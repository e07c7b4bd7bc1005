import Formats

extension NumberStyle {
    /// The style for a name such as `de_DE.UTF-8`, `pt-BR` or `sr_RS@latin`.
    ///
    /// An unknown region falls back to the language, and an unknown language to en_US.
    package init(locale name: String) {
        self.init()
        let (base, modifier) = name.cut(at: "@") ?? (name, "")
        var parts = (base.cut(at: ".")?.before ?? base).asciiUppercased.pieces { !$0.isASCIIAlphanumeric }
        // The commonest cases leave the table's pages unread.
        guard !parts.isEmpty, parts != ["C"], parts != ["EN", "US"] else { return }
        if modifier == "latin" { parts.insert("LATN", at: 1) }
        let withoutScript = parts.filter { $0.utf8.count != 4 }
        for candidate in [parts, withoutScript, Array(parts.prefix(2)), [parts[0]]] {
            guard let locale = Self.row(candidate.joined(by: "_"), in: LocaleTable.locales), locale.count == 3,
                let style = Self.row(locale[0], in: LocaleTable.styles), style.count == 7
            else { continue }
            (ownCurrency, ownSymbol) = (locale[1], locale[2])
            (decimalMark, percentMark, groupSeparator) = (style[0], style[1], style[2])
            (groupSize, groupsFrom) = (Int(style[3]) ?? 3, Int(style[4]) ?? 4)
            (symbolLeads, symbolIsSpaced) = (style[5] == "before", style[6] == "spaced")
            return
        }
    }

    /// The fields after `key`, found by bisecting the table's sorted lines where they lie in the executable.
    private static func row(_ key: String, in table: StaticString) -> [String]? {
        let wanted = Array((key + "|").utf8)
        return table.withUTF8Buffer { bytes in
            var (low, high) = (0, bytes.count)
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
