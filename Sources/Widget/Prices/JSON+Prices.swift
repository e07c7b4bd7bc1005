import Formats

extension JSON {
    package init(_ amount: Amount) { self = .number(amount.text) }

    package init(orNull amount: Amount?) { self = amount.map { JSON($0) } ?? .null }
    package init(orNull text: String?) { self = text.map(JSON.string) ?? .null }

    /// A time or a length of time, to the millisecond.
    package init(seconds: Double) {
        guard let milliseconds = Int64(exactly: (seconds * 1000).rounded(.down)),
            let amount = Amount(String(milliseconds) + "e-3")
        else {
            self = .null
            return
        }
        self.init(amount)
    }

    package var amount: Amount? { if case .number(let digits) = self { Amount(digits) } else { nil } }

    /// Always finite and under 10^15, so it converts to `Int` without trapping.
    package var double: Double? { amount?.double }

    package var integer: Int? { double.flatMap { Int(exactly: $0) } }

    /// A count of decimals that an amount can have.
    package var decimals: Int? { amount?.asDecimals }

    package var symbol: Symbol? { string.flatMap(Symbol.init) }
    package var currency: Currency? { string.flatMap(Currency.init) }

    /// A listing's name, tidied and cut to a sane length.
    package var name: String? { tidyText.map { $0.limited(to: Limits.textLength) } }

    /// Epoch seconds before the year 3000.
    package var time: Double? { amount?.asTime }
}

extension JSONSlice {
    package var amount: Amount? { Amount(bytes: bytes) }
    package var decimals: Int? { amount?.asDecimals }

    /// The same as `JSON.time`. A line of the cache has seven, so those that we write are read without an `Amount`.
    package var time: Double? {
        var (digits, scale) = (0, 0)
        for byte in bytes {
            if byte == UInt8(ascii: "."), scale == 0 {
                scale = 1
            } else if Unicode.Scalar(byte).isASCIIDigit, bytes.count <= 14 {
                (digits, scale) = (digits * 10 + Int(byte - 48), scale * 10)
            } else {
                return amount?.asTime
            }
        }
        guard digits > 0 else { return amount?.asTime }
        let (whole, fraction) = digits.quotientAndRemainder(dividingBy: max(scale, 1))
        return (Double(whole) + Double(fraction) / Double(max(scale, 1))).asTime
    }
}

extension Double {
    fileprivate var asTime: Double? { (0..<32_503_680_000).contains(self) ? self : nil }
}

extension Amount {
    fileprivate var asTime: Double? { double.asTime }

    fileprivate var asDecimals: Int? {
        Int(exactly: double).flatMap { (0...Self.maximumDecimals).contains($0) ? $0 : nil }
    }
}
