import Formats
import Prices

/// The words by which news refers to a listing.
package struct NewsQuery {
    /// In lower case, and without their dots and slashes.
    private static let legalForms: Set<String> = [
        "inc", "incorporated", "corp", "corporation", "co", "company", "plc", "ltd", "limited", "llc", "lp", "holding",
        "holdings", "group", "ag", "aktiengesellschaft", "kgaa", "se", "sa", "sab", "société", "spa", "nv", "ab",
        "publ",
        "as", "asa", "oyj", "tbk", "bhd", "berhad", "usd",
    ]

    /// "Apple" for "Apple Inc."; nil if no name is known.
    let shortName: String?
    private let symbol: Symbol

    package init(symbol: Symbol, name: String?) {
        self.symbol = symbol
        shortName = name.flatMap(Self.shortened)
    }

    package var phrase: String { shortName ?? symbol.text }

    /// Whether the symbol names an exchange, as in `BMW.DE`.
    var hasSuffix: Bool { symbol.key.includes(".") }

    func isMentioned(in title: String) -> Bool {
        let words = Self.words(in: title)
        let root = symbol.text.cut(at: ".")?.before ?? symbol.text
        // A ticker of one letter is also a word, and a number is most often something else.
        if root.count > 1, root.unicodeScalars.contains(where: \.isASCIILetter), words.contains(root) { return true }
        return words.map { $0.lowercased() }.includes(run: Self.words(in: shortName ?? "").map { $0.lowercased() })
    }

    /// The name up to its legal form, with its own punctuation: "Coca-Cola" for "The Coca-Cola Company".
    static func shortened(_ name: String) -> String? {
        let all = name.pieces { " ,\"\u{A0}".unicodeScalars.contains($0) }
        let words = all.dropFirst(all.count > 1 && ["The", "THE", "AB", "PT"].contains(all[0]) ? 1 : 0)
        var kept = Array(words.prefix(1) + words.dropFirst().prefix { !isLegalForm($0) })
        while kept.count > 1, ["&", "and", "-"].contains(kept.last?.lowercased()) { kept.removeLast() }
        let short = kept.joined(by: " ")
        guard !short.isEmpty else { return nil }
        return short.lowercased().hasSuffix(".com") ? String(short.dropLast(4)) : short
    }

    private static func isLegalForm(_ word: String) -> Bool {
        legalForms.contains(word.lowercased().escaping { "./()".unicodeScalars.contains($0) ? "" : nil })
    }

    private static func words(in text: String) -> [String] {
        text.pieces { !$0.properties.isAlphabetic && !$0.isASCIIDigit && $0 != "&" }
    }
}
