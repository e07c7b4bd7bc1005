// Every rule for "pence or pounds?". Services, brokers and users all mix up a minor unit with its currency, which
// puts a figure out by a hundred times. The less a source says of its unit, the smaller the jump that we doubt.

extension Amount {
    /// The larger magnitude divided by the smaller. Nil if either is zero.
    func sizeRatio(to other: Amount) -> Double? {
        guard self != .zero, other != .zero else { return nil }
        return max(magnitude, other.magnitude).double / min(magnitude, other.magnitude).double
    }

    /// Whether a price that names no unit is near enough to `other` to be taken as in the same unit.
    package func isInSameUnit(as other: Amount) -> Bool { sizeRatio(to: other).map { $0 < 2 } ?? false }

    /// Whether a cost is near enough to this price or value to be a likely one for it.
    package func isOnScale(of cost: Amount) -> Bool { sizeRatio(to: cost).map { $0 < 3 } ?? false }

    /// Whether a level that a person typed is so far from this price that one of them is more likely in another unit.
    package func isOutOfScale(with level: Amount) -> Bool { sizeRatio(to: level).map { $0 >= 20 } ?? false }
}

extension Currency {
    /// Whether two prices in this minor unit differ by about its factor, as if one were in pounds and not pence. Always
    /// false for a whole currency.
    package func isMixedUp(_ one: Amount, _ other: Amount) -> Bool {
        guard let count = minorUnit.map({ Double($0.count) }), let ratio = one.sizeRatio(to: other) else {
            return false
        }
        return (count / 2...count * 2).contains(ratio)
    }

    /// For a minor unit: whether a market value that came with no unit is about shares times price, in the whole
    /// currency.
    package func bearsOut(marketValue: Amount, shares: Double, price: Double) -> Bool {
        (0.2...5).contains(shares * price / Double(minorUnit?.count ?? 1) / marketValue.double)
    }

    /// The minor unit in which this currency's shares are mostly quoted, if there is one.
    var usualMinorUnit: Currency? {
        switch code {
        case "GBP": Currency("GBp")
        case "ZAR": Currency("ZAc")
        case "ILS": Currency("ILA")
        case "KWD": Currency("KWF")
        default: nil
        }
    }
}

extension Symbol {
    /// Whether it is listed in London, Johannesburg, Tel Aviv or Kuwait, where only a price tells the unit.
    package var mayBeInMinorUnit: Bool { [".L", ".JO", ".TA", ".KW"].contains(where: key.hasSuffix) }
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

    /// Whether the price looks like `old`'s with pounds and pence mixed up. It is only for a quote that has no currency
    /// or no previous close, and so escapes `unitFault`.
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

    /// Takes `old`'s currency if the source named none this time, unless the price has leapt and so may be in another
    /// unit.
    package mutating func inheritCurrency(from old: Quote) {
        if currency == .unknown, price.isInSameUnit(as: old.price) { currency = old.currency }
    }

    /// For a listing in pence or pounds: the unit that a share's cost seems to be in. Nil if the unit that it is read in
    /// looks right.
    ///
    /// `named` is the unit that was written after the cost. Without one, the cost is read in the listing's unit.
    package func likelierUnit(ofCost cost: Amount, named: Currency?) -> Currency? {
        guard cost > .zero else { return nil }
        guard let unit = currency.minorUnit else {
            // The listing may have gone from pence to pounds since a bare cost was written.
            return named == nil && cost.double / price.double >= 25 ? currency.usualMinorUnit : nil
        }
        if named == nil, price.double / cost.double >= Double(unit.count) / 4 { return unit.of }
        // A true cost in pounds is about a hundredth of the price in pence, so a quarter of it is far too much.
        return named == unit.of && cost.double / price.double >= 1 / 4 ? currency : nil
    }
}

extension Reading {
    /// For a listing in pence: whether `level` is so far under the price that pounds may be meant.
    package func mayMeanWholeUnits(by level: Amount) -> Bool {
        currency.minorUnit != nil && level.double < price.double / 10
    }
}
