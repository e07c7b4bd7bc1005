import Prices

/// What an alert remembers between prices, and how each price changes that.
package struct AlertState: Equatable, Sendable {
    package enum Phase: String, Sendable {
        /// No fresh price has fallen short of the level yet, so there is nothing to cross from.
        case waiting
        case armed, fired
    }

    /// The trading day on which a move was met.
    struct Day: Equatable, Sendable {
        let tradingDay: TradingDay
        /// The close that the move was measured from.
        let close: Amount?
        /// For a total, the user's date.
        let date: Double?
    }

    /// How long a ticker stays marked after its notice is delivered, if nobody looks.
    package static let markSeconds: Double = 30 * Seconds.minute

    package var phase: Phase = .waiting
    /// What an alert that is not plain, such as `AAPL $350`, turned out to mean at its first fresh price.
    var meaning: Alert?
    /// The currency of the first price that the alert saw, and so of its level.
    package var unit: Currency?
    /// The time of that first price. A later split changes what the level means.
    package internal(set) var since: Double?
    var day: Day?
    /// Prices from before this time are ignored. When extended trading ends, the ticker goes back to the last close,
    /// which is an earlier price and no crossing.
    package var ignoresBefore: Double?
    /// For a total, its `Portfolio.makeup` at the last price.
    package var makeup: String?
    /// For a total's move, the worth from before any sightings that could not be judged, such as stale ones.
    var earlierWorth: Sighting.Worth?
    /// For a total's move that was met only because the day's base changed, the worth at that time. The alert fires
    /// once the total has moved by the level from there.
    var rebasedWorth: Amount?
    /// For a level, the day's high or low as of its last price. Nil unless it is armed.
    var extreme: DayExtreme?
    package var firedAt: Double?
    /// When its mark goes, if that is not `markSeconds` after the firing.
    var markedUntil: Double?
    package var isSeen: Bool = false

    package init() {}

    /// The state of an alert on everything, for a symbol with no saved state. It starts armed, so that thousands of
    /// quiet symbols need nothing saved. If the `last` sighting had already made the move, it waits instead.
    init(of alert: Alert, unsavedAfter last: Sighting?) {
        phase = .armed
        guard let last else { return }
        if last.isExtended { ignoresBefore = last.time }
        guard alert.isMet(by: last.reading) == true else { return }
        phase = .waiting
        day = Day(tradingDay: last.tradingDay, close: last.reading.change.base, date: nil)
    }

    var endOfMark: Double { markedUntil ?? (firedAt ?? -.infinity) + Self.markSeconds }

    /// A firing from the future counts for a while, since the clock may have been set back.
    package func isMarked(at now: Double) -> Bool {
        !isSeen && now < endOfMark && now > (firedAt ?? 0) - Self.markSeconds
    }

    /// Whether the price is now in another unit than the level, so that the two cannot be compared.
    package func isInAnotherUnit(than reading: Reading) -> Bool { unit != nil && unit != reading.currency }

    /// Records the currency of a price level, and when it was first known. A move has no currency.
    mutating func noteUnit(of reading: Reading, for alert: Alert, at time: Double) {
        guard !alert.condition.isMove, reading.currency != .unknown else { return }
        unit = reading.currency
        since = since ?? time
    }

    /// Why an alert has fired.
    enum Firing {
        case atThePrice
        /// The day's high or low has passed the level, and the price has come back.
        case unseen(reached: Amount)
    }

    /// Updates the state with a new sighting and its day's range. Nil unless the alert fires.
    mutating func follow(_ sighting: Sighting, for written: Alert, isPaused: Bool, at now: Double) -> Firing? {
        let canJudge = !isPaused && sighting.isUsable && !isInAnotherUnit(than: sighting.reading)
        let reached = canJudge ? unseenCrossing(in: sighting, for: meaning ?? written) : nil
        if reached != nil { fire(at: now) }
        let fires = observe(sighting, for: written, isPaused: isPaused, at: now)
        if canJudge { noteExtreme(in: sighting, for: meaning ?? written) }
        return fires ? .atThePrice : reached.map(Firing.unseen)
    }

    private mutating func fire(at now: Double) {
        phase = .fired
        firedAt = now
        markedUntil = nil
        isSeen = false
    }

    /// Updates the state with a sighting's price, and says whether the alert fires on it.
    package mutating func observe(_ sighting: Sighting, for written: Alert, isPaused: Bool = false, at now: Double)
        -> Bool
    {
        let reading = sighting.reading
        let isUsable = !isPaused && sighting.isUsable
        if isUsable, meaning == nil, !written.isPlain { meaning = try? written.plain(at: reading) }
        let alert = meaning ?? written
        if alert.condition.isMove { earlierWorth = earlierWorth ?? sighting.earlierWorth }
        guard isUsable, !isInAnotherUnit(than: reading),
            sighting.time >= ignoresBefore ?? 0, let isMet = alert.isMet(by: reading)
        else { return false }
        let worthBefore = earlierWorth.take()
        let before = self
        noteUnit(of: reading, for: alert, at: sighting.time)
        // A total that jumps because of a purchase or a sale has crossed nothing.
        if phase == .armed, makeup != sighting.makeup {
            phase = .waiting
            day = nil
        }
        makeup = sighting.makeup
        if phase != .armed, arms(alert, sighting, isMet: isMet) { phase = .armed }

        rebasedWorth = isMet && phase == .armed ? rebasedWorth(for: alert, in: sighting, after: worthBefore) : nil
        let fires = isMet && phase == .armed && rebasedWorth == nil && !alert.isOvershot(by: reading)
        if alert.condition.isMove, isMet, fires || phase == .waiting {
            day = Day(tradingDay: sighting.tradingDay, close: reading.change.base, date: sighting.userDay?.date)
        }
        if fires { fire(at: now) }
        if sighting.isExtended, self != before { ignoresBefore = sighting.time }
        return fires
    }

    /// The worth to measure a total's move from, if only a change of base has met it. Nil if the move is real.
    ///
    /// When a market drops out of a total's day, the base changes, which can meet a move although no price has moved.
    /// The sign is that the worth `before` this sighting meets it too. The alert then waits until the worth has itself
    /// moved by the level.
    private func rebasedWorth(for alert: Alert, in sighting: Sighting, after before: Sighting.Worth?) -> Amount? {
        let reading = sighting.reading
        guard let before, let then = reading.change.base.flatMap(before.amount.percent(from:)),
            alert.isMet(byMove: then)
        else {
            return nil
        }
        // If the earlier worth predates the day's first session, as after a sleep, the day's move is real even if it
        // brings the worth back to about where it was.
        if before.amount != reading.price, sighting.userDay?.firstSession ?? 0 > before.time { return nil }
        let start = rebasedWorth ?? before.amount
        return reading.price.percent(from: start).map { $0.magnitude < alert.level } == true ? start : nil
    }

    private func arms(_ alert: Alert, _ sighting: Sighting, isMet: Bool) -> Bool {
        if phase == .waiting, !isMet { return true }
        switch alert.condition {
        case .above: return !isMet && sighting.reading.price <= alert.rearmingLevel
        case .below: return !isMet && sighting.reading.price >= alert.rearmingLevel
        case .reaches: return false
        case .move, .up, .down:
            guard let day else { return !isMet }
            let isNextDay = sighting.tradingDay.isAfter(day.tradingDay)
            let isNextDate = day.date.map { sighting.userDay?.date ?? 0 > $0 } == true
            return (isNextDay || isNextDate) && (!isMet || sighting.reading.change.base != day.close)
        }
    }
}
