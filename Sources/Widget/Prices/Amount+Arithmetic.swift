extension Amount {
    /// A result of 10^15 or more in size, or a division by zero.
    package struct Overflow: Error, Equatable {}

    package static prefix func - (amount: Amount) -> Amount { Amount(units: -amount.units) }

    /// The storage has room for the difference of any two amounts, so a day's change cannot fail.
    package static func - (left: Amount, right: Amount) -> Amount { Amount(units: left.units - right.units) }

    package static func + (left: Amount, right: Amount) throws(Overflow) -> Amount {
        let sum = left.units + right.units
        guard abs(sum) < bound else { throw Overflow() }
        return Amount(units: sum)
    }

    package static func * (left: Amount, right: Amount) throws(Overflow) -> Amount {
        right == .one ? left : try left.scaled(by: right, over: .one)
    }

    package static func / (left: Amount, right: Amount) throws(Overflow) -> Amount {
        try left.scaled(by: .one, over: right)
    }

    /// This times a fraction. The product is kept whole, and the result is rounded once, half away from zero.
    package func scaled(by numerator: Amount, over denominator: Amount) throws(Overflow) -> Amount {
        let product = units.magnitude.multipliedFullWidth(by: numerator.units.magnitude)
        let divisor = denominator.units.magnitude
        // Otherwise the quotient would not fit, or there would be none.
        guard product.high < divisor else { throw Overflow() }
        let (quotient, remainder) = divisor.dividingFullWidth(product)
        let carry: UInt128 = remainder >= divisor - remainder ? 1 : 0
        guard quotient < Self.bound.magnitude - carry else { throw Overflow() }
        let sign = units.signum() * numerator.units.signum() * denominator.units.signum()
        return Amount(units: Int128(quotient + carry) * sign)
    }
}

extension [Amount?] {
    /// Nil if a part is unknown or the sum is too large: a partial total is a wrong one.
    package var total: Amount? {
        var sum = Amount.zero
        for part in self {
            guard let part, let next = try? sum + part else { return nil }
            sum = next
        }
        return sum
    }
}
