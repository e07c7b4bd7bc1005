import Formats
import Posix
import Prices

extension Lot {
    private static let example = "AAPL 10 @ 150.25"

    /// Reads `SYMBOL SHARES [@ EACH | @@ TOTAL [CODE]] [DATE]`, `cash SUM CODE [DATE]`, or `unpriced` and
    /// then `SUM CODE [DATE]` or `? [DATE]`.
    package init(words: [String]) throws(Problem) {
        var rest = words.dropFirst()
        if rest.contains(where: { $0.withBytes { $0.contains(UInt8(ascii: "@")) } && $0 != "@" && $0 != "@@" }) {
            rest = rest.flatMap(Self.settingMarksApart)[...]
        }
        let subject = try Self.subject(named: words.first ?? "", followedBy: rest)
        guard let count = rest.popFirst() else {
            throw Problem("the number of shares is missing; write a row like \(Self.example)")
        }
        self.init(subject, subject == .unpriced(nil) ? .zero : try Self.number(count))
        isPurchase = subject.symbol != nil && count.utf8.first == UInt8(ascii: "+")
        // After a sum of money the next word is the currency, which `subject` has read already.
        if subject.symbol != nil { try readCost(from: &rest) } else if count != "?" { rest.removeFirst() }
        if let word = rest.first, word.utf8.count == 10, let day = CivilTime.parse(iso: word) {
            date = day
            rest.removeFirst()
        }
        if let word = rest.first { throw Problem("\(word.quoted) is not understood; \(advice(about: word))") }
    }

    /// The lot as a line of the holdings file.
    package var text: String {
        var words: [String]
        switch subject {
        case .listing(let symbol):
            words = [Self.padded(symbol.text, to: 10), Self.padded((isPurchase ? "+" : "") + amount.text, to: 8)]
        case .cash(let currency): words = [Self.padded("cash", to: 10), amount.text, currency.code]
        case .unpriced(let currency):
            words = [Self.padded("unpriced", to: 10)] + (currency.map { [amount.text, $0.code] } ?? ["?"])
        }
        if let cost {
            let mark = if case .each = cost { "@" } else { "@@" }
            words += [mark, cost.money.amount.text] + (cost.money.currency.map { [$0.code] } ?? [])
        }
        let fields = [words.joined(by: " "), date.map { CivilTime($0).isoDate }, comment]
        return fields.compactMap { $0 }.joined(by: "  ").trimmed
    }

    private static func padded(_ text: String, to length: Int) -> String {
        text + String(repeating: " ", count: max(0, length - text.utf8.count))
    }

    /// Splits `10@150` into three words.
    private static func settingMarksApart(_ word: String) -> [String] {
        let mark = word.includes("@@") ? "@@" : "@"
        return word.parts(around: mark).joined(by: " \(mark) ").words
    }

    private static func subject(named name: String, followedBy rest: ArraySlice<String>) throws(Problem)
        -> Lot.Subject
    {
        // CASH is also a listing's symbol. Its row has a cost or a date where a row of cash has the currency.
        if name.equalsIgnoringCase("cash") {
            let third = rest.dropFirst().first
            if let currency = third.flatMap(Currency.typed) { return .cash(currency) }
            let isListing = name == "CASH" && third.map { $0.hasPrefix("@") || $0.utf8.count == 10 } == true
            guard isListing else { throw Problem("cash is a sum and a currency's code, like cash 2500 EUR") }
        }
        if name.equalsIgnoringCase("unpriced") {
            if rest.first == "?" { return .unpriced(nil) }
            if let currency = rest.dropFirst().first.flatMap(Currency.typed) { return .unpriced(currency) }
            throw Problem("something unpriced has a sum and a currency's code, like unpriced 2500 EUR")
        }
        guard let symbol = Symbol.inFile(name) else {
            let isTable = name.includes(",") || name.includes(";")
            let advice = isTable ? "a table is read by 'tickline import'" : "write a row like \(example)"
            throw Problem("\(name.quoted) is not a symbol; \(advice)")
        }
        guard !symbol.isTotal else { throw Problem("\(symbol.text) is a total, and cannot be held") }
        return .listing(symbol)
    }

    private mutating func readCost(from rest: inout ArraySlice<String>) throws(Problem) {
        guard let mark = rest.first, mark == "@" || mark == "@@" else { return }
        rest.removeFirst()
        guard let word = rest.popFirst() else { throw Problem("a cost must follow \(mark)") }
        let number = try Self.number(word)
        guard number >= .zero || (mark == "@@" && amount < .zero) else {
            throw Problem("the cost \(word.quoted) is negative; a short position has negative shares")
        }
        let currency = rest.first.flatMap(Currency.typed)
        if currency != nil { rest.removeFirst() }
        cost = mark == "@" ? .each(Sum(number, currency)) : .total(Sum(number.magnitude, currency))
    }

    private static func number(_ word: String) throws(Problem) -> Amount {
        try TypedNumber.value(of: word, advice: "write it bare, and any currency as a code after it")
    }

    private func advice(about word: String) -> String {
        let marks = word.unicodeScalars.count(where: "-/.".unicodeScalars.contains)
        if marks == 2 { return "a date is written like 2024-03-01, and comes last" }
        guard (try? TypedNumber(word)) != nil else { return "a currency has three letters, and a remark starts with #" }
        return cost == nil ? "a cost follows @, and a number has no spaces" : "a number has no spaces"
    }
}
