import Formats

/// The real holdings and the paper portfolio, as far as their files have been read. The two are never added together.
package struct Portfolios: Sendable {
    /// Nil while the holdings file has no row.
    package var holdings: Portfolio?
    /// Nil until there is a ledger.
    package var paper: Portfolio?
    package var holdingsFault: Problem?
    package var ledgerFault: Problem?

    package init() {}

    /// True for a broken holdings file too, so that the paper portfolio is never shown in its place.
    package var hasHoldings: Bool { holdings != nil || holdingsFault != nil }

    /// Whether to show hints such as "to buy", which beside real holdings could be taken for real trades.
    package var suggestsPaperTrades: Bool { ledgerFault == nil && !hasHoldings }

    package var faults: [Problem] { [holdingsFault, ledgerFault].compactMap { $0 } }
}
