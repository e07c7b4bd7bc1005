import Formats
import Prices

extension Alert {
    /// Reads `SYMBOL above PRICE`, `SYMBOL below PRICE` or `SYMBOL move PERCENT`.
    package init(words: [String]) throws(Problem) {
        // Many countries put a space before the sign.
        let words = words.count == 4 && words[3] == "%" ? [words[0], words[1], words[2] + "%"] : words
        guard words.count == 3 else { throw Problem("an alert is three words, like AAPL above 350 or AAPL move 2%") }
        guard let symbol = Symbol.inFile(words[0]) else {
            throw Problem("\(words[0].quoted) is not a symbol: \(Symbol.rule)")
        }
        guard let condition = Condition.allCases.first(where: { $0.rawValue.equalsIgnoringCase(words[1]) }) else {
            throw Problem(Spelling.unknown("condition", words[1], among: Condition.allCases.map(\.rawValue)))
        }
        self.init(symbol, condition, try Self.level(words[2], for: condition))
    }

    private static func level(_ word: String, for condition: Condition) throws(Problem) -> Amount {
        let isPercent = word.hasSuffix("%")
        guard condition == .move || !isPercent else {
            throw Problem("\(condition.rawValue) takes a price; for a percentage, use move")
        }
        let number = isPercent ? String(word.dropLast()) : word
        let level: Amount
        do { level = try TypedNumber.value(of: number) } catch {
            let hasDigits = error == .notANumber && number.unicodeScalars.contains(where: \.isASCIIDigit)
            throw Problem(error.cause(of: number) + (hasDigits ? "; write it bare, in the listing's own unit" : ""))
        }
        guard condition != .move || (level > .zero && !word.hasPrefix("+")) else {
            throw Problem("a move counts either way, so it is above zero and has no sign")
        }
        return level
    }
}
