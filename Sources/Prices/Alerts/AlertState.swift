/// What an alert remembers between prices, and how each price changes that.
package struct AlertState: Equatable, Sendable {
    package enum Phase: String, Sendable {
        /// No fresh price has been on the near side yet.
        case waiting
        case armed, fired
    }

    /// The trading day on which a move was met.
    package struct Day: Equatable, Sendable {
        package let start: Double
        package let close: Amount?

        package init(start: Double, close: Amount?) {
            self.start = start
            self.close = close
        }
    }

    /// How long a ticker stays marked if nobody looks.
    package static let markSeconds: Double = 30 * Seconds.minute

    package var phase: Phase = .waiting
    /// That of its first price, and so of its level.
    package var unit: Currency?
    package var day: Day?
    package var firedAt: Double?
    package var isSeen: Bool = false

    package init() {}

    package func isMarked(at now: Double) -> Bool {
        !isSeen && firedAt.map { abs(now - $0) < Self.markSeconds } == true
    }

    /// Whether the level means nothing in the reading's unit.
    package func isInAnotherUnit(than reading: Reading) -> Bool { unit != nil && unit != reading.quote.currency }

    /// Takes in a price, and says whether the alert fires on it.
    package mutating func observe(_ sighting: Sighting, for alert: Alert, at now: Double) -> Bool {
        let reading = sighting.reading
        guard reading.state != .stale, reading.price != .zero, !isInAnotherUnit(than: reading),
            let isMet = alert.isMet(by: reading)
        else { return false }
        if alert.condition != .move, reading.quote.currency != .unknown { unit = reading.quote.currency }
        if phase != .armed, arms(alert, sighting, isMet: isMet) { phase = .armed }
        guard isMet else { return false }
        let fires = phase == .armed && !alert.mixesUnits(with: reading)
        if alert.condition == .move, fires || day == nil {
            day = Day(start: sighting.dayStarts.upperBound, close: reading.closeBeforeDay)
        }
        guard fires else { return false }
        phase = .fired
        firedAt = now
        isSeen = false
        return true
    }

    private func arms(_ alert: Alert, _ sighting: Sighting, isMet: Bool) -> Bool {
        if phase == .waiting, !isMet { return true }
        switch alert.condition {
        case .above: return !isMet && sighting.reading.price <= alert.rearmingLevel
        case .below: return !isMet && sighting.reading.price >= alert.rearmingLevel
        case .move:
            guard let day else { return !isMet }
            let nextDay = day.start + Seconds.day / 2
            // While a part is still measured from the same close, a move may be the one that was told already.
            let isWhollyNew = sighting.dayStarts.lowerBound > nextDay && sighting.reading.closeBeforeDay != day.close
            return isWhollyNew || (!isMet && sighting.dayStarts.upperBound > nextDay)
        }
    }
}
