import Alerts
import Formats
import Prices
import Refresher
import Settings
import Snapshot
import Store
import World

/// Sets and removes alerts, for `alert` and for `browse`. What a typed level means may depend on the price in the cache.
package struct AlertDesk {
    private let world: World
    private let settings: Settings

    package init(_ world: World, settings: Settings) {
        self.world = world
        self.settings = settings
    }

    /// For a bare level so far under a price in pence that pounds may be meant: both readings, each with the code that
    /// says it.
    package func twoLevels(of alert: Alert) -> [(meaning: String, code: String)]? {
        guard !alert.condition.isMove, alert.sign == nil, !alert.isOnEverything,
            let reading = settings.ticker(
                alert.symbol, entry: QuoteCache(home: world.home)[alert.symbol], at: world.now
            ).reading,
            reading.mayMeanWholeUnits(by: alert.level)
        else { return nil }
        let numbers = settings.numberStyle(in: world.environment)
        return [reading.currency.major, reading.currency].map {
            (numbers.text(alert.level, decimals: max(2, alert.level.exactDecimals), currency: $0), $0.code)
        }
    }

    /// Writes the alert in its plain form, and starts it from the price in the cache.
    package func set(_ typed: Alert, comment: String?) throws -> AlertStatus {
        if let levels = twoLevels(of: typed) {
            let forms = levels.map { "\(typed.level.text) \($0.code) for \($0.meaning)" }
            throw Problem("that level is ambiguous; write " + forms.joined(by: " or "))
        }
        let (inputs, now) = (Inputs(world), world.now)
        var snapshot = Snapshot(toDraw: [typed.symbol], settings: settings, from: inputs)
        snapshot.keepsLastTrades = true
        let ticker = snapshot.ticker(typed.symbol, at: now)
        guard let alert = typed.isPlain ? typed : try ticker.reading.map(typed.plain(at:)) else {
            throw Problem(
                "\(typed.symbol.text) has no price yet to tell what that level means",
                remedy: "Write above or below, and a bare number in its own unit.")
        }
        let state = try world.home.alertsFile.set(
            alert, comment: comment, on: ticker, sighting: snapshot.sighting(of: ticker, at: now), at: now)
        var launcher = Launcher(world)
        launcher.keepDelivering(inputs.alerts)
        launcher.keepWatching(inputs.alerts)
        return AlertStatus(alert, state: state, ticker: ticker, pauses: inputs.splitPauses, at: now)
    }

    /// Removes the alerts that `typed` names, however each is written, and gives them.
    package func remove(_ typed: Alert) throws -> [Alert] {
        let snapshot = Snapshot(toDraw: [typed.symbol], settings: settings, from: Inputs(world))
        let reading = snapshot.ticker(typed.symbol, at: world.now).reading
        func level(of alert: Alert) -> Amount { reading.flatMap { try? alert.plain(at: $0) }?.level ?? alert.level }
        return try world.home.alertsFile.remove { alert in
            let isOnThatSide =
                typed.condition == .reaches ? !alert.condition.isMove : alert.condition == typed.condition
            return alert.symbol == typed.symbol && isOnThatSide && level(of: alert) == level(of: typed)
        }
    }
}
