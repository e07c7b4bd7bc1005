import Formats

/// What a column may hold. A column goes to the first field that its heading fits.
package enum Field: String, CaseIterable, Sendable {
    case symbol, isin, name, shares
    case totalCost = "cost"
    case costEach = "cost-each"
    case fee, price, value, currency, side, exchange, country, account, rowKind, multiplier
    /// The value in the listing's currency, where `value` is in the account's.
    case localValue
    /// The kind of a transaction or of an asset, which only the cells tell apart.
    case kind
    case assetKind, callOrPut
    /// Shares that are held, but that a column of those available leaves out.
    case pledged
    case tradeDate = "date"
    case snapshot
    /// The day of a purchase, a snapshot or a price, which the heading does not tell apart.
    case date = "any date"
    /// Only a history of trades or payments has such a column.
    case historyMark

    static let sums: [Field] = [.totalCost, .costEach, .fee, .price, .value, .localValue]

    var isCost: Bool { self == .totalCost || self == .costEach }
}

/// The words of every language, ready to be looked up, and those that all languages' brokers use.
enum Vocabulary {
    struct Meaning {
        let field: Field
        /// The index of its language in `Language.all`, and its place in that language's list.
        let rank: (language: Int, place: Int)
    }

    /// By the heading's `headingKey`.
    static let meanings: [String: [Meaning]] = Language.all.enumerated().reduce(into: [:]) { meanings, language in
        for (field, list) in language.element.headings {
            for (place, key) in keys(in: list).enumerated() {
                meanings[key, default: []].append(Meaning(field: field, rank: (language.offset, place)))
            }
        }
    }

    static let purchases = words(\.purchases)
    static let sales = words(\.sales)
    static let totals = words(\.totals)
    static let cash = words(\.cash)
    static let currencyHeadings = words { $0.headings[.currency] ?? "" }

    /// Parts of the headings under which "Buy" and "Sell" are opinions.
    static let ratings: [String] = ["rating", "recommend", "analyst", "consensus", "empfehlung"]

    /// Words that may come before the one for a purchase or a sale, as in `Market buy` and `You sold`.
    static let beforeTrade: Set<String> = ["market", "limit", "stop", "you"]

    /// What a column of kinds calls a contract, without spaces.
    static let derivatives: Set<String> = Set(
        "call put opt option options equityoption stockoption future futures".words)

    /// Words that make a heading of costs one of the cost of each share.
    static let perShare: Set<String> = ["share", "unit", "each", "stuck", "aktie", "action", "aandeel"]

    /// Words that join a heading to its currency, as in `Waarde in EUR`.
    static let beforeCurrency: Set<String> = ["in", "en", "em", "i"]

    /// Words of a company's or a fund's name that do not tell it from another.
    static let inAnyName: Set<String> = Set(
        """
        the and of inc incorporated corp corporation co company ltd limited plc llc lp ag se sa nv spa ab as asa oyj \
        publ group holding holdings class cl com common stock share shares shs ord ordinary adr new etf ucits fund \
        trust
        """.words)

    /// The plain letter for each small letter from U+00DF to U+00FF.
    static let latinLetters: [UInt8] = Array("saaaaaaaceeeeiiiidnooooo ouuuuyty".utf8)

    private static func keys(in list: String) -> [String] { list.pieces { $0 == "," }.map(\.headingKey) }

    private static func words(_ list: (Language) -> String) -> Set<String> { Set(Language.all.map(list).flatMap(keys)) }
}

extension String {
    /// The text as one short line that is safe to print, or nil if that leaves nothing.
    var asImportedName: String? { JSON.string(limited(to: Limits.textLength)).tidyText }

    /// Whether a cell says only that it has nothing to say.
    var isPlaceholder: Bool { ["", "-", "--", "N/A"].contains(where: equalsIgnoringCase) }

    /// Whether it is a currency's code or a word for cash. Either may also be a listing's symbol.
    var mayMeanCash: Bool { Exchanges.currency(self) != nil || Vocabulary.cash.contains(headingKey) }

    /// Whether it has capitals and small letters, as a name or a title does and a symbol does not.
    var isMixedCase: Bool { self != asciiUppercased && unicodeScalars.contains { ("A"..."Z").contains($0) } }

    /// The words in small letters without accents. Letters of other scripts are left out.
    var plainWords: [String] {
        let letters = unicodeScalars.compactMap { scalar -> UInt8? in
            switch scalar.value {
            // In ASCII and Latin-1, 32 is the bit that makes a letter small. Digits already have that bit.
            case _ where scalar.isASCIIAlphanumeric: UInt8(scalar.value | 32)
            case 0xC0...0xFF: Vocabulary.latinLetters[Int(scalar.value == 0xDF ? 0 : (scalar.value | 32) - 0xDF)]
            case 0x300...0x36F: nil
            default: UInt8(ascii: " ")
            }
        }
        return String(decoding: letters, as: UTF8.self).words
    }

    /// A heading's letters and digits, without its currency or what is in brackets. Empty for a number, and for a
    /// percentage, since `Cost %` is no cost.
    var headingKey: String {
        guard utf8.count <= Limits.textLength, unicodeScalars.first?.isASCIIDigit == false, !includes("%") else {
            return ""
        }
        var depth = 0
        let outside = escaping { scalar in
            if scalar == "(" || scalar == "[" { depth += 1 }
            defer { if scalar == ")" || scalar == "]" { depth = max(0, depth - 1) } }
            return depth > 0 ? " " : nil
        }
        var words = outside.plainWords.filter { Signs.currency($0) == nil || $0 == "p" }
        if words.last.map(Vocabulary.beforeCurrency.contains) == true { words.removeLast() }
        return words.joined(by: "")
    }
}
