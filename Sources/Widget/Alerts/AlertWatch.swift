import Line
import Prices
import Store

/// Checks each published price against the alerts, and puts a notice in the outbox for each alert that fires.
package struct AlertWatch {
    /// What the outbox holds after a check.
    package enum Mail: Sendable {
        case none, leftOver, new
    }

    private let home: Home
    private let alerts: [Alert]
    private let hidesAmounts: Bool
    private let pauses: SplitPauses?
    /// The prices noted, in the order of publishing. One that was in the cache already is not news: it can arm an
    /// alert, but not fire one.
    private var sightings: [(sighting: Sighting, isNews: Bool)] = []

    /// Nil if the alerts cannot be read, or `hide` has paused them.
    package init?(home: Home, at now: Double, pauses: @autoclosure () -> SplitPauses) {
        guard let alerts = try? UserFile<AlertList>(home: home).alerts(at: now) else { return nil }
        let display = Display(home: home)
        guard !display.isHidden else { return nil }
        self.home = home
        self.alerts = alerts
        self.pauses = alerts.isEmpty ? nil : pauses()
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

    /// Saves the states that the noted prices change.
    ///
    /// Call it under the cache's lock, before the prices are saved. Then no price is in the cache that the alerts have
    /// not seen, and they see those of several publishers in the cache's own order.
    package func check(numbers: NumberStyle, at now: Double) throws -> Mail {
        var style = TickerStyle(numbers: numbers)
        style.hidesAmounts = hidesAmounts
        var mail = Mail.none
        try AlertStates.updateUnderLock(in: home) { states in
            states.keep(only: alerts)
            let notices = observe(in: &states, style: style, at: now)
            states.outbox.add(notices)
            if !states.outbox.notices.isEmpty { mail = notices.isEmpty ? .leftOver : .new }
        }
        return mail
    }

    private func observe(in states: inout AlertStates, style: TickerStyle, at now: Double) -> [Notice] {
        var notices: [Notice] = []
        for (sighting, isNews) in sightings {
            for alert in alerts where alert.symbol == sighting.ticker.symbol {
                var state = states[alert]
                let isPaused = pauses?.pause(of: alert, in: state, at: now) != nil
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
