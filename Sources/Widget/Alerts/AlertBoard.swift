import Formats
import Line
import Prices
import Store

/// The alerts and their states, as read at one moment. With no alerts set, the states are not read.
package struct AlertBoard: Sendable {
    package private(set) var alerts: [Alert] = []
    /// The state of each of `alerts`, in the same order.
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

    /// The files that the board is read from.
    package static func files(in home: Home) -> [StoredFile] {
        [UserFile<AlertList>(home: home).file] + AlertStates.files(in: home)
    }

    package var symbols: [Symbol] { alerts.map(\.symbol).withoutRepeats }

    package var needsRefresher: Bool { alerts.contains(where: \.needsRefresher) }

    /// The alerts that have fired lately and not been seen, the latest first. Each puts a mark on its ticker.
    package func marks(at now: Double) -> [Alert] {
        guard !alerts.isEmpty else { return [] }
        let marked = alerts.indices.filter { states[$0].isMarked(at: now) }
        return marked.sorted { states[$0].firedAt ?? 0 > states[$1].firedAt ?? 0 }.map {
            states[$0].meaning ?? alerts[$0]
        }
    }

    /// When a mark next runs out.
    package func nextExpiry(after now: Double) -> Double {
        states.reduce(.infinity) { next, state in
            state.isMarked(at: now) ? min(next, (state.firedAt ?? now) + AlertState.markSeconds) : next
        }
    }

    /// `symbols`, with the symbols of marked alerts put in front.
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
}
