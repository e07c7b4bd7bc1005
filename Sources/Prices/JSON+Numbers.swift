import Formats

extension JSON {
    package init(_ amount: Amount) { self = .number(amount.text) }

    package init(orNull amount: Amount?) { self = amount.map { JSON($0) } ?? .null }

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
    package var decimals: Int? { integer.flatMap { $0 >= 0 && $0 <= Amount.maximumDecimals ? $0 : nil } }

    /// A listing's name, tidied and cut to a sane length.
    package var name: String? { line.map { $0.limited(to: Limits.textLength) } }

    /// Epoch seconds before the year 3000.
    package var time: Double? { double.flatMap { (0..<32_503_680_000).contains($0) ? $0 : nil } }
}
