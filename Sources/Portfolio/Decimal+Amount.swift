import Formats
import Prices

#if canImport(FoundationEssentials)
@_exported import FoundationEssentials
#else
@_exported import Foundation
#endif

extension Decimal {
    package init(_ amount: Amount) { self = Decimal(string: amount.text) ?? 0 }

    /// Rounded half away from zero; nil if it is too large to show or store.
    package func amount(decimals: Int = Amount.maximumDecimals) -> Amount? {
        Amount(description)?.rounded(to: decimals) ?? (magnitude < 1 ? .zero : nil)
    }

    /// To the cent.
    package var cents: Amount? { amount(decimals: 2) }
}

extension JSON {
    init(_ decimal: Decimal) { self = decimal.amount().map(JSON.init) ?? .null }

    var decimal: Decimal? { amount.map(Decimal.init) }
}
