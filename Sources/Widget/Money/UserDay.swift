import Posix
import Prices

/// The calendar day, in the user's own time zone, that a total's change is for.
///
/// Markets open and close at different times, so the last moves of a portfolio's parts are of different days. Only
/// those of this day add up to a change that ever happened.
package struct UserDay: Sendable {
    /// The date, given as the time at which it starts in UTC.
    package let date: Double
    let times: Range<Double>

    /// Today or, if none of the holdings has traded yet, the last day on which one did.
    init(of holdings: [Reading?], at now: Double, on clock: Clock) {
        let lastTrade = holdings.lazy.compactMap { $0?.isDormant == false ? $0?.sessionTime : nil }.max()
        let time = min(lastTrade ?? now, now)
        date = clock.date(at: time)
        times = clock.day(around: time)
    }

    /// Whether the reading's session was on this day, or it is a fund's price that came since the day began.
    ///
    /// A fund's arrival starts no new day. Otherwise Friday's price, coming on Saturday, would hide all else of Friday.
    func includes(_ reading: Reading) -> Bool {
        times.contains(reading.sessionTime) || reading.quote?.arrival.map { $0 >= times.lowerBound } == true
    }

    /// The price from which the reading's change on this day is measured. If it did not trade on this day, that is its
    /// present price, so it adds no change.
    func openingPrice(of reading: Reading) -> Amount? {
        if includes(reading) { return reading.day.base }
        // In Europe, New York's after-hours run past midnight. The session before them belongs to yesterday.
        let tradesAfterHours = reading.extendedSession == .post && times.contains(reading.tradeTime)
        return tradesAfterHours ? reading.change.base : reading.price
    }
}

extension Reading {
    /// The time of the last trade, except that after-hours trades are dated by the close that they follow.
    fileprivate var sessionTime: Double { extendedSession == .post ? regularTime : tradeTime }
}
