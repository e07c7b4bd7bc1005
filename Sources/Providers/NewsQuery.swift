import Formats
import Prices

/// The words by which news refers to a listing.
package struct NewsQuery {
    private static let legalWords: Set<String> = [
        "inc", "corp", "corporation", "co", "company", "plc", "ltd", "limited", "holdings", "group", "ag", "se", "sa",
        "nv", "usd", "com",
    ]

    private let ticker: String
    /// "Apple" for "Apple Inc.".
    private let shortName: [String]

    package init(symbol: Symbol, name: String?) {
        ticker = symbol.text
        let words = Self.words(in: name ?? "").drop { $0.equalsIgnoringCase("the") }
        shortName = Array(words.prefix { !Self.legalWords.contains($0.lowercased()) })
    }

    package var phrase: String { shortName.isEmpty ? ticker : shortName.joined(separator: " ") }

    func isMentioned(in title: String) -> Bool {
        let words = Self.words(in: title)
        // A ticker of one letter is also a word.
        return (ticker.count > 1 && words.contains(ticker))
            || (!shortName.isEmpty && words.map { $0.lowercased() }.includes(run: shortName.map { $0.lowercased() }))
    }

    private static func words(in text: String) -> [String] {
        text.pieces { !$0.properties.isAlphabetic && !$0.isASCIIDigit && $0 != "&" }
    }
}
