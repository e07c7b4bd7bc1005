import Prices

/// What one unit of a currency is worth in another, by way of the dollar.
package struct ExchangeRate: Sendable {
    package let value: Amount
    private let source: Leg
    private let target: Leg

    /// One currency against the dollar.
    private struct Leg {
        /// Nil where no price is needed.
        let reading: Reading?
        /// 100 for pence.
        let unitsToTheWhole: Amount

        /// From the first of `symbols` that is current, or else that has a price at all.
        init?(_ currency: Currency, symbols: [Symbol], lookUp: (Symbol) -> Reading?) {
            let readings = symbols.compactMap(lookUp)
            guard symbols.isEmpty || !readings.isEmpty else { return nil }
            reading = readings.first { $0.state != .stale } ?? readings.first
            unitsToTheWhole = Amount(whole: currency.minorUnit?.count ?? 1)
        }

        /// So many dollars buy so many units. It stays a fraction, so that the rate is rounded once.
        func fraction(price: (Reading) -> Amount) -> (dollars: Amount, units: Amount)? {
            guard let reading else { return (.one, unitsToTheWhole) }
            let price = price(reading)
            guard price > .zero else { return nil }
            if reading.quote.symbol.key.hasSuffix("USD=X") { return (price, unitsToTheWhole) }
            return (try? price * unitsToTheWhole).map { (.one, $0) }
        }
    }

    /// Nil if a price that it takes is missing.
    package init?(from currency: Currency, to other: Currency, reading lookUp: (Symbol) -> Reading?) {
        guard currency != .unknown else { return nil }
        let isSameMoney = currency.major == other.major
        guard let source = Leg(currency, symbols: isSameMoney ? [] : currency.dollarSymbols, lookUp: lookUp),
            let target = Leg(other, symbols: isSameMoney ? [] : other.dollarSymbols, lookUp: lookUp),
            let value = currency == other ? .one : Self.value(from: source, to: target, price: \.price)
        else { return nil }
        self.source = source
        self.target = target
        self.value = value
    }

    /// The prices that it comes from.
    package var readings: [Reading] { [source.reading, target.reading].compactMap { $0 } }

    package var isStale: Bool { source.reading?.state == .stale || target.reading?.state == .stale }

    /// The rate at other prices of its symbols.
    func value(at price: (Reading) -> Amount) -> Amount? { Self.value(from: source, to: target, price: price) }

    private static func value(from source: Leg, to target: Leg, price: (Reading) -> Amount) -> Amount? {
        guard let from = source.fraction(price: price), let to = target.fraction(price: price) else { return nil }
        return try? from.dollars.scaled(by: to.units, over: from.units * to.dollars)
    }
}

extension Currency {
    /// The symbols whose prices turn this currency into `other`.
    package func rateSymbols(to other: Currency) -> [Symbol] {
        major == other.major || self == .unknown ? [] : dollarSymbols + other.dollarSymbols
    }

    /// The symbols that price this currency against the dollar, best first.
    ///
    /// Rates come with four decimals, which is one digit of `KRWUSD=X` but eight of `KRW=X`, the won to a dollar.
    fileprivate var dollarSymbols: [Symbol] {
        guard major != .dollar else { return [] }
        let isNearADollar = ["EUR", "GBP", "CHF", "CAD", "AUD", "NZD"].contains(major.code)
        let endings = isNearADollar ? ["USD=X"] : ["=X", "USD=X"]
        return endings.compactMap { Symbol(major.code + $0) }
    }
}
