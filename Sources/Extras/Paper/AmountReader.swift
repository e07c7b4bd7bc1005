import Formats
import Money
import Prices

/// Reads the shares, prices and cash that are typed for the paper portfolio. A refusal names the argument.
package struct AmountReader: Sendable {
    private static let shareDecimals = 8

    /// Warnings for a user who may have meant another number than was read, as with `1.500` in a German locale.
    package private(set) var notes: [String] = []
    private let numbers: NumberStyle

    package init(numbers: NumberStyle) { self.numbers = numbers }

    package mutating func shares(_ text: String, named name: String, side: Trade.Side) throws(TradeRefusal) -> Amount {
        let number: TypedNumber
        do { number = try TypedNumber(text) } catch {
            guard case .tooLarge(let isNegative) = error else { throw refusal(of: text, named: name, error) }
            if isNegative { throw .notPositive(side) }
            throw side == .buy ? .notEnoughMoney : .notEnoughShares
        }
        guard number.value > .zero else { throw .notPositive(side) }
        guard number.value.exactDecimals <= Self.shareDecimals else {
            throw .invalidAmount(name, "\(text.quoted) has over \(Self.shareDecimals) decimals")
        }
        return noting(number, text, named: name)
    }

    package mutating func price(_ text: String, named name: String) throws(TradeRefusal) -> Amount {
        let number = try number(text, named: name)
        guard number.value > .zero else { throw .invalidAmount(name, "\(text.quoted) is not above zero") }
        return noting(number, text, named: name)
    }

    /// Refuses `100.000` where dots group digits: cash has no third decimal, so a hundred is hardly what was meant.
    package func cash(_ text: String, named name: String) throws(TradeRefusal) -> Amount {
        let number = try number(text, named: name)
        if numbers.decimalMark != ".", let other = number.valueIfGrouped {
            throw refusal(of: text, named: name, .ambiguous(asDecimals: number.value, asGroups: other))
        }
        guard number.value >= .zero, number.value.exactDecimals <= PaperAccount.currency.decimals else {
            throw .invalidAmount(name, "\(text.quoted) is not a sum of dollars and cents")
        }
        return number.value
    }

    private func number(_ text: String, named name: String) throws(TradeRefusal) -> TypedNumber {
        do { return try TypedNumber(text) } catch { throw refusal(of: text, named: name, error) }
    }

    private mutating func noting(_ number: TypedNumber, _ text: String, named name: String) -> Amount {
        if let doubt = numbers.doubt(about: text) { notes.append(name + " " + doubt) }
        return number.value
    }

    private func refusal(of text: String, named name: String, _ fault: TypedNumber.Fault) -> TradeRefusal {
        .invalidAmount(name, fault.cause(of: text))
    }
}
