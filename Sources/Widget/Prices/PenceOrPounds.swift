// Every rule for "pence or pounds?". Services, brokers and users all mix up a minor unit with its currency, which
// puts a figure out by a hundred times. The less is known of the unit, the smaller the leap that is doubted.

extension Amount {
    /// How many times the larger of the two holds the smaller; nil if either is zero.
    func sizeRatio(to other: Amount) -> Double? {
        guard self != .zero, other != .zero else { return nil }
        return max(magnitude, other.magnitude).double / min(magnitude, other.magnitude).double
    }

    /// Whether a price that names no unit is near enough to `other` to be taken as in the same one.
    package func isInSameUnit(as other: Amount) -> Bool { sizeRatio(to: other).map { $0 < 2 } ?? false }

    /// Whether a level that a person typed is so far from this price that one of them is more likely in another unit.
    package func isOutOfScale(with level: Amount) -> Bool { sizeRatio(to: level).map { $0 >= 20 } ?? false }
}

extension Currency {
    /// Whether one of two prices in this minor unit looks as if it were in the whole one: pounds for pence.
    package func isMixedUp(_ one: Amount, _ other: Amount) -> Bool {
        guard let count = minorUnit.map({ Double($0.count) }), let ratio = one.sizeRatio(to: other) else {
            return false
        }
        return (count / 2...count * 2).contains(ratio)
    }

    /// For a minor unit: whether a company's worth, given with no unit, is about its shares' in the whole currency.
    package func bearsOut(marketValue: Amount, shares: Double, price: Double) -> Bool {
        (0.2...5).contains(shares * price / Double(minorUnit?.count ?? 1) / marketValue.double)
    }

    /// The unit in which its shares are mostly quoted, if that is not itself.
    fileprivate var usualMinorUnit: Currency? {
        switch code {
        case "GBP": Currency("GBp")
        case "ZAR": Currency("ZAc")
        case "ILS": Currency("ILA")
        case "KWD": Currency("KWF")
        default: nil
        }
    }
}

extension Quote {
    /// On the day that a listing goes from pence to pounds, its close may still be in pence.
    var hasCloseInMinorUnit: Bool {
        guard let previousClose, effectiveKind.isMoney, effectiveKind != .crypto else { return false }
        return currency.usualMinorUnit?.isMixedUp(price, previousClose) == true
    }

    /// Why its price cannot be believed, as words to follow "the price".
    package var unitFault: String? {
        guard effectiveKind.isMoney, let previousClose, let unit = currency.minorUnit,
            currency.isMixedUp(price, previousClose)
        else { return nil }
        return "is about \(unit.count) times off its previous close, as if in \(unit.of.code) and not \(currency.code)"
    }

    /// Whether it looks like `old` in the whole unit, for a quote that lacks the close or the currency to show that itself.
    package func mixesUnits(with old: Quote) -> Bool {
        let lacksOwnEvidence = currency == .unknown || (currency == old.currency && previousClose == nil)
        return lacksOwnEvidence && checked - old.checked < Seconds.week && old.currency.isMixedUp(price, old.price)
    }

    /// For a quote from another provider than `old`: whether it names another unit, or is about 100 or 1,000 times off.
    package func hasOtherUnit(than old: Quote) -> Bool {
        if currency != old.currency, old.currency != .unknown, old.effectiveKind.isMoney { return true }
        guard let ratio = price.sizeRatio(to: old.price) else { return false }
        return (50...200).contains(ratio) || (500...2_000).contains(ratio)
    }

    /// For a source that named no currency this time. A price that has leapt may be in another unit, and stays without.
    package mutating func inheritCurrency(from old: Quote) {
        if currency == .unknown, price.isInSameUnit(as: old.price) { currency = old.currency }
    }

    /// For a listing in pence: the unit that the cost of a share seems to be in, if that is not the one it is read in.
    ///
    /// `named` is the cost's own unit. Without one it is read in the listing's.
    package func likelierUnit(ofCost cost: Amount, named: Currency?) -> Currency? {
        guard let unit = currency.minorUnit, cost > .zero else { return nil }
        if named == nil, price.double / cost.double >= Double(unit.count) / 4 { return unit.of }
        return named == unit.of && cost.double / price.double >= 1 / 4 ? currency : nil
    }
}

extension Reading {
    /// For a listing in pence: an alert's level in pence, if it is so far under the price that it was meant in pounds.
    package func likelierLevel(than level: Amount) -> Amount? {
        guard quote.currency.minorUnit != nil, level.double < price.double / 10 else { return nil }
        return quote.currency.major.convert(level, to: quote.currency)
    }
}
