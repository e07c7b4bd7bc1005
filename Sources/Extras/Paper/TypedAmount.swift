import Formats
import Money
import Prices

/// Shares, a price or cash as they are typed for the paper portfolio. A refusal names the argument.
package struct TypedAmount: Sendable {
    private static let shareDecimals = 8

    private let text: String
    private let name: String

    package init(_ text: String, named name: String) {
        self.text = text
        self.name = name
    }

    package func shares(to side: Trade.Side) throws(TradeRefusal) -> Amount {
        let shares: Amount
        do { shares = try TypedNumber(text).value } catch {
            guard case .tooLarge(let isNegative) = error else { throw .invalidAmount(name, error.cause(of: text)) }
            if isNegative { throw .notPositive(side) }
            throw side == .buy ? .notEnoughMoney : .notEnoughShares
        }
        guard shares > .zero else { throw .notPositive(side) }
        guard shares.exactDecimals <= Self.shareDecimals else {
            throw .invalidAmount(name, "\(text.quoted) has over \(Self.shareDecimals) decimals")
        }
        return shares
    }

    package func price() throws(TradeRefusal) -> Amount {
        let price = try number().value
        guard price > .zero else { throw .invalidAmount(name, "\(text.quoted) is not above zero") }
        return price
    }

    /// Refuses `100.000` where dots group digits: cash has no third decimal, so a hundred is hardly what was meant.
    package func cash(in style: NumberStyle) throws(TradeRefusal) -> Amount {
        let number = try number()
        if let refusal = style.refusal(of: text) { throw .invalidAmount(name, refusal) }
        guard number.value >= .zero, number.value.exactDecimals <= PaperAccount.currency.decimals else {
            throw .invalidAmount(name, "\(text.quoted) is not a sum of dollars and cents")
        }
        return number.value
    }

    private func number() throws(TradeRefusal) -> TypedNumber {
        do { return try TypedNumber(text) } catch { throw .invalidAmount(name, error.cause(of: text)) }
    }
}
