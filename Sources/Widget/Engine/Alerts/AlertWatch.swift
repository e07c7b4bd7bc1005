import Line
import Prices
import Store

/// Shows the alerts each price that is published, and tells the user of those that fire.
struct AlertWatch {
    private let world: World
    private let settings: Settings
    private let alerts: [Alert]
    private let hidesAmounts: Bool
    /// In the order of their publishing. An `earlier` price can arm an alert that missed it, but is no news.
    private var seen: [(quote: Quote, isEarlier: Bool)] = []

    /// Nil if there are none, or `hide` has paused them.
    init?(_ world: World, settings: Settings) {
        guard let alerts = try? world.alertsFile.load().alerts else { return nil }
        if AlertStates(home: world.home).hasOthers(than: alerts) {
            try? AlertStates.update(of: alerts, in: world.home) { _ in }
        }
        guard !alerts.isEmpty, case let display = Display(home: world.home), !display.isHidden else { return nil }
        self.world = world
        self.settings = settings
        self.alerts = alerts
        hidesAmounts = display.hidesAmounts
    }

    var hasTotals: Bool { alerts.contains(where: \.symbol.isTotal) }

    /// `quotes` took the place of `old`, one after another.
    mutating func note(_ quotes: @autoclosure () -> [Quote], of symbol: Symbol, after old: Quote?) {
        guard !symbol.isTotal, alerts.contains(where: { $0.symbol == symbol }) else { return }
        if let old { seen.append((old, true)) }
        seen += quotes().map { ($0, false) }
    }

    /// Call it once the prices are in the cache.
    mutating func check() {
        let now = world.now
        let sightings = listingSightings(at: now) + totalSightings(at: now)
        seen = []
        // Most prices change nothing, and need no lock.
        let stored = AlertStates(home: world.home)
        var trial = stored
        _ = observe(sightings, in: &trial, at: now)
        guard trial != stored else { return }
        var notices: [Notice] = []
        // Only a firing that has been saved is told, or it would be told again at every price.
        guard
            (try? AlertStates.update(of: alerts, in: world.home) { notices = observe(sightings, in: &$0, at: now) })
                != nil
        else { return }
        notices.forEach(world.notify)
    }

    private typealias Seen = (ticker: Ticker, sighting: Sighting, isEarlier: Bool)

    private func listingSightings(at now: Double) -> [Seen] {
        seen.compactMap { quote, isEarlier in
            let ticker = settings.ticker(quote.symbol, entry: .quote(quote), at: now)
            return ticker.reading.map { (ticker, Sighting($0), isEarlier) }
        }
    }

    private func totalSightings(at now: Double) -> [Seen] {
        guard hasTotals else { return [] }
        let snapshot = Snapshot(
            toDraw: alerts.map(\.symbol).filter(\.isTotal).withoutRepeats, settings: settings, in: world)
        return snapshot.tickers(at: now).compactMap { ticker in
            snapshot.sighting(of: ticker, at: now).map { (ticker, $0, false) }
        }
    }

    private func observe(_ sightings: [Seen], in states: inout AlertStates, at now: Double) -> [Notice] {
        var notices: [Notice] = []
        for (ticker, sighting, isEarlier) in sightings {
            for alert in alerts where alert.symbol == ticker.symbol {
                var state = states[alert]
                let fires = state.observe(sighting, for: alert, at: now)
                if !fires || !isEarlier { states[alert] = state }
                guard fires, !isEarlier else { continue }
                var style = TickerStyle(numbers: settings.numberStyle(in: world.environment))
                style.hidesAmounts = hidesAmounts
                notices.append(Notice(of: alert, ticker, style: style, at: now))
            }
        }
        return notices
    }
}

extension Snapshot {
    /// Of one of its tickers. Nil while that has no price.
    func sighting(of ticker: Ticker, at now: Double) -> Sighting? {
        guard ticker.symbol.isTotal else { return ticker.reading.map { Sighting($0) } }
        let valuation = ticker.symbol == .holdings ? holdingsValuation(at: now) : paperValuation(at: now)
        return ticker.reading.map {
            Sighting($0, parts: valuation?.rows.compactMap(\.reading) ?? [], makeup: valuation?.assets.makeup)
        }
    }
}
