import Formats
import Prices

/// An alert as a person says it, in the command, in the file and in `browse`.
extension Alert {
    private static let examples = "AAPL above 350, AAPL down 5%, or move 5% for all of yours"

    /// Reads `SYMBOL [CONDITION] LEVEL`, or a move with no symbol.
    package init(words typed: [String]) throws(Problem) {
        var words = typed.flatMap(Self.settingComparisonsApart)[...]
        // MOVE and UP are also symbols. Only the percent sign tells `move 5%` from an alert on MOVE at a price of 5.
        let conditions = words.prefix(2).map(Condition.init(word:))
        if conditions.count == 2, conditions[0]?.isMove == true, conditions[1] == nil,
            words.last?.hasSuffix("%") == true
        {
            try self.init(.everything, terms: words)
            return
        }
        guard let name = words.popFirst(), !words.isEmpty else {
            throw Problem("an alert is a symbol and a level, like \(Self.examples)")
        }
        guard let symbol = Symbol.inFile(name) else { throw Problem("\(name.quoted) is not a symbol: \(Symbol.rule)") }
        try self.init(symbol, terms: words)
    }

    /// Reads `[CONDITION] LEVEL`.
    private init(_ symbol: Symbol, terms: ArraySlice<String>) throws(Problem) {
        var words = terms
        let named = words.first.flatMap(Condition.init(word:))
        if named != nil { words.removeFirst() }
        if named == nil, let word = words.first, word.unicodeScalars.allSatisfy(\.isASCIILetter) {
            throw Problem(Spelling.unknown("condition", word, among: Condition.allCases.map(\.rawValue)))
        }
        let typed = try TypedLevel(words)
        let condition = named ?? (typed.sign == "%" ? .move : .reaches)
        guard condition.isMove else {
            guard typed.sign != "%" else {
                throw Problem("\(condition.rawValue) takes a price; for a percentage, use move, up or down")
            }
            self.init(symbol: symbol, condition: condition, level: typed.amount, sign: typed.sign)
            return
        }
        // `up 350` could as well mean a price.
        guard typed.sign == "%" || (typed.sign == nil && condition == .move) else {
            throw Problem("\(condition.rawValue) takes a percentage, such as 5%; for a price, use above or below")
        }
        guard typed.amount > .zero, !words.contains(where: { $0.hasPrefix("+") }) else {
            throw Problem("a move is above zero and has no sign; it counts either way, unless you write up or down")
        }
        self.init(symbol: symbol, condition: condition, level: typed.amount)
    }

    /// Splits `AAPL>=350` into three words.
    private static func settingComparisonsApart(_ word: String) -> [String] {
        guard word.withBytes({ $0.contains(UInt8(ascii: "<")) || $0.contains(UInt8(ascii: ">")) }) else {
            return [word]
        }
        let spaced = word.escaping { $0 == "<" || $0 == ">" ? " " + String($0) + " " : nil }
        return spaced.parts(around: " =").joined(by: " ").words
    }
}

extension Alert.Condition {
    package init?(word: String) {
        switch word.lowercased() {
        case ">", "over": self = .above
        case "<", "under": self = .below
        case let name: self.init(rawValue: name)
        }
    }
}

/// A number with what may stand beside it: `350`, `$356`, `960p`, `100k`, `9,60 €` or `2,5 %`.
private struct TypedLevel {
    private(set) var amount: Amount
    /// `%`, or a currency's sign or code.
    private(set) var sign: String?

    init(_ words: ArraySlice<String>) throws(Problem) {
        guard !words.isEmpty else { throw Problem("the level is missing") }
        guard words.count(where: { $0.unicodeScalars.contains(where: \.isASCIIDigit) }) <= 1 else {
            throw Problem("an alert has one number, with no spaces in it")
        }
        let text = words.joined(separator: " ")
        let scalars = Array(text.unicodeScalars)
        let start = scalars.firstIndex { $0.isASCIIDigit || "+-.,".unicodeScalars.contains($0) } ?? 0
        let end = max(start, scalars.lastIndex(where: \.isASCIIDigit).map { $0 + 1 } ?? scalars.count)
        func part(_ range: Range<Int>) -> String { String(String.UnicodeScalarView(scalars[range])) }
        amount = try TypedNumber.value(of: part(start..<end), advice: "write it like 350, $356 or 100k")

        var signsStart = end
        let isFollowedByALetter = end + 1 < scalars.count && scalars[end + 1].isASCIILetter
        if end < scalars.count, !isFollowedByALetter, let factor = Self.factor(of: scalars[end]) {
            guard let product = try? amount * factor else { throw Problem("\(text.quoted) is too large") }
            amount = product
            signsStart += 1
        }
        let signs = part(0..<start).words + part(signsStart..<scalars.count).words
        guard signs.count <= 1, signs.allSatisfy({ $0 == "%" || Currency.mayBeSign($0) }) else {
            throw Problem("\(text.quoted) is not a level; write it like 350, $356 or 100k, and start a remark with #")
        }
        sign = signs.first
    }

    private static func factor(of letter: Unicode.Scalar) -> Amount? {
        switch letter {
        case "k", "K": Amount(whole: 1_000)
        case "m", "M": Amount(whole: 1_000_000)
        default: nil
        }
    }
}
