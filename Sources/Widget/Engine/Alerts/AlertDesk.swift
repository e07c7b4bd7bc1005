import Prices
import Store
import Views

/// Sets, removes and acknowledges alerts, for `alert` and for `browse`.
package struct AlertDesk: Sendable {
    private let world: World
    private let settings: Settings

    package init(_ world: World, settings: Settings) {
        self.world = world
        self.settings = settings
    }

    /// Starts it afresh from the price in the cache, even if it was set already.
    package func set(_ alert: Alert) throws -> AlertStatus {
        let now = world.now
        let snapshot = Snapshot(toDraw: [alert.symbol], settings: settings, in: world)
        let ticker = snapshot.ticker(alert.symbol, at: now)
        var state = AlertState()
        if let sighting = snapshot.sighting(of: ticker, at: now) { _ = state.observe(sighting, for: alert, at: now) }
        // The confirmation gives the level in this unit, even if the price is too old to arm it.
        if alert.condition != .move, let unit = ticker.reading?.quote.currency, unit != .unknown { state.unit = unit }
        var alerts: [Alert] = []
        try world.alertsFile.edit { list in
            list.add(alert)
            alerts = list.alerts
        }
        try AlertStates.update(of: alerts, in: world.home) { $0[alert] = state }
        var launcher = RefresherLauncher(world)
        launcher.keepWatching(AlertBoard(in: world))
        return AlertStatus(alert, state: state, ticker: ticker)
    }

    /// Gives those that there were.
    package func removeAll(of symbol: Symbol) throws -> [Alert] {
        var before: [Alert] = []
        try world.alertsFile.edit { list in
            before = list.alerts
            list.remove(symbol)
        }
        try AlertStates.update(of: before.filter { $0.symbol != symbol }, in: world.home) { _ in }
        return before.filter { $0.symbol == symbol }
    }

    /// Clears the marks of a symbol, or all of them, and gives their alerts.
    @discardableResult
    package func markSeen(_ symbol: Symbol? = nil) throws -> [Alert] {
        let board = AlertBoard(in: world)
        let marks = board.marks(at: world.now).filter { symbol == nil || $0.symbol == symbol }
        guard !marks.isEmpty else { return [] }
        try AlertStates.update(of: board.alerts, in: world.home) { states in
            for alert in marks { states[alert].isSeen = true }
        }
        return marks
    }
}

extension AlertBoard {
    /// For a snapshot that has their symbols.
    package func statuses(in snapshot: Snapshot, at now: Double) -> [AlertStatus] {
        let tickers = snapshot.tickers(of: alerts.map(\.symbol), at: now)
        return alerts.indices.map { AlertStatus(alerts[$0], state: states[$0], ticker: tickers[$0]) }
    }
}
