import Line
import Prices
import Store

/// Checks each published price against the alerts, and puts a notice in the outbox for each alert that fires.
package struct AlertWatch {
    private let home: Home
    private let alerts: [Alert]
    /// Whether the alerts' file is away, so that no notice can be sent for now.
    private let areHeld: Bool
    /// The favorites and holdings that an alert on everything covers. Empty if there is no such alert.
    private let everything: SymbolIndex
    private let pauses: SplitPauses?
    /// Each symbol's new sightings in the order of publishing, with the one that they replace.
    private var paths: [(old: Sighting?, new: [Sighting])] = []

    package init(
        _ alerts: [Alert], areHeld: Bool, in home: Home, everything: [Symbol], pauses: SplitPauses?
    ) {
        self.alerts = alerts
        self.areHeld = areHeld
        self.home = home
        self.everything = SymbolIndex(everything)
        self.pauses = pauses
    }

    /// The totals that have an alert. A total is never published itself, so the caller must work it out.
    package var totals: [Symbol] { (alerts.symbols + everything.symbols).filter(\.isTotal).withoutRepeats }

    package func watches(_ symbol: Symbol) -> Bool {
        alerts.contains { $0.symbol == symbol || $0.isOnEverything }
    }

    /// Notes one symbol's sightings for the next `check`.
    package mutating func note(_ new: [Sighting], after old: Sighting? = nil) { paths.append((old, new)) }

    /// Runs the noted sightings past the alerts, and saves the states and notices that result. True if a
    /// courier is needed.
    ///
    /// Call it under the cache's lock, before the prices are saved. Then no price is in the cache that the alerts have
    /// not seen, and they see those of several publishers in the cache's own order.
    package func check(numbers: NumberStyle, at now: Double) throws -> Bool {
        let style = TickerStyle(numbers: numbers)
        var needsCourier = false
        try AlertStates.updateUnderLock(in: home) { states in
            states.keep(only: alerts)
            let earlierCount = states.outbox.letters.count
            for path in paths { follow(path, in: &states, style: style, at: now) }
            // A new notice gets a courier even while the alerts' file is away, since that may be back in a second.
            needsCourier =
                states.outbox.letters.count > earlierCount || (!areHeld && states.outbox.needsCourier(at: now))
        }
        return needsCourier
    }

    /// A symbol's own alerts, and the alerts on everything. The latter are marked `isImplied`, which means that their
    /// state is not saved while the symbol is quiet.
    private func alerts(on symbol: Symbol) -> [(alert: Alert, isImplied: Bool)] {
        let own = alerts.filter { $0.symbol == symbol }
        let isCovered = !symbol.isTotal || everything[symbol.key] != nil
        let implied = alerts.filter { $0.isOnEverything && isCovered }.map { $0.on(symbol) }
        // A total's state is always saved, since it records what the total is made of.
        return own.map { ($0, false) } + implied.filter { !own.contains($0) }.map { ($0, !symbol.isTotal) }
    }

    private func follow(
        _ path: (old: Sighting?, new: [Sighting]), in states: inout AlertStates, style: TickerStyle, at now: Double
    ) {
        guard let last = path.new.last else { return }
        for (alert, isImplied) in alerts(on: last.ticker.symbol) {
            var state = isImplied && !states.has(alert) ? AlertState(of: alert, unsavedAfter: path.old) : states[alert]
            // A symbol may be no favorite only because that file is being saved. If we see it make its move meanwhile,
            // the alert stays armed, and fires once the symbol is back.
            let isLeftOut = everything[alert.symbol.key] == nil && isImplied
            if isLeftOut, state.phase != .armed || path.old?.reading.state ?? .stale == .stale { continue }
            let isPaused = isLeftOut || pauses?.pause(of: alert, in: state, at: now) != nil
            // The old sighting may arm the alert, but never fire it. If it predates the last firing, it may not arm it
            // either: that happens when a publisher is killed between saving the states and saving the prices.
            if let old = path.old, old.reading.checked > state.firedAt ?? 0 {
                var recalled = state
                if !recalled.observe(old, for: alert, isPaused: isPaused, at: now) { state = recalled }
            }
            for sighting in path.new {
                guard let firing = state.follow(sighting, for: alert, isPaused: isPaused, at: now) else { continue }
                let notice = Notice(of: state.meaning ?? alert, firing, sighting.ticker, style: style, at: now)
                states.post(notice, of: alert, in: &state)
            }
            let isQuiet = state.phase == .armed && !state.isMarked(at: now) && alert.isMet(by: last.reading) != true
            states[alert] = isImplied && isQuiet ? AlertState() : state
        }
    }
}
