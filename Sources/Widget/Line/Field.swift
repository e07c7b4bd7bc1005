import Prices

/// What a template can name in braces. Each rule below lists every field, so that the compiler asks about a new one.
package enum Field: String, CaseIterable, Sendable {
    case label, symbol, name, price, number, short, arrow, percent, move, change, state, spark
    case shares, value, gain, gainPercent
    case week, month, year, ytd

    enum Role {
        /// Says which ticker this is.
        case title
        case price
        /// Tells of the market: the day, or the state.
        case market
        /// Tells of what the user holds, and so needs the holdings to be read.
        case position
    }

    /// How much a ticker has given up in order to fit, in the order that it gives things up.
    enum Reduction: Int, CaseIterable {
        case none, otherFields, currency, percent
    }

    var role: Role {
        switch self {
        case .label, .symbol, .name: .title
        case .price, .number, .short: .price
        case .arrow, .percent, .move, .change, .state, .spark, .week, .month, .year, .ytd: .market
        case .shares, .value, .gain, .gainPercent: .position
        }
    }

    var period: Period? { Period(rawValue: rawValue) }

    /// Whether it tells how much the user has, which `hide amounts` masks. A total's price is such a sum.
    func tellsAnAmount(ofTotal isTotal: Bool) -> Bool {
        switch self {
        case .shares, .value, .gain: true
        case .price, .number, .short, .change: isTotal
        case .label, .symbol, .name, .arrow, .percent, .move, .state, .spark, .gainPercent, .week, .month, .year, .ytd:
            false
        }
    }

    /// The field to draw in its place, if any. `title` is the one that names the ticker, which always stays.
    func reduced(by reduction: Reduction, title: Field?) -> Field? {
        func kept(until limit: Reduction) -> Field? { reduction.rawValue < limit.rawValue ? self : nil }
        return switch self {
        case .number, .short, .arrow, .state: self
        case .price: kept(until: .currency) ?? .number
        case .percent: kept(until: .percent)
        case .move: kept(until: .percent) ?? .arrow
        case .label, .symbol, .name: self == title ? self : kept(until: .otherFields)
        case .change, .spark, .shares, .value, .gain, .gainPercent, .week, .month, .year, .ytd:
            kept(until: .otherFields)
        }
    }
}
