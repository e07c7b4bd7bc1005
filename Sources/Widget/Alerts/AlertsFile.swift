import Formats
import Line
import Prices
import Store

/// The alerts file, kept in step with the alerts' states.
extension UserFile<AlertList> {
    /// Starts the alert afresh from the ticker's present price, even if it was set already.
    package func set(_ alert: Alert, comment: String?, on ticker: Ticker, sighting: Sighting?, at now: Double) throws
        -> AlertState
    {
        var state = AlertState()
        // Record the level's unit even if the price is too old to arm the alert, since the user is told that unit.
        if let reading = ticker.reading { state.noteUnit(of: reading, for: alert, at: now) }
        if let sighting { _ = state.follow(sighting, for: alert, isPaused: false, at: now) }
        // An older price does not tell whether the day's high has risen between then and now.
        if let reading = ticker.reading, reading.state != .closed, now - reading.checked > 5 { state.extreme = nil }
        try edit { $0.add(alert, comment: comment) }
        try updateStates { states in
            states[alert] = state
            states.outbox.update { if $0.key == alert.key { $0.giveUp() } }
        }
        return state
    }

    /// Removes the alerts whose plain form is `unwanted`, and returns them in that form.
    package func remove(where unwanted: (Alert) -> Bool) throws -> [Alert] {
        let states = AlertStates(home: file.home)
        var removed: [Alert] = []
        try edit { list in
            removed = list.alerts.filter { unwanted(states[$0].meaning ?? $0) }
            list.remove(removed)
        }
        try updateStates { _ in }
        return removed.map { states[$0].meaning ?? $0 }
    }

    /// Drops the states of the alerts that the file lacks, and then changes the rest. The file is read under the states'
    /// lock, since another command may have added an alert since our own edit.
    private func updateStates(_ change: (inout AlertStates) -> Void) throws {
        try AlertStates.update(in: file.home) { states in
            if let list = try? load() { states.keep(only: list.alerts) }
            change(&states)
        }
    }

    /// Clears the marks of one symbol or of all, and gives the alerts that had them. Their notices need not be shown.
    @discardableResult
    package func markSeen(_ symbol: Symbol? = nil, at now: Double) throws -> [Alert] {
        let board = AlertBoard(Result(catching: load), in: file.home, at: now)
        let marked = board.marked.filter { symbol == nil || $0.alert.symbol == symbol }
        guard !marked.isEmpty || board.hasWaitingNotices else { return [] }
        try AlertStates.update(in: file.home) { states in
            for (alert, _) in marked { states[alert].isSeen = true }
            states.outbox.update { if symbol == nil || Symbol($0.notice.symbol) == symbol { $0.markSeen() } }
        }
        return marked.map { $0.state.meaning ?? $0.alert }
    }
}

extension Home {
    package var alertsFile: UserFile<AlertList> { UserFile(home: self) }
}
