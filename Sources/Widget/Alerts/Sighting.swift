import Line
import Prices

/// A price as an alert sees it.
package struct Sighting: Sendable {
    let ticker: Ticker
    let reading: Reading
    /// When its trading day began. A total's parts may each have their own.
    let dayStarts: ClosedRange<Double>
    /// When it was traded, as far as that is known.
    let time: Double
    /// Whether it, or a part of it, is from outside regular hours.
    let isExtended: Bool
    /// Whether it or a part is zero, or has just gone from pence to pounds.
    let isDoubtful: Bool
    /// For a total, something that differs if what it adds up does.
    let makeup: String?

    /// Nil while the ticker has no price. `parts` are the prices that a total adds up.
    package init?(_ ticker: Ticker, parts: [Reading] = [], makeup: String? = nil) {
        guard let reading = ticker.reading else { return nil }
        let all = parts.isEmpty ? [reading] : parts
        let starts = all.map(\.dayStart)
        self.ticker = ticker
        self.reading = reading
        self.makeup = makeup
        dayStarts = (starts.min() ?? 0)...(starts.max() ?? 0)
        // A poll gives no time for a price from outside regular hours.
        time = all.map { $0.state.isExtended && $0.quote.extended != nil ? $0.quote.checked : $0.quote.time }.max() ?? 0
        isExtended = all.contains { $0.state.isExtended }
        isDoubtful =
            reading.price == .zero
            || parts.contains { part in
                part.price == .zero || part.tick.map { part.quote.currency.isMixedUp(part.price, $0.from) } == true
            }
    }
}

extension Reading {
    /// Without known hours, a day is one of UTC.
    fileprivate var dayStart: Double {
        guard let hours = quote.hours else { return (quote.time / Seconds.day).rounded(.down) * Seconds.day }
        return state == .pre ? hours.open : hours.lastOpen(at: quote.time)
    }
}
