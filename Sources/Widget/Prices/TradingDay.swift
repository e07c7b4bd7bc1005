/// The day on which a price was traded, as its exchange counts days: from one pre-market to the next.
package struct TradingDay: Equatable, Sendable {
    /// When its regular hours begin. Without known hours, that is midnight in UTC.
    package let open: Double

    package init(open: Double) { self.open = open }

    package init(at time: Double, hours: TradingHours?) {
        open =
            hours.map { $0.lastOpen(at: time + $0.open - $0.earlyOpen) }
            ?? Seconds.start(of: Seconds.day, containing: time)
    }

    /// Half a day's margin tells a later day from a mere shift in this one's opening, as when the clocks change.
    package func isAfter(_ other: TradingDay) -> Bool { open > other.open + Seconds.day / 2 }

    /// The day before, or Friday before a Monday. Holidays are not known.
    package var weekdayBefore: TradingDay { TradingDay(open: open - Seconds.day).latestWeekday }

    /// The day itself, or Friday for a Saturday or a Sunday.
    package var latestWeekday: TradingDay {
        // Six hours after it opens, every exchange is on the same date as Greenwich. 5 January 1970 was a Monday.
        let days = ((open + 6 * Seconds.hour) / Seconds.day).rounded(.down)
        let sinceFriday = (days - 4).truncatingRemainder(dividingBy: 7) - 4
        return TradingDay(open: open - max(0, sinceFriday) * Seconds.day)
    }
}

extension Quote {
    /// That of its latest price, which may be from extended hours.
    package var tradingDay: TradingDay { TradingDay(at: latestTime, hours: hours) }

    /// The trading day of its last price in regular hours.
    package var regularDay: TradingDay { TradingDay(at: time, hours: hours) }

    /// When the hours of its latest price began: the pre-market's, or else the regular ones.
    package var sessionStart: Double {
        guard let hours, extended?.state == .pre else { return tradingDay.open }
        return tradingDay.open - (hours.open - hours.earlyOpen)
    }

    /// When its latest price was traded, which may be in extended hours.
    package var latestTime: Double { extended?.time ?? time }

    /// Whether it has traded since its exchange last opened, allowing for prices that come `delay` seconds late. On a
    /// holiday it has not. A fund, or a market without sessions, must only have traded within a long weekend.
    package func isOfLatestSession(at now: Double, delay: Double) -> Bool {
        guard let hours = sessionHours, kind != .fund else { return now - time < Seconds.longWeekend + Seconds.day }
        return !TradingDay(open: hours.lastOpen(at: now - delay)).latestWeekday.isAfter(regularDay)
    }

    /// Whether its latest price is of the same trading day as `time`. Without known hours, midnight in UTC may fall in
    /// mid-session, so the two must instead be less than `seconds` apart.
    package func isOfSameDay(as time: Double, orWithin seconds: Double) -> Bool {
        hours == nil ? abs(latestTime - time) < seconds : tradingDay == TradingDay(at: time, hours: hours)
    }
}
