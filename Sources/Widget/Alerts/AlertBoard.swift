import Formats
import Line
import Prices
import Store

/// The alerts and their marks at one moment, which is all that drawing needs. If no alert is set, the states are not
/// read.
package struct AlertBoard: Sendable {
    package private(set) var alerts: [Alert] = []
    package private(set) var warnings: [Problem] = []
    /// The alerts that had a mark at that moment, the latest first.
    private(set) var marked: [(alert: Alert, state: AlertState)] = []
    /// When a courier last tried the notices that wait, or zero if none has. Nil if no notice waits.
    private var lastTry: Double?

    package init(_ read: Result<AlertList, Problem>, in home: Home, at now: Double) {
        let list: AlertList
        do { list = try read.get() } catch {
            warnings = [error]
            return
        }
        if !list.faults.isEmpty { warnings = home.alertsFile.warnings(for: list) }
        guard !list.alerts.isEmpty else { return }
        alerts = list.alerts
        readStates(in: home, at: now)
    }

    /// Every drawing reads the states, so those without a mark are passed over without being decoded.
    private mutating func readStates(in home: Home, at now: Double) {
        let bytes =
            (try? AlertStates.spareFile(in: home).contents(limit: Limits.cacheBytes))
            ?? (try? AlertStates.ownFile(in: home).contents(limit: Limits.cacheBytes)) ?? []
        var index: AlertIndex?
        _ = bytes.withUnsafeBufferPointer { bytes in
            JSONSlice(bytes).forEachMember { key, value in
                var times = AlertState()
                _ = value.forEachMember { name, time in
                    switch name.string {
                    case "firedAt": times.firedAt = time.time
                    case "markedUntil": times.markedUntil = time.time
                    case "notices": lastTry = lastTry ?? 0
                    case "triedAt": lastTry = time.time
                    default: break
                    }
                }
                guard times.isMarked(at: now), case let state = AlertState(value.json), !state.isSeen else { return }
                index = index ?? AlertIndex(alerts)
                if let alert = index?[key.string ?? ""] { marked.append((alert, state)) }
            }
        }
        if marked.count > 1 { marked.sort { $0.state.firedAt ?? 0 > $1.state.firedAt ?? 0 } }
    }

    package var hasWaitingNotices: Bool { lastTry != nil }

    /// Whether notices wait, and it is time to try them again.
    package func needsCourier(at now: Double) -> Bool { lastTry.map { Outbox.isDue(after: $0, at: now) } == true }

    package var symbols: [Symbol] { alerts.symbols }

    package var needsRefresher: Bool { alerts.contains(where: \.needsRefresher) }

    /// The alerts that have fired lately and not been seen, the latest first. Each puts a mark on its ticker.
    package func marks(at now: Double) -> [Alert] {
        guard !marked.isEmpty else { return [] }
        return marked.filter { $0.state.isMarked(at: now) }.map { $0.state.meaning ?? $0.alert }
    }

    /// When a mark next runs out.
    package func nextExpiry(after now: Double) -> Double {
        marked.reduce(.infinity) { next, mark in
            mark.state.isMarked(at: now) ? min(next, mark.state.endOfMark) : next
        }
    }

    /// `symbols`, with the symbols of marked alerts put in front. A series keeps the spelling that it has in `symbols`.
    package func leading(_ symbols: [Symbol], at now: Double) -> [Symbol] {
        let marks = marks(at: now)
        guard !marks.isEmpty else { return symbols }
        let index = SymbolIndex(symbols)
        return (marks.map { mark in index[mark.symbol.key].map { symbols[$0] } ?? mark.symbol } + symbols)
            .withoutRepeats
    }

    /// Puts each mark on its symbol's ticker. Of several on one symbol, the latest shows.
    package func flag(_ tickers: inout [Ticker], at now: Double) {
        let marks = marks(at: now)
        guard !marks.isEmpty else { return }
        let index = SymbolIndex(tickers.map(\.symbol))
        for alert in marks.reversed() {
            if let place = index[alert.symbol.key] { tickers[place].alert = alert }
        }
    }
}
