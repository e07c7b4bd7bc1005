import Formats
import Line

/// An alert beside its price, and what it is waiting for.
package struct AlertStatus: Sendable {
    package let alert: Alert
    package let state: AlertState
    package let ticker: Ticker
    /// Why the alert cannot fire for now, with a remedy if the user must act. Nil if it can.
    package let pause: Problem?

    package init(_ alert: Alert, state: AlertState, ticker: Ticker, pauses: SplitPauses, at now: Double) {
        self.alert = state.meaning ?? alert
        self.state = state
        self.ticker = ticker
        let fault = Self.fault(of: self.alert, on: ticker, in: state).map {
            Problem($0, remedy: "remove the alert, and set it again")
        }
        let doubt = ticker.reading?.quote?.holdsAlertsBack == true ? .unchecked : ticker.reading?.doubt
        let wait = doubt.map { Problem($0 == .partial ? "the total is partial" : "it waits for a check for splits") }
        pause = pauses.pause(of: alert, in: state, at: now) ?? fault ?? wait
    }

    private static func fault(of alert: Alert, on ticker: Ticker, in state: AlertState) -> String? {
        if ticker.state == .unknown {
            return ticker.symbol.isTotal ? "there is no such total yet" : "no provider knows it"
        }
        guard let reading = ticker.reading else { return nil }
        do { _ = try alert.plain(at: reading) } catch { return error.cause }
        guard let unit = state.unit, state.isInAnotherUnit(than: reading) else { return nil }
        return "it was set in \(unit.code), and the price is now in \(reading.currency.code)"
    }

    private var phase: String {
        guard pause == nil else { return "paused" }
        return (alert.isOnEverything ? .armed : state.phase).rawValue
    }

    package func json(at now: Double) -> JSON {
        JSON([
            "symbol": alert.isOnEverything ? .null : .string(alert.symbol.text),
            "condition": .string(alert.condition.rawValue),
            "level": JSON(alert.level),
            "state": .string(phase), "price": JSON(orNull: ticker.reading?.price),
            "currency": ticker.reading.map { .string($0.currency.code) } ?? .null,
            "firedAt": state.firedAt.map(JSON.init(seconds:)) ?? .null, "marked": .bool(state.isMarked(at: now)),
        ])
    }
}
