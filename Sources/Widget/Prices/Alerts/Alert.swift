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

    /// Its line in the file.
    package var text: String { symbol.text + " " + terms }

    /// Whether its level is a sum of the user's own.
    package var tellsAnAmount: Bool { symbol.isTotal && condition != .move }

    /// Nil if the reading cannot tell.
    package func isMet(by reading: Reading) -> Bool? {
        switch condition {
        case .above: reading.price >= level
        case .below: reading.price <= level
        case .move: reading.percent.map { $0.magnitude >= level }
        }
    }

    /// Where the price must go back to before it fires again: 1% of the level away.
    package var rearmingLevel: Amount {
        let margin = (try? level.magnitude / Amount(whole: 100)) ?? .zero
        return level - (condition == .above ? margin : -margin)
    }

    /// Whether a price has gone so far past it in one step that it is more likely in another unit.
    func isOvershot(by reading: Reading) -> Bool {
        guard let mark = condition == .move ? reading.base : level else { return false }
        // A series of the user's own may be anything.
        if symbol.isSeries, !symbol.isTotal { return reading.quote.currency.isMixedUp(reading.price, mark) }
        return reading.price.sizeRatio(to: mark).map { $0 >= 20 } ?? false
    }
}
