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
    /// What an alert on everything is on. Empty if there is none.
    private let everything: SymbolIndex
    private let hidesAmounts: Bool
    private let pauses: SplitPauses?
    /// Each symbol's new prices in the order of publishing, with the price that they replace.
    private var paths: [(old: Sighting?, new: [Sighting])] = []

    package init(_ alerts: [Alert], in home: Home, everything: [Symbol], pauses: SplitPauses?, hidesAmounts: Bool) {
        self.alerts = alerts
        self.home = home
        self.everything = SymbolIndex(everything)
        self.pauses = pauses
        self.hidesAmounts = hidesAmounts
    }

    /// The totals that have an alert. A total is never published itself, so the caller must work it out.
    package var totals: [Symbol] { (alerts.symbols + everything.symbols).filter(\.isTotal).withoutRepeats }

    package func watches(_ symbol: Symbol) -> Bool {
        everything[symbol.key] != nil || alerts.contains { $0.symbol == symbol }
    }

    /// Notes one symbol's prices for the next `check`.
    package mutating func note(_ new: [Sighting], after old: Sighting? = nil) { paths.append((old, new)) }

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
            let notices = paths.flatMap { follow($0, in: &states, style: style, at: now) }
            states.outbox.add(notices)
            if !states.outbox.notices.isEmpty { mail = notices.isEmpty ? .leftOver : .new }
        }
        return mail
    }

    /// The alerts on a symbol. One that is only there because it is on everything `isImplied`.
    private func alerts(on symbol: Symbol) -> [(alert: Alert, isImplied: Bool)] {
        let own = alerts.filter { $0.symbol == symbol }
        let implied = everything[symbol.key] == nil ? [] : alerts.filter(\.isOnEverything).map { $0.on(symbol) }
        // A total remembers what it is made of, and so needs a state of its own in any case.
        return own.map { ($0, false) } + implied.filter { !own.contains($0) }.map { ($0, !symbol.isTotal) }
    }

    private func follow(
        _ path: (old: Sighting?, new: [Sighting]), in states: inout AlertStates, style: TickerStyle, at now: Double
    ) -> [Notice] {
        guard let last = path.new.last else { return [] }
        var notices: [Notice] = []
        for (alert, isImplied) in alerts(on: last.ticker.symbol) {
            var state = isImplied && !states.has(alert) ? AlertState(of: alert, unsavedAfter: path.old) : states[alert]
            let isPaused = pauses?.pause(of: alert, in: state, at: now) != nil
            // The old price is no news: it can arm the alert, but not fire it. It is from before the last firing if a
            // publisher was killed between saving the states and the prices, and then it cannot arm it either.
            if let old = path.old, old.reading.checked > state.firedAt ?? 0 {
                var recalled = state
                if !recalled.observe(old, for: alert, isPaused: isPaused, at: now) { state = recalled }
            }
            for sighting in path.new {
                guard state.observe(sighting, for: alert, isPaused: isPaused, at: now) else { continue }
                notices.append(Notice(of: state.meaning ?? alert, sighting.ticker, style: style, at: now))
            }
            let isQuiet = state.phase == .armed && !state.isMarked(at: now) && alert.isMet(by: last.reading) != true
            states[alert] = isImplied && isQuiet ? AlertState() : state
        }
        return notices
    }
}
