import Formats

/// The one number type: an exact decimal with 18 places, under 10^15 in size.
package struct Amount: Comparable, Sendable {
    package static let maximumDecimals: Int = 18
    package static let zero: Amount = Amount(units: 0)
    package static let one: Amount = Amount(units: unit)
    static let unit: Int128 = 1_000_000_000_000_000_000
    static let bound: Int128 = 1_000_000_000_000_000_000_000_000_000_000_000

    /// The number times 10^18.
    let units: Int128

    init(units: Int128) { self.units = units }

    package init(whole: Int32) { units = Int128(whole) * Self.unit }

    /// Reads `-12.5` or `1e-7`. Nil for anything else, and for a number too large or too small to hold.
    package init?(_ text: String) {
        guard let amount = text.withBytes(Amount.init(bytes:)) else { return nil }
        self = amount
    }

    init?(bytes: UnsafeBufferPointer<UInt8>) {
        var digits: Int128 = 0
        var exponent = Self.maximumDecimals
        var hasDigit = false
        var hasPoint = false
        scan: for index in bytes.indices {
            switch Unicode.Scalar(bytes[index]) {
            case let digit where digit.isASCIIDigit:
                hasDigit = true
                if digits < Self.bound {
                    // Under the bound this cannot overflow, and checking 128 bits is slow.
                    digits = digits &* 10 &+ Int128(bytes[index] &- 48)
                    if hasPoint { exponent -= 1 }
                } else if !hasPoint {
                    exponent += 1
                }
            case "." where !hasPoint: hasPoint = true
            case "-" where index == 0, "+" where index == 0: break
            case "e", "E":
                guard let power = Int16(String(decoding: bytes[(index + 1)...], as: UTF8.self)) else { return nil }
                exponent += Int(power)
                break scan
            default: return nil
            }
        }
        guard hasDigit, let size = Self.shift(digits, by: exponent) else { return nil }
        units = bytes[0] == UInt8(ascii: "-") ? -size : size
    }

    /// The shortest decimal that stands for `value`.
    package init?(_ value: Double) { self.init(value.description) }

    /// `digits` times ten to the `exponent`. Nil if that is too large, or so small that it rounds to zero.
    private static func shift(_ digits: Int128, by exponent: Int) -> Int128? {
        guard digits != 0 else { return 0 }
        guard abs(exponent) <= 36 else { return nil }
        let whole = exponent < 0 ? divide(digits, by: power(-exponent)) : digits
        let (size, overflow) = whole.multipliedReportingOverflow(by: power(max(0, exponent)))
        return overflow || size == 0 || size >= bound ? nil : size
    }

    /// Ten to the `exponent`, which is from 0 to 36.
    private static func power(_ exponent: Int) -> Int128 {
        guard exponent <= maximumDecimals else { return unit &* power(exponent - maximumDecimals) }
        var power: Int64 = 1
        for _ in 0..<exponent % 4 { power &*= 10 }
        for _ in 0..<exponent / 4 { power &*= 10_000 }
        return Int128(power)
    }

    /// Rounds half away from zero. The divisor is positive.
    private static func divide(_ dividend: Int128, by divisor: Int128) -> Int128 {
        (abs(dividend) + divisor / 2) / divisor * dividend.signum()
    }

    package static func < (left: Amount, right: Amount) -> Bool { left.units < right.units }

    package var magnitude: Amount { Amount(units: abs(units)) }
    package var direction: Direction {
        if units == 0 { return .flat }
        return units > 0 ? .up : .down
    }
    package var double: Double {
        let whole = units / Self.unit
        return Double(Int64(whole)) + Double(Int64(units &- whole &* Self.unit)) / 1e18
    }

    package func midpoint(to other: Amount) -> Amount { Amount(units: (units + other.units) / 2) }

    package func rounded(to decimals: Int) -> Amount {
        let step = Self.power(Self.maximumDecimals - decimals)
        return Amount(units: Self.divide(units, by: step) * step)
    }

    /// The change from `base` in percent, rounded once to `decimals`, which is at most two. A rise is positive even
    /// when the base is negative.
    package func percent(from base: Amount, decimals: Int) -> Amount? {
        guard base.units != 0 else { return nil }
        let scale = Self.power(decimals)
        let scaled = Self.divide((units - base.units) * 100 * scale, by: abs(base.units))
        return abs(scaled) < Self.bound / Self.unit ? Amount(units: scaled * Self.unit / scale) : nil
    }

    package func percent(from base: Amount) -> Amount? { percent(from: base, decimals: 2) }

    /// The digits of the rounded magnitude, most significant first, with at least one before the decimal mark.
    package func digits(decimals: Int) -> [UInt8] {
        var rest = Self.divide(abs(units), by: Self.power(Self.maximumDecimals - decimals))
        var digits: [UInt8] = []
        digits.reserveCapacity(16)
        while rest > 0 || digits.count <= decimals {
            digits.append(UInt8(rest % 10))
            rest /= 10
        }
        digits.reverse()
        return digits
    }

    /// The decimals needed to show `count` significant digits of a number under 1. Zero for any other number.
    package func decimals(forSignificantDigits count: Int) -> Int {
        guard units != 0, abs(units) < Self.unit else { return 0 }
        var decimals = Self.maximumDecimals
        var rest = abs(units)
        let enough = Self.power(count)
        while rest >= enough {
            rest /= 10
            decimals -= 1
        }
        return decimals
    }

    /// Decimals up to the last that is not zero.
    package var exactDecimals: Int {
        var rest = Int64(units % Self.unit)
        var decimals = Self.maximumDecimals
        while decimals > 0, rest % 10 == 0 {
            rest /= 10
            decimals -= 1
        }
        return decimals
    }

    /// The number as it is stored: no exponent, no grouping, no needless zeros.
    package var text: String {
        let decimals = exactDecimals
        var bytes = digits(decimals: decimals).map { $0 + 48 }
        if decimals > 0 { bytes.insert(UInt8(ascii: "."), at: bytes.count - decimals) }
        return (units < 0 ? "-" : "") + String(decoding: bytes, as: UTF8.self)
    }
}

package enum Direction: Sendable {
    case up, down, flat
}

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
