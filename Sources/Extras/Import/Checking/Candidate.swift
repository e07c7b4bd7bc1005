import Money
import Prices

/// A listing that a row may mean, and how it compares with the row's figures.
struct Candidate {
    /// How the listing was found.
    enum Source {
        /// From the row's symbol, at an exchange that the file suggests.
        case spelling
        case isin
        /// It only has the row's letters.
        case namesake
        case name
    }

    let quote: Quote
    let source: Source
    /// Whether it is a listing of the row's ISIN, however it was found.
    let hasItsISIN: Bool
    let byValue: Comparison?
    let byPrice: Comparison?

    var symbol: Symbol { quote.symbol }
    var agreement: Comparison? { [byPrice, byValue].compactMap(\.self).first(where: \.agrees) }
    var isConfirmed: Bool { agreement != nil }
    /// Whether the row's figure agrees without being converted.
    var isInOwnCurrency: Bool { agreement?.unit.major == quote.currency.major }
}

/// A listing's price beside what a row says that one share is worth.
struct Comparison {
    /// Near enough to tell a figure in euros from one in dollars.
    static let closeSpread = 1.05

    /// The currency that the row's figure is read in. The listing's price is converted to it.
    let unit: Currency
    let listed: Amount
    let written: Amount

    /// The listing's price as a multiple of the row's.
    var ratio: Double { listed.double / written.double }
    /// The larger as a multiple of the smaller.
    var spread: Double { max(ratio, 1 / ratio) }
    /// The market may have moved by a quarter since the file was written.
    var agrees: Bool { abs(ratio - 1) <= 0.25 }
    /// A bond is priced for each 100 of what is held.
    var isAsOfABond: Bool { abs(ratio / 100 - 1) <= 0.25 }
    var isClose: Bool { spread < Self.closeSpread }
}

extension ImportedFile.Cost {
    /// The cost with its currency, and a remark if that had to be worked out. The sum is nil if it cannot be known.
    /// `fallback` is the user's `--currency`.
    ///
    /// A cost that names no currency is in the unit in which the figure like it, the price or the value, agrees with
    /// the listing. Another currency than the expected one must agree closely, since the euro and the dollar are near.
    func sum(of shares: Amount, listing: Candidate?, orIn fallback: Currency?) -> (sum: Sum?, remark: String?) {
        let amount = total.magnitude
        // With no price, a value in the listing's own unit shows that nothing in the row is converted.
        let unconverted = listing.flatMap { $0.byValue?.unit == $0.quote.currency ? $0.byValue : nil }
        let alike = (isPerShare ? listing?.byPrice ?? unconverted : listing?.byValue).flatMap { $0.agrees ? $0 : nil }
        switch unit {
        case .named(let named): return (Sum(amount, named), nil)
        case .presumed(nil) where fallback != nil && !isPerShare, .unnamed where fallback != nil:
            return (Sum(amount, fallback), nil)
        case .presumed(let stated):
            let expected = stated ?? listing?.quote.currency
            // Brokers that give prices in pence mostly give totals in pounds.
            if alike == nil, !isPerShare, let quote = listing?.quote, expected == quote.currency,
                let each = try? amount / shares.magnitude, let whole = quote.likelierUnit(ofCost: each, named: nil)
            {
                return (
                    Sum(amount, whole),
                    "costs far too small for \(quote.currency.code) are taken to be in \(whole.code)"
                )
            }
            guard let alike, alike.unit != expected else { return (Sum(amount, stated), nil) }
            if alike.unit.major == expected?.major { return (Sum(amount, alike.unit), nil) }
        case .unnamed: break
        }
        guard let alike, alike.isClose else {
            return (nil, "costs are left out where the file does not name their currency; --currency CODE does")
        }
        let remark = "costs that name no currency are taken to be in \(alike.unit.code), like the figures beside them"
        return (Sum(amount, alike.unit), remark)
    }
}
