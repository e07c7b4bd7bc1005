import Prices

/// What one unit of a listing's currency is worth in dollars.
package struct ExchangeRate: Sendable {
    /// The price that it comes from; nil for dollars.
    package let reading: Reading?
    package let dollars: Amount
    private let currency: Currency

    /// From the first of the currency's rate symbols that is current, or else that has a price at all.
    package init?(of currency: Currency, reading lookUp: (Symbol) -> Reading?) {
        let readings = currency.rateSymbols.compactMap(lookUp)
        self.currency = currency
        reading = readings.first { $0.state != .stale } ?? readings.first
        let dollars = reading.flatMap { Self.dollars(for: currency, at: $0.price, of: $0.quote.symbol) }
        guard let dollars = currency == .dollar ? .one : dollars else { return nil }
        self.dollars = dollars
    }

    /// The rate when its symbol had another price.
    func dollars(at price: Amount) -> Amount? {
        reading.flatMap { Self.dollars(for: currency, at: price, of: $0.quote.symbol) }
    }

    private static func dollars(for currency: Currency, at price: Amount, of symbol: Symbol) -> Amount? {
        guard price > .zero else { return nil }
        let whole = symbol.key.hasSuffix("USD=X") ? Decimal(price) : 1 / Decimal(price)
        return (whole / Decimal(currency.minorUnit?.count ?? 1)).amount()
    }
}

extension Currency {
    /// The symbols that price this currency against the dollar, best first.
    ///
    /// Rates come with four decimals, which is one digit of `KRWUSD=X` but eight of `KRW=X`, the won to a dollar.
    package var rateSymbols: [Symbol] {
        let code = (minorUnit?.of ?? self).code
        let isNearADollar = ["EUR", "GBP", "CHF", "CAD", "AUD", "NZD"].contains(code)
        return self == .dollar ? [] : ((isNearADollar ? [] : [code + "=X"]) + [code + "USD=X"]).compactMap(Symbol.init)
    }
}
