import Formats
import Line
import Prices
import Store

/// The alerts and how each stands, as read at one moment. With none set, that is one look for a file.
package struct AlertBoard: Sendable {
    package private(set) var alerts: [Alert] = []
    /// One for each alert.
    package private(set) var states: [AlertState] = []
    package private(set) var warnings: [Problem] = []

    package init(home: Home) {
        let file = UserFile<AlertList>(home: home)
        let list: AlertList
        do { list = try file.load() } catch {
            warnings = [error]
            return
        }
        if !list.faults.isEmpty { warnings = file.warnings(for: list) }
        guard !list.alerts.isEmpty else { return }
        let stored = AlertStates(home: home)
        alerts = list.alerts
        states = alerts.map { stored[$0] }
    }

    /// The files that it is read from.
    package static func files(in home: Home) -> [StoredFile] {
        [UserFile<AlertList>(home: home).file, AlertStates.file(in: home)]
    }

    package var symbols: [Symbol] { alerts.map(\.symbol).withoutRepeats }

    /// Whether a price must be fetched for any of them.
    package var needsRefresher: Bool { alerts.contains { !$0.symbol.isSeries || $0.symbol.isTotal } }

    /// Those that have fired and not been seen, the latest first.
    package func marks(at now: Double) -> [Alert] {
        guard !alerts.isEmpty else { return [] }
        let marked = alerts.indices.filter { states[$0].isMarked(at: now) }
        return marked.sorted { states[$0].firedAt ?? 0 > states[$1].firedAt ?? 0 }.map { alerts[$0] }
    }

    /// When a mark next runs out.
    package func nextExpiry(after now: Double) -> Double {
        states.reduce(.infinity) { next, state in
            state.isMarked(at: now) ? min(next, (state.firedAt ?? now) + AlertState.markSeconds) : next
        }
    }

    /// `symbols`, led by those that are marked.
    package func leading(_ symbols: [Symbol], at now: Double) -> [Symbol] {
        let marks = marks(at: now)
        return marks.isEmpty ? symbols : (marks.map(\.symbol) + symbols).withoutRepeats
    }

    /// Puts each mark on its symbol's ticker. Of several on one symbol, the latest shows.
    package func flag(_ tickers: inout [Ticker], at now: Double) {
        for alert in marks(at: now).reversed() {
            if let place = tickers.firstIndex(where: { $0.symbol == alert.symbol }) { tickers[place].alert = alert }
        }
    }

    /// `tickers` gives one for each of some symbols.
    package func statuses(pricedBy tickers: ([Symbol]) -> [Ticker]) -> [AlertStatus] {
        let tickers = tickers(alerts.map(\.symbol))
        return alerts.indices.map { AlertStatus(alert: alerts[$0], state: states[$0], ticker: tickers[$0]) }
    }
}
