import Prices

/// The high or the low of a trading day, whichever lies towards an alert's level. It tells of prices that we never
/// saw, as between two polls or while the machine slept.
struct DayExtreme: Equatable, Sendable {
    let day: TradingDay
    let price: Amount
    /// The provider. Each has its own idea of the day's range.
    let source: String
}

extension DayExtreme {
    /// Nil unless the quote has just been polled, and has a range that can be right: none is half or twice the price.
    init?(of quote: Quote, towards alert: Alert) {
        guard quote.polled == quote.checked, let range = quote.dayRange, [.above, .below].contains(alert.condition),
            case let price = alert.condition == .above ? range.upperBound : range.lowerBound,
            price.isInSameUnit(as: quote.price)
        else { return nil }
        // One value stands for all that fall short of the level, so that a new high need not be saved.
        self.init(
            day: quote.regularDay, price: alert.isMet(by: price) ? price : alert.rearmingLevel, source: quote.source)
    }

    /// Whether it was reached after `known` was. A range may outlast a day, so the very same price never was.
    func isLater(than known: DayExtreme, towards alert: Alert) -> Bool {
        day.isAfter(known.day) ? price != known.price : source == known.source && exceeds(known, towards: alert)
    }

    func exceeds(_ other: DayExtreme, towards alert: Alert) -> Bool {
        alert.condition == .above ? price > other.price : price < other.price
    }
}

extension AlertState {
    /// How long a provider's range may lag behind the prices that we have seen.
    private static let rangeLag = Seconds.minute

    /// The high or low that has passed the level since the alert's last price, if the present price has come back.
    func unseenCrossing(in sighting: Sighting, for alert: Alert) -> Amount? {
        guard phase == .armed, let known = extreme, alert.isMet(by: sighting.reading) == false,
            let latest = sighting.reading.quote.flatMap({ DayExtreme(of: $0, towards: alert) }),
            latest.price != alert.rearmingLevel, latest.isLater(than: known, towards: alert)
        else { return nil }
        return latest.price
    }

    /// Remembers the day's extreme while the alert is armed, so that only a later one can fire it.
    mutating func noteExtreme(in sighting: Sighting, for alert: Alert) {
        guard phase == .armed, sighting.reading.checked > (firedAt ?? 0) + Self.rangeLag else { return extreme = nil }
        guard let latest = sighting.reading.quote.flatMap({ DayExtreme(of: $0, towards: alert) }) else { return }
        if let known = extreme, !latest.day.isAfter(known.day), !latest.exceeds(known, towards: alert) {
            extreme = DayExtreme(day: known.day, price: known.price, source: latest.source)
        } else {
            extreme = latest
        }
    }
}
