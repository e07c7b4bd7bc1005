import Alerts
import Formats
import Line
import Money
import Prices
import Store

/// What alerts need from the engine: prices to start from, and a refresher to watch them.
extension World {
    package var alerts: AlertBoard { AlertBoard(home: home, at: now) }

    package var desktop: Desktop { Desktop(home: home, environment: environment) }

    package func courier(settings: Settings) -> Courier {
        Courier(home: home, environment: environment, onAlert: settings.onAlert)
    }

    /// Writes the alert in its plain form, and starts it from the price in the cache.
    package func set(_ typed: Alert, settings: Settings) throws -> AlertStatus {
        let snapshot = Snapshot(toDraw: [typed.symbol], settings: settings, in: self)
        let ticker = snapshot.ticker(typed.symbol, at: now)
        guard let alert = typed.isPlain ? typed : try ticker.reading.map(typed.plain(at:)) else {
            throw Problem(
                "\(typed.symbol.text) has no price yet to tell what that level means",
                remedy: "Write above or below, and a bare number in its own unit.")
        }
        let state = try alertsFile.set(alert, on: ticker, sighting: snapshot.sighting(of: ticker, at: now), at: now)
        var launcher = RefresherLauncher(self)
        launcher.keepWatching(alerts)
        return AlertStatus(alert, state: state, ticker: ticker, pauses: splitPauses, at: now)
    }

    /// Removes the alerts that `typed` names, however each is written, and gives them.
    package func remove(_ typed: Alert, settings: Settings) throws -> [Alert] {
        let snapshot = Snapshot(toDraw: [typed.symbol], settings: settings, in: self)
        let reading = snapshot.ticker(typed.symbol, at: now).reading
        func level(of alert: Alert) -> Amount { reading.flatMap { try? alert.plain(at: $0) }?.level ?? alert.level }
        return try alertsFile.remove { alert in
            let isOnThatSide =
                typed.condition == .reaches ? !alert.condition.isMove : alert.condition == typed.condition
            return alert.symbol == typed.symbol && isOnThatSide && level(of: alert) == level(of: typed)
        }
    }

    /// Every favorite and holding. A file that cannot be read has none.
    package var everything: [Symbol] {
        let held = (try? holdingsFile.load())?.holdings?.symbols ?? []
        return (((try? favoritesFile.load().symbols()) ?? []) + held).withoutRepeats
    }

    /// The symbols whose prices the alerts need.
    package func symbols(watchedBy alerts: [Alert]) -> [Symbol] {
        (alerts.symbols + (alerts.contains(where: \.isOnEverything) ? everything : [])).withoutRepeats
    }

    var alertWatch: AlertWatch? { AlertWatch(home: home, at: now, everything: everything, pauses: splitPauses) }

    var splitPauses: SplitPauses {
        let book = SplitBook(home: home)
        guard !book.isEmpty, let holdings = try? holdingsFile.load(on: clock).holdings else {
            return SplitPauses(book: book)
        }
        return SplitPauses(
            book: book, held: holdings.symbols, unsettled: holdings.positions.filter(\.hasSplit).map(\.symbol))
    }
}

extension Snapshot {
    /// Each alert, and after one that is on everything, the symbols that have made its move. The snapshot must have all
    /// the symbols that the alerts watch.
    package func statuses(of board: AlertBoard, at now: Double) -> [AlertStatus] {
        let states = AlertStates(home: world.home)
        let alerts = board.alerts.flatMap { alert in
            let instances = alert.isOnEverything ? states.instances(of: alert) : []
            return [alert] + instances.filter { needs($0.symbol) && !board.alerts.contains($0) }
        }
        let pauses = world.splitPauses
        return zip(alerts, tickers(of: alerts.map(\.symbol), at: now)).map { alert, ticker in
            AlertStatus(alert, state: states[alert], ticker: ticker, pauses: pauses, at: now)
        }
    }

    /// Nil while the ticker has no price.
    func sighting(of ticker: Ticker, at now: Double) -> Sighting? {
        guard ticker.symbol.isTotal else { return Sighting(ticker) }
        guard let valuation = ticker.symbol == .holdings ? holdingsValuation(at: now) : paperValuation(at: now) else {
            return Sighting(ticker)
        }
        let firstSession = valuation.rows.filter(\.isCounted).compactMap { $0.reading?.quote?.sessionStart }.min()
        return Sighting(
            ticker, parts: valuation.rows.compactMap(\.reading), makeup: valuation.portfolio.makeup,
            userDay: (valuation.day.date, firstSession ?? 0))
    }
}
