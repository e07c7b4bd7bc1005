import Formats
import Line
import Prices

/// Something that the user wants to be told of once.
package struct Alert: Equatable, Sendable {
    package enum Condition: String, CaseIterable, Sendable {
        /// Above or below, whichever the price has yet to reach. It is what a level with no word means.
        case reaches
        case above, below
        /// A move on the day, either way or one way.
        case move, up, down

        package var isMove: Bool { self == .move || self == .up || self == .down }
    }

    /// `Symbol.everything` for a move that is watched for on every favorite and holding.
    package let symbol: Symbol
    package let condition: Condition
    /// A price, in the listing's own unit unless it has a `sign`; for a move, percent.
    package let level: Amount
    /// A currency's sign or code that was typed beside the level.
    package private(set) var sign: String?

    /// `above 350`.
    package var terms: String {
        condition.rawValue + " " + level.text + (condition.isMove ? "%" : sign.map { " " + $0 } ?? "")
    }

    /// The alert as a line of the alerts file.
    package var text: String { isOnEverything ? terms : symbol.text + " " + terms }

    package var isOnEverything: Bool { symbol == .everything }

    /// The same alert on another symbol.
    package func on(_ other: Symbol) -> Alert { Alert(symbol: other, condition: condition, level: level, sign: sign) }

    /// Whether the level gives away a sum of the user's own, which `hide amounts` must mask.
    package var tellsAnAmount: Bool { symbol.isTotal && !condition.isMove }

    /// Whether it needs a fetched price. An alert on a fed series does not.
    package var needsRefresher: Bool { !symbol.isOnlyFed }

    /// Whether the alert can be understood without a price. `above 350` can, but a bare `350` needs a price to tell
    /// above from below, and `above $350` needs one to tell the listing's unit.
    package var isPlain: Bool { condition != .reaches && sign == nil }

    /// The alert in its plain form at this reading: above or below a level in the listing's own unit.
    package func plain(at reading: Reading) throws(Problem) -> Alert {
        var level = level
        if let sign {
            let unit = reading.currency
            guard let converted = unit.unit(signed: sign)?.convert(level, to: unit) else {
                throw Problem("\(symbol.text) is priced in \(unit.code), and not in \(sign.quoted)")
            }
            level = converted
        }
        let side: Condition = level < reading.price ? .below : .above
        return Alert(symbol: symbol, condition: condition == .reaches ? side : condition, level: level)
    }

    /// Whether the reading meets the level. Nil if the alert is not plain, or is a move and the reading has no
    /// percentage.
    package func isMet(by reading: Reading) -> Bool? {
        guard sign == nil else { return nil }
        return switch condition {
        case .reaches: nil
        case .above, .below: isMet(by: reading.price)
        case .move, .up, .down: reading.change.percent.map(isMet(byMove:))
        }
    }

    func isMet(by price: Amount) -> Bool { condition == .above ? price >= level : price <= level }

    func isMet(byMove percent: Amount) -> Bool {
        (condition != .down && percent >= level) || (condition != .up && -percent >= level)
    }

    /// Where the price must go back to before the alert can fire again: 1% of the level away.
    package var rearmingLevel: Amount {
        let margin = (try? level.magnitude / Amount(whole: 100)) ?? .zero
        return level - (condition == .above ? margin : -margin)
    }

    /// Whether a price has gone so far past the level in one step that it is more likely in another unit.
    func isOvershot(by reading: Reading) -> Bool {
        guard let mark = condition.isMove ? reading.change.base : level else { return false }
        // A user's own series may leap by any factor, so only a mix-up of pence and pounds is doubted.
        if symbol.isOnlyFed { return reading.currency.isMixedUp(reading.price, mark) }
        return reading.price.isOutOfScale(with: mark)
    }
}

extension Alert: FiredAlert {
    package func terms(beside fields: Fields) -> String {
        sign == nil ? condition.rawValue + " " + text(of: level, beside: fields) : plainTerms(in: fields.style)
    }

    package func plainTerms(in style: TickerStyle) -> String {
        tellsAnAmount ? condition.rawValue + " " + style.amount(level.text) : terms
    }

    /// The alert as a line of the alerts file, with its level masked if `hide amounts` applies to it.
    package func text(in style: TickerStyle) -> String {
        isOnEverything ? terms : symbol.text + " " + plainTerms(in: style)
    }

    /// One of this alert's levels in the ticker's own unit, with every decimal that counts.
    package func text(of level: Amount, beside fields: Fields) -> String {
        let (style, reading) = (fields.style, fields.ticker.reading)
        guard !condition.isMove else { return style.numbers.text(level, decimals: level.exactDecimals) + "%" }
        let decimals = max(reading?.decimals ?? 0, level.exactDecimals)
        let text = style.numbers.text(level, decimals: decimals, currency: reading?.shownCurrency)
        return tellsAnAmount ? style.amount(text) : text
    }
}

extension [Alert] {
    /// The symbols that the alerts name.
    package var symbols: [Symbol] { filter { !$0.isOnEverything }.map(\.symbol).withoutRepeats }
}
