import Formats
import Line
import Prices

/// Something that the user wants to be told of once.
package struct Alert: Equatable, Sendable {
    package enum Condition: String, CaseIterable, Sendable {
        case above, below, move
    }

    package let symbol: Symbol
    package let condition: Condition
    /// A price in the listing's own unit; for a move, percent either way.
    package let level: Amount

    package init(_ symbol: Symbol, _ condition: Condition, _ level: Amount) {
        self.symbol = symbol
        self.condition = condition
        self.level = level
    }

    /// `above 350`.
    package var terms: String { condition.rawValue + " " + level.text + (condition == .move ? "%" : "") }

    /// The alert as a line of the alerts file.
    package var text: String { symbol.text + " " + terms }

    /// Whether the level gives away a sum of the user's own, which `hide amounts` must mask.
    package var tellsAnAmount: Bool { symbol.isTotal && condition != .move }

    /// Nil for a move if the reading has no percentage.
    package func isMet(by reading: Reading) -> Bool? {
        switch condition {
        case .above: reading.price >= level
        case .below: reading.price <= level
        case .move: reading.percent.map { $0.magnitude >= level }
        }
    }

    /// Where the price must go back to before the alert can fire again: 1% of the level away.
    package var rearmingLevel: Amount {
        let margin = (try? level.magnitude / Amount(whole: 100)) ?? .zero
        return level - (condition == .above ? margin : -margin)
    }

    /// Whether a price has gone so far past the level in one step that it is more likely in another unit.
    func isOvershot(by reading: Reading) -> Bool {
        guard let mark = condition == .move ? reading.base : level else { return false }
        // A user's own series may leap by any factor, so only a mix-up of pence and pounds is doubted.
        if symbol.isSeries, !symbol.isTotal { return reading.quote.currency.isMixedUp(reading.price, mark) }
        return reading.price.isOutOfScale(with: mark)
    }
}

extension Alert {
    /// Reads `SYMBOL above PRICE`, `SYMBOL below PRICE` or `SYMBOL move PERCENT`.
    package init(words: [String]) throws(Problem) {
        // Many countries put a space before the percent sign.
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
        let level = try TypedNumber.value(of: number, advice: "write it bare, in the listing's own unit")
        guard condition != .move || (level > .zero && !word.hasPrefix("+")) else {
            throw Problem("a move counts either way, so it is above zero and has no sign")
        }
        return level
    }
}

extension Alert: FiredAlert {
    package func terms(beside fields: Fields) -> String { condition.rawValue + " " + text(of: level, beside: fields) }

    package func plainTerms(in style: TickerStyle) -> String {
        tellsAnAmount ? condition.rawValue + " " + style.amount(level.text) : terms
    }

    /// One of this alert's levels in the ticker's own unit, with every decimal that counts.
    package func text(of level: Amount, beside fields: Fields) -> String {
        let (style, reading) = (fields.style, fields.ticker.reading)
        guard condition != .move else { return style.numbers.text(level, decimals: level.exactDecimals) + "%" }
        let decimals = max(reading?.decimals ?? 0, level.exactDecimals)
        let text = style.numbers.text(level, decimals: decimals, currency: reading?.quote.shownCurrency)
        return tellsAnAmount ? style.amount(text) : text
    }
}
