import Line
import Prices
import Store

/// Checks each published price against the alerts, and gives a notice for each alert that fires.
package struct AlertWatch {
    private let home: Home
    private let alerts: [Alert]
    private let hidesAmounts: Bool
    private let pauses: SplitPauses
    /// The prices noted, in the order of publishing. One that was in the cache already is not news: it can arm an
    /// alert, but not fire one.
    private var sightings: [(sighting: Sighting, isNews: Bool)] = []

    /// Nil if there are no alerts, or `hide` has paused them.
    package init?(home: Home, pauses: @autoclosure () -> SplitPauses) {
        guard let alerts = try? UserFile<AlertList>(home: home).load().alerts else { return nil }
        if AlertStates(home: home).hasOthers(than: alerts) { try? AlertStates.update(of: alerts, in: home) { _ in } }
        guard !alerts.isEmpty, case let display = Display(home: home), !display.isHidden else { return nil }
        self.home = home
        self.alerts = alerts
        self.pauses = pauses()
        hidesAmounts = display.hidesAmounts
    }

    /// The totals that have an alert. A total is never published itself, so the caller must work it out.
    package var totals: [Symbol] { alerts.map(\.symbol).filter(\.isTotal).withoutRepeats }

    package func watches(_ symbol: Symbol) -> Bool { alerts.contains { $0.symbol == symbol } }

    /// Notes prices for the next `check`. `new` are in the order of publishing, and `old` is the price they replaced.
    package mutating func note(_ new: [Sighting], after old: Sighting? = nil) {
        if let old { sightings.append((old, false)) }
        sightings += new.map { ($0, true) }
    }

    /// Saves the states that the noted prices change, and gives the notices. Call it once the prices are in the cache.
    package mutating func check(numbers: NumberStyle, at now: Double) -> [Notice] {
        defer { sightings = [] }
        var style = TickerStyle(numbers: numbers)
        style.hidesAmounts = hidesAmounts
        // Most prices change nothing, and need no lock.
        let stored = AlertStates(home: home)
        var trial = stored
        var notices = observe(in: &trial, style: style, at: now)
        guard trial != stored else { return [] }
        do {
            try AlertStates.update(of: alerts, in: home) { notices = observe(in: &$0, style: style, at: now) }
            return notices
        } catch {
            // A firing that could not be saved would be told again at every price.
            return []
        }
    }

    private func observe(in states: inout AlertStates, style: TickerStyle, at now: Double) -> [Notice] {
        var notices: [Notice] = []
        for (sighting, isNews) in sightings {
            for alert in alerts where alert.symbol == sighting.ticker.symbol {
                var state = states[alert]
                let isPaused = pauses.pause(of: alert, in: state, at: now) != nil
                let fires = state.observe(sighting, for: alert, isPaused: isPaused, at: now)
                let wouldFireOnAnOldPrice = fires && !isNews
                if wouldFireOnAnOldPrice { continue }
                states[alert] = state
                if fires { notices.append(Notice(of: state.meaning ?? alert, sighting.ticker, style: style, at: now)) }
            }
        }
        return notices
    }
}
