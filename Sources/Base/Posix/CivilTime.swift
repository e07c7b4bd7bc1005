import CLibrary
import Formats

/// A date and a time of day. The C library does the calendar, since Foundation without ICU knows no time zones.
package struct CivilTime {
    package static let monthNames: [String] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ]

    private var parts = tm()

    package init(local time: Double) {
        var seconds = time_t(time)
        Environment.lock.holding { _ = localtime_r(&seconds, &parts) }
    }

    /// The time at `offset` seconds east of Greenwich.
    package init(_ time: Double, offset: Double = 0) {
        var seconds = time_t(time + offset)
        gmtime_r(&seconds, &parts)
    }

    /// Seconds east of Greenwich.
    var offset: Double { Double(parts.tm_gmtoff) }
    package var year: Int { Int(parts.tm_year) + 1900 }
    package var month: Int { Int(parts.tm_mon) + 1 }
    package var day: Int { Int(parts.tm_mday) }
    /// 0 is Sunday.
    package var weekday: Int { Int(parts.tm_wday) }

    package var monthName: String { Self.monthNames[month - 1] }
    package var weekdayName: String { ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][weekday] }
    /// `09:30`.
    package var clockText: String { Self.pair(parts.tm_hour) + ":" + Self.pair(parts.tm_min) }
    /// `9 Oct`.
    package var dayText: String { "\(day) \(monthName)" }
    package var isoDate: String { "\(year)-\(Self.pair(parts.tm_mon + 1))-\(Self.pair(parts.tm_mday))" }

    private static func pair(_ number: Int32) -> String { String(number).zeroPadded(to: 2) }

    /// `2026-10-09T20:00:00.250Z`.
    package static func isoText(_ time: Double) -> String {
        let civil = CivilTime(time)
        let milliseconds = String(Int((time - time.rounded(.down)) * 1000)).zeroPadded(to: 3)
        return "\(civil.isoDate)T\(civil.clockText):\(pair(civil.parts.tm_sec)).\(milliseconds)Z"
    }

    /// The start, in UTC, of the year that `time` is in.
    package static func newYear(before time: Double) -> Double { parse(iso: "\(CivilTime(time).year)-01-01") ?? time }

    /// The local time of day, or the date if that was not today.
    package static func brief(_ time: Double, now: Double) -> String {
        let then = CivilTime(local: time)
        let today = CivilTime(local: now)
        if then.year != today.year { return then.isoDate }
        return then.parts.tm_yday == today.parts.tm_yday ? then.clockText : then.dayText
    }
}
