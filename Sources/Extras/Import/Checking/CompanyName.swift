/// The words that tell a company or a fund from another. Brokers shorten, reorder and decorate names in their own ways.
struct CompanyName {
    private let words: [String]

    /// Nil for a name that says nothing.
    init?(_ text: String?) {
        words = (text ?? "").plainWords.filter { $0.utf8.count > 1 && !Vocabulary.inAnyName.contains($0) }
        if words.isEmpty { return nil }
    }

    /// Whether either name has the other's first word. This is enough not to speak against a listing.
    func resembles(_ other: CompanyName) -> Bool { hasStart(of: other) || other.hasStart(of: self) }

    /// Whether this name has the other's first word, as `Bitcoin` does not for `Grayscale Bitcoin Trust`.
    func hasStart(of other: CompanyName) -> Bool { has(other.firstWord) }

    /// Two letters at the start are mostly an abbreviation, as in `DT.TELEKOM`.
    private var firstWord: String { words.first { $0.utf8.count > 2 } ?? words[0] }

    /// Whether either name has all the other's words. This is enough to speak for a listing.
    func matches(_ other: CompanyName) -> Bool { other.words.allSatisfy(has) || words.allSatisfy(other.has) }

    /// A word may be cut short, or have lost its vowels.
    private func has(_ word: String) -> Bool {
        func consonants(_ word: String) -> [UInt8] {
            word.utf8.prefix(1) + word.utf8.dropFirst().filter { !"aeiou".utf8.contains($0) }
        }
        return words.contains { own in
            guard min(own.utf8.count, word.utf8.count) >= 3 else { return own == word }
            return own.hasPrefix(word) || word.hasPrefix(own) || consonants(own) == Array(word.utf8)
                || consonants(word) == Array(own.utf8)
        }
    }
}
