extension Currency {
    /// Whether one of two prices in this minor unit looks as if it were in the whole one: pounds for pence.
    package func isMixedUp(_ one: Amount, _ other: Amount) -> Bool {
        guard let count = minorUnit.map({ Double($0.count) }), let ratio = one.sizeRatio(to: other) else {
            return false
        }
        return (count / 2...count * 2).contains(ratio)
    }
}

extension Currency {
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

extension Amount {
    /// How many times the larger of the two holds the smaller; nil if either is zero.
    package func sizeRatio(to other: Amount) -> Double? {
        guard self != .zero, other != .zero else { return nil }
        return max(magnitude, other.magnitude).double / min(magnitude, other.magnitude).double
    }
}

extension Quote {
    /// The previous close, unless it is too far from the price to be anything but a service's placeholder.
    package var plausibleClose: Amount? {
        guard let previousClose, let ratio = price.sizeRatio(to: previousClose) else { return previousClose }
        // On the day that a listing goes from pence to pounds, its close may still be in pence.
        if let minor = currency.usualMinorUnit, effectiveKind.isMoney, effectiveKind != .crypto,
            minor.isMixedUp(price, previousClose)
        {
            return nil
        }
        let isRise = price.magnitude > previousClose.magnitude
        // A coin can lose nearly everything in a day, so a fall is believed for longer.
        return ratio < (isRise ? 1_000 : 1_000_000) ? previousClose : nil
    }

    /// The provider's own figure for the day, under the same limits.
    var plausiblePercent: Amount? {
        guard let changePercent, plausibleClose == previousClose else { return nil }
        return changePercent < Amount(whole: 99_900) ? changePercent : nil
    }

    /// The change over regular hours, whatever has traded since.
    package var regularPercent: Amount? {
        plausiblePercent?.rounded(to: 2) ?? plausibleClose.flatMap(price.percent(from:))
    }

    /// Whether it looks like `old` in the whole unit, for a quote that lacks the close or the currency to show that itself.
    package func mixesUnits(with old: Quote) -> Bool {
        guard currency == .unknown || (currency == old.currency && previousClose == nil),
            checked - old.checked < Seconds.week
        else { return false }
        return old.currency.isMixedUp(price, old.price)
    }

    /// Why its price cannot be believed, as words to follow "the price".
    package var unitFault: String? {
        guard effectiveKind.isMoney, let previousClose, let unit = currency.minorUnit,
            currency.isMixedUp(price, previousClose)
        else { return nil }
        return "is about \(unit.count) times off its previous close, as if in \(unit.of.code) and not \(currency.code)"
    }
}
