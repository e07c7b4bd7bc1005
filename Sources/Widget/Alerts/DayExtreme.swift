import Prices

/// The high or the low of a trading day, whichever lies towards an alert's level. It tells of prices that we never
/// saw, as between two polls or while the machine slept.
struct DayExtreme: Equatable, Sendable {
    let day: TradingDay
    /// Nil while it falls short of the level, so that a new high need not be saved.
    var price: Amount?
    /// The provider, since each has its own idea of the day's range. Nil if the true extreme may be a little further,
    /// because this one is from ticks or from just after a firing, which the provider's range may lag behind.
    var source: String?
}

extension DayExtreme {
    /// Nil unless the quote has a range that can be right: it holds the price, give or take 1%, and reaches neither
    /// half nor twice that.
    init?(of quote: Quote, towards alert: Alert) {
        guard [.above, .below].contains(alert.condition), let range = quote.dayRange,
            !quote.price.leaps(from: min(max(quote.price, range.lowerBound), range.upperBound), by: 1),
            case let price = alert.condition == .above ? range.upperBound : range.lowerBound,
            price.isInSameUnit(as: quote.price)
        else { return nil }
        self.init(
            day: quote.regularDay, price: alert.isMet(by: price) ? price : nil,
            source: quote.polled == quote.checked ? quote.source : nil)
    }

    /// Whether it passed the level after `known` was noted.
    func isNews(after known: DayExtreme, towards alert: Alert) -> Bool {
        guard let price, source != nil else { return false }
        // A provider may still give yesterday's range at the start of a day.
        if day.isAfter(known.day) { return price != known.price }
        return exceeds(known, towards: alert)
            && (source == known.source || price.leaps(from: known.price ?? alert.level, by: 1))
    }

    func exceeds(_ other: DayExtreme, towards alert: Alert) -> Bool {
        guard let price, let known = other.price else { return price != nil }
        return alert.condition == .above ? price > known : price < known
    }
}

extension AlertState {
    /// How long a provider's range may lag behind the prices that we have seen.
    private static let rangeLag = Seconds.minute

    /// The high or low that has passed the level since the alert's last price, if the present price has come back.
    func unseenCrossing(in sighting: Sighting, for alert: Alert) -> Amount? {
        guard phase == .armed, let known = extreme, alert.isMet(by: sighting.reading) == false,
            let latest = sighting.reading.quote.flatMap({ DayExtreme(of: $0, towards: alert) })
        else { return nil }
        return latest.isNews(after: known, towards: alert) ? latest.price : nil
    }

    /// Remembers the day's extreme while the alert is armed, so that only a later one can fire it.
    mutating func noteExtreme(in sighting: Sighting, for alert: Alert) {
        guard phase == .armed else { return extreme = nil }
        guard var latest = sighting.reading.quote.flatMap({ DayExtreme(of: $0, towards: alert) }) else { return }
        if sighting.reading.checked <= (firedAt ?? 0) + Self.rangeLag { latest.source = nil }
        if let known = extreme, !latest.day.isAfter(known.day), !latest.exceeds(known, towards: alert) {
            extreme?.source = latest.source ?? known.source
        } else {
            extreme = latest
        }
    }
}
