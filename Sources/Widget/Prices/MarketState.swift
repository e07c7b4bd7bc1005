/// How far a price can be trusted, and why it may not be moving.
package enum MarketState: String, CaseIterable, Sendable {
    case pending, unknown, stale, pre, post, closed, live

    package init?(name: String) {
        guard let state = Self.allCases.first(where: { $0.rawValue.equalsIgnoringCase(name) }) else { return nil }
        self = state
    }

    package var isExtended: Bool { self == .pre || self == .post }
}

extension Quote {
    /// Seconds between refreshes of a closed market.
    package static let closedPeriod: Double = 15 * Seconds.minute

    /// A listing with no trade for this long is taken to be suspended. China's New Year shuts its markets for ten days.
    package static let longestHoliday: Double = 2 * Seconds.week

    /// The trading hours, or nil for a market that trades round the clock.
    package var sessionHours: TradingHours? { hours?.isRoundTheClock == true || effectiveKind == .crypto ? nil : hours }

    package func state(at now: Double, extendedHours: Bool) -> MarketState {
        // An answer from the future means that the clock has jumped, so its age is unknown.
        if checked > now + Seconds.clockSkew || now >= staleTime(extendedHours: extendedHours) { return .stale }
        return marketState(at: now, extendedHours: extendedHours)
    }

    /// The state, leaving aside how old our answer is.
    package func marketState(at now: Double, extendedHours: Bool) -> MarketState {
        if let declaredState {
            // Without a last close to show instead, an extended price keeps its mark.
            return declaredState.isExtended && !extendedHours && plausibleClose != nil ? .closed : declaredState
        }
        if extendedHours, let extended, now < extended.until { return extended.state }
        // A coin trades all day, so it counts as closed only after a whole day without a trade.
        if effectiveKind == .crypto, hours != nil, now - time < Seconds.day { return .live }
        guard let hours = sessionHours else { return now - time < Seconds.hour ? .live : .closed }
        return hours.isUsuallyOpen(at: now) && time >= hours.lastOpen(at: now) ? .live : .closed
    }

    /// When the price turns stale unless another good answer comes: after three refresh periods, and at least a
    /// minute, or five for a fed price. Outside trading hours those count from the next opening. A trade older than any
    /// holiday is always stale.
    package func staleTime(extendedHours: Bool) -> Double {
        var start = checked
        var period = period ?? 0
        // The state at our last answer decides, since a mid-session price does not become a closing price with time.
        if marketState(at: checked, extendedHours: extendedHours) == .closed {
            if let hours = sessionHours, !hours.isUsuallyOpen(at: checked) {
                start = hours.nextOpen(after: checked)
            } else if !isAwaitingFirstTrade(at: checked) {
                period = max(period, Self.closedPeriod)
            }
        }
        let least = source == Self.feedSource ? 5 * Seconds.minute : Seconds.minute
        return min(time + Self.longestHoliday, start + max(least, 3 * period))
    }

    /// When time alone may next change the state.
    package func nextChangeOfState(after now: Double, extendedHours: Bool) -> Double {
        let close = sessionHours.map { $0.lastOpen(at: now) + $0.close - $0.open } ?? time + Seconds.hour
        let times = [staleTime(extendedHours: extendedHours), extended?.until ?? .infinity, close]
        return times.filter { $0 > now }.min() ?? .infinity
    }

    /// Whether it had not traded for two weeks at our last answer, as when it is suspended.
    package var isDormant: Bool { checked - time >= Self.longestHoliday }

    /// Whether the price can be expected to move soon, however old our answer is.
    package func isTrading(at now: Double, extendedHours: Bool) -> Bool {
        guard now - time < Self.longestHoliday else { return false }
        return marketState(at: now, extendedHours: extendedHours) != .closed || isAwaitingFirstTrade(at: now)
            || (extendedHours && sessionHours?.extendedState(at: now) != nil)
    }

    /// Whether it is just after the opening, when a delayed exchange has no trade to show yet.
    private func isAwaitingFirstTrade(at now: Double) -> Bool {
        guard let hours = sessionHours, effectiveKind != .fund else { return false }
        return time < hours.open && (0..<30 * Seconds.minute).contains(now - hours.open)
    }
}
