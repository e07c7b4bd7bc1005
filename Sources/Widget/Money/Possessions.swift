import Formats
import Prices
import Store

/// What the user has, really and on paper, as far as it has been read. The two are never added together.
package struct Possessions: Sendable {
    /// Nil while the file has no row.
    package var holdings: Holdings?
    /// Nil until there is a ledger.
    package private(set) var paper: Assets?
    package private(set) var holdingsFault: Problem?
    package private(set) var ledgerFault: Problem?

    /// All of it.
    package init(in home: Home, at now: Double) {
        readHoldings(in: home)
        readLedger(in: home, at: now)
    }

    /// Only what a line of these symbols shows, so that any other costs it nothing.
    package init(toDraw symbols: [Symbol], withPositions: Bool, in home: Home, at now: Double) {
        let totals = symbols.filter(\.isTotal)
        if withPositions || totals.contains(.holdings) { readHoldings(in: home) }
        if (withPositions && !hasHoldings) || totals.contains(.portfolio) { readLedger(in: home, at: now) }
    }

    /// Even a broken file keeps the paper portfolio from being shown in its place.
    package var hasHoldings: Bool { holdings != nil || holdingsFault != nil }

    /// Beside real holdings, "to buy" would be misread.
    package var suggestsPaperTrades: Bool { ledgerFault == nil && !hasHoldings }

    package var faults: [Problem] { [holdingsFault, ledgerFault].compactMap { $0 } }

    private mutating func readHoldings(in home: Home) {
        do { holdings = try UserFile<HoldingsDocument>(home: home).load().holdings } catch { holdingsFault = error }
    }

    private mutating func readLedger(in home: Home, at now: Double) {
        do { paper = try LedgerFile(home: home).account(at: now)?.assets(at: now) } catch { ledgerFault = error }
    }
}
