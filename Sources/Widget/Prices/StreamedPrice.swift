/// A trade as a stream reports it. It means something only beside a polled quote, which has the unit and the hours.
package struct StreamedPrice: Equatable, Sendable {
    package var symbol: Symbol
    package let price: Amount
    package let time: Double
    /// `live`, `pre` or `post`; `closed` for any other hours.
    package let session: MarketState
    /// Nil for shares, whose ticks name no currency.
    package let currency: Currency?
    private let float: Float

    /// Nil for zero, infinity and NaN. The price is the shortest decimal that stands for `float`.
    package init?(_ symbol: Symbol, float: Float, time: Double, session: MarketState, currency: Currency? = nil) {
        guard let price = Amount(float.description), price != .zero else { return nil }
        self.symbol = symbol
        self.price = price
        self.time = time
        self.session = session
        self.currency = currency
        self.float = float
    }

    /// The price, or `held` if a float's seven digits cannot tell the two apart, so that rounding never shows as a
    /// move.
    func price(after held: Amount) -> Amount { Float(held.double) == float ? held : price }
}
