import Formats
import Posix
import Prices
import Store

/// The real holdings and the paper portfolio, as far as their files have been read. The two are never added together.
package struct Portfolios: Sendable {
    /// Nil while the holdings file has no row.
    package var holdings: Portfolio?
    /// Nil until there is a ledger.
    package private(set) var paper: Portfolio?
    package private(set) var holdingsFault: Problem?
    package private(set) var ledgerFault: Problem?

    /// Reads both files.
    package init(in home: Home, on clock: Clock) {
        readHoldings(in: home, on: clock)
        readLedger(in: home, at: clock.now())
    }

    /// Reads only the files that a line of these symbols shows, so that a line without totals pays for neither.
    package init(toDraw symbols: [Symbol], withPositions: Bool, in home: Home, on clock: Clock) {
        let totals = symbols.filter(\.isTotal)
        if withPositions || totals.contains(.holdings) { readHoldings(in: home, on: clock) }
        if (withPositions && !hasHoldings) || totals.contains(.portfolio) { readLedger(in: home, at: clock.now()) }
    }

    /// What the portfolios are read from besides the user's holdings file: the files that only tickline writes.
    package static func stateFiles(in home: Home) -> [StoredFile] {
        [UserFile<HoldingsDocument>(home: home).editNote, SplitBook.file(in: home), LedgerFile(home: home).file]
    }

    /// True for a broken holdings file too, so that the paper portfolio is never shown in its place.
    package var hasHoldings: Bool { holdings != nil || holdingsFault != nil }

    /// Whether to show hints such as "to buy", which beside real holdings could be taken for real trades.
    package var suggestsPaperTrades: Bool { ledgerFault == nil && !hasHoldings }

    package var faults: [Problem] { [holdingsFault, ledgerFault].compactMap { $0 } }

    private mutating func readHoldings(in home: Home, on clock: Clock) {
        let file = UserFile<HoldingsDocument>(home: home)
        do { holdings = try file.load(on: clock).holdings } catch { holdingsFault = error }
    }

    private mutating func readLedger(in home: Home, at now: Double) {
        do { paper = try LedgerFile(home: home).account()?.portfolio(at: now) } catch { ledgerFault = error }
    }
}
