import Line
import Prices
import Store

/// Sets, removes and acknowledges alerts, keeping their file and their states in step.
package struct AlertDesk: Sendable {
    private let home: Home
    private var file: UserFile<AlertList> { UserFile(home: home) }

    package init(home: Home) { self.home = home }

    /// Starts the alert afresh from the ticker's present price, even if it was set already.
    package func set(_ alert: Alert, on ticker: Ticker, sighting: Sighting?, at now: Double) throws -> AlertState {
        var state = AlertState()
        // Record the level's unit even if the price is too old to arm the alert, since the user is told that unit.
        if let reading = ticker.reading { state.noteUnit(of: reading, for: alert, at: now) }
        if let sighting { _ = state.observe(sighting, for: alert, at: now) }
        var alerts: [Alert] = []
        try file.edit { list in
            list.add(alert)
            alerts = list.alerts
        }
        try AlertStates.update(in: home) { states in
            states.keep(only: alerts)
            states[alert] = state
        }
        return state
    }

    /// Removes the alerts whose meaning is `unwanted`, and gives those meanings.
    package func remove(where unwanted: (Alert) -> Bool) throws -> [Alert] {
        let states = AlertStates(home: home)
        var removed: [Alert] = []
        var left: [Alert] = []
        try file.edit { list in
            removed = list.alerts.filter { unwanted(states[$0].meaning ?? $0) }
            list.remove(removed)
            left = list.alerts
        }
        try AlertStates.update(in: home) { $0.keep(only: left) }
        return removed.map { states[$0].meaning ?? $0 }
    }

    /// Clears the marks of one symbol or of all, and gives the alerts that had them.
    @discardableResult
    package func markSeen(_ symbol: Symbol? = nil, at now: Double) throws -> [Alert] {
        let marked = AlertBoard(home: home, at: now).marked.filter { symbol == nil || $0.alert.symbol == symbol }
        guard !marked.isEmpty else { return [] }
        try AlertStates.update(in: home) { states in
            for (alert, _) in marked { states[alert].isSeen = true }
        }
        return marked.map { $0.state.meaning ?? $0.alert }
    }
}
