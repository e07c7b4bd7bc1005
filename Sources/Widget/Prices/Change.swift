/// How far a price is from an earlier one.
package struct Change: Sendable {
    /// The earlier price. Nil if it is not known.
    package let base: Amount?
    /// To two decimals.
    package let percent: Amount?
    private let price: Amount
    private let givenPercent: Amount?

    /// `givenPercent` is a provider's own figure, which is preferred to ours.
    init(from base: Amount?, to price: Amount, givenPercent: Amount? = nil) {
        self.base = base
        self.price = price
        self.givenPercent = givenPercent
        percent = if let givenPercent { givenPercent.rounded(to: 2) } else { base.flatMap(price.percent(from:)) }
    }

    /// The same change in another currency. The percentage stays as it is.
    func converted(by convert: (Amount) -> Amount?) -> Change {
        Change(from: base.flatMap(convert), to: convert(price) ?? price, givenPercent: givenPercent)
    }

    /// To one decimal. Rounding `percent` again would make 3.3 of 3.249.
    package var roughPercent: Amount? {
        givenPercent?.rounded(to: 1) ?? base.flatMap { price.percent(from: $0, decimals: 1) }
    }

    package var amount: Amount? { base.map { price - $0 } }

    /// Flat when the percentage rounds to zero.
    package var direction: Direction { percent?.direction ?? amount?.direction ?? .flat }
}
