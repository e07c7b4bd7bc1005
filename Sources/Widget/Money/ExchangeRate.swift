import Prices

/// What one unit of a currency is worth in another, by way of the dollar.
///
/// It never changes, and is a class so that all the rows in one currency share it.
package final class ExchangeRate: Sendable {
    package let value: Amount
    /// The readings that the rate is worked out from.
    let readings: [Reading]
    private let source: Leg
    private let target: Leg

    /// One currency against the dollar.
    private struct Leg {
        /// Nil for the dollar, and between units of one currency, where no price is needed.
        let reading: Reading?
        /// 100 for pence.
        let unitsToTheWhole: Amount

        /// Uses the first of `symbols` whose price is not stale, or else the first that has a price at all.
        init?(_ currency: Currency, symbols: [Symbol], lookUp: (Symbol) -> Reading?) {
            let readings = symbols.compactMap(lookUp)
            guard symbols.isEmpty || !readings.isEmpty else { return nil }
            reading = readings.first { $0.state != .stale } ?? readings.first
            unitsToTheWhole = Amount(whole: currency.minorUnit?.count ?? 1)
        }

        /// The leg as "`dollars` buy `units`". It stays a fraction, so that the rate is rounded once.
        func fraction(price: (Reading) -> Amount?) -> (dollars: Amount, units: Amount)? {
            guard let reading else { return (.one, unitsToTheWhole) }
            guard let price = price(reading), price > .zero else { return nil }
            if reading.symbol.key.hasSuffix("USD=X") { return (price, unitsToTheWhole) }
            return (try? price * unitsToTheWhole).map { (.one, $0) }
        }
    }

    /// Nil if a currency is unknown, or a price that the rate needs is missing.
    package init?(from currency: Currency, to other: Currency, reading lookUp: (Symbol) -> Reading?) {
        guard currency != .unknown, other != .unknown else { return nil }
        let isSameMoney = currency.major == other.major
        guard let source = Leg(currency, symbols: isSameMoney ? [] : currency.dollarSymbols, lookUp: lookUp),
            let target = Leg(other, symbols: isSameMoney ? [] : other.dollarSymbols, lookUp: lookUp),
            let value = currency == other ? .one : Self.value(from: source, to: target, price: \.price)
        else { return nil }
        self.source = source
        self.target = target
        self.value = value
        readings = [source.reading, target.reading].compactMap { $0 }
    }

    package var isStale: Bool { source.reading?.state == .stale || target.reading?.state == .stale }

    /// What the rate would be if each of its readings had the price that `price` gives. Nil if it gives none.
    func value(at price: (Reading) -> Amount?) -> Amount? {
        readings.isEmpty ? value : Self.value(from: source, to: target, price: price)
    }

    /// The reading in `currency`, which this rate must lead to from the reading's own.
    package func convert(_ reading: Reading, to currency: Currency) -> Reading? {
        let latest = ([reading] + readings).compactMap(\.lastMove).max { $0.time < $1.time }
        let move = latest.flatMap { move in
            value { $0.price(before: move.time) }.flatMap { try? reading.price(before: move.time) * $0 }.map {
                Quote.LastMove(from: $0, time: move.time, pace: move.pace)
            }
        }
        return Reading(reading, in: currency, rate: value, lastMove: move)
    }

    private static func value(from source: Leg, to target: Leg, price: (Reading) -> Amount?) -> Amount? {
        guard let from = source.fraction(price: price), let to = target.fraction(price: price) else { return nil }
        return try? from.dollars.scaled(by: to.units, over: from.units * to.dollars)
    }
}

/// The rates into one currency, each worked out once.
struct ExchangeRates {
    let currency: Currency
    let decimals: Int
    private var known: [(from: Currency, rate: ExchangeRate?)] = []

    init(to currency: Currency) {
        self.currency = currency
        decimals = currency.decimals
    }

    var readings: [Reading] { known.flatMap { $0.rate?.readings ?? [] } }

    mutating func rate(from other: Currency, reading lookUp: (Symbol) -> Reading?) -> ExchangeRate? {
        for entry in known where entry.from == other { return entry.rate }
        let rate = ExchangeRate(from: other, to: currency, reading: lookUp)
        known.append((other, rate))
        return rate
    }
}

extension Currency {
    /// The symbols whose prices turn this currency into `other`.
    package func rateSymbols(to other: Currency) -> [Symbol] {
        major == other.major || self == .unknown || other == .unknown ? [] : dollarSymbols + other.dollarSymbols
    }

    /// The symbols that price this currency against the dollar, best first.
    ///
    /// Rates come with four decimals. That leaves `KRWUSD=X` one significant digit, but its inverse `KRW=X` eight.
    fileprivate var dollarSymbols: [Symbol] {
        guard major != .dollar else { return [] }
        let isNearADollar = ["EUR", "GBP", "CHF", "CAD", "AUD", "NZD"].contains(major.code)
        let endings = isNearADollar ? ["USD=X"] : ["=X", "USD=X"]
        return endings.compactMap { Symbol(major.code + $0) }
    }
}
