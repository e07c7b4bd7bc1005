import Formats

#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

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

    package var year: Int { Int(parts.tm_year) + 1900 }
    package var month: Int { Int(parts.tm_mon) + 1 }
    package var day: Int { Int(parts.tm_mday) }
    /// 0 is Sunday.
    package var weekday: Int { Int(parts.tm_wday) }

    package var monthName: String { Self.monthNames[month - 1] }
    package var weekdayName: String { ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][weekday] }
    package var clockText: String { Self.pair(parts.tm_hour) + ":" + Self.pair(parts.tm_min) }
    package var dayText: String { "\(day) \(monthName)" }
    package var isoDate: String { "\(year)-\(Self.pair(parts.tm_mon + 1))-\(Self.pair(parts.tm_mday))" }

    private static func pair(_ number: Int32) -> String { String(number).zeroPadded(to: 2) }

    /// `2026-10-09T20:00:00.250Z`.
    package static func isoText(_ time: Double) -> String {
        let civil = CivilTime(time)
        let milliseconds = String(Int((time - time.rounded(.down)) * 1000)).zeroPadded(to: 3)
        return "\(civil.isoDate)T\(civil.clockText):\(pair(civil.parts.tm_sec)).\(milliseconds)Z"
    }

    /// The local time of day, or the date if that was not today.
    package static func brief(_ time: Double, now: Double) -> String {
        let then = CivilTime(local: time)
        let today = CivilTime(local: now)
        if then.year != today.year { return then.isoDate }
        return then.parts.tm_yday == today.parts.tm_yday ? then.clockText : then.dayText
    }

    /// Reads a date, then maybe a time, a fraction and an offset. Without an offset it is taken as UTC.
    package static func parse(iso text: String) -> Double? {
        var rest = Array(text.utf8)[...]
        func number(digits: Int, after separators: String = "", in range: ClosedRange<Int32>) -> Int32? {
            if let next = rest.first, separators.utf8.contains(next) { rest.removeFirst() }
            let field = rest.prefix(digits).prefix { Unicode.Scalar($0).isASCIIDigit }
            rest = rest.dropFirst(field.count)
            let value = field.reduce(0) { $0 * 10 + Int32($1 - 48) }
            return field.count == digits && range.contains(value) ? value : nil
        }
        guard let year = number(digits: 4, in: 1970...2999), let month = number(digits: 2, after: "-", in: 1...12),
            let day = number(digits: 2, after: "-", in: 1...31)
        else { return nil }
        var parts = tm()
        parts.tm_year = year - 1900
        parts.tm_mon = month - 1
        parts.tm_mday = day
        if rest.isEmpty { return Double(timegm(&parts)) }
        guard let hour = number(digits: 2, after: "T ", in: 0...23),
            let minute = number(digits: 2, after: ":", in: 0...59),
            let second = number(digits: 2, after: ":", in: 0...60)
        else { return nil }
        parts.tm_hour = hour
        parts.tm_min = minute
        parts.tm_sec = second
        let fraction = rest.prefix { $0 == UInt8(ascii: ".") || Unicode.Scalar($0).isASCIIDigit }
        rest = rest.dropFirst(fraction.count)
        let extra = fraction.first == UInt8(ascii: ".") ? Double(String(decoding: fraction, as: UTF8.self)) : nil
        let time = Double(timegm(&parts)) + (extra ?? 0)
        guard let sign = rest.popFirst(), sign != UInt8(ascii: "Z") else { return time }
        guard "+-".utf8.contains(sign), let hours = number(digits: 2, in: 0...23),
            let minutes = number(digits: 2, after: ":", in: 0...59)
        else { return nil }
        return time - Double((hours * 60 + minutes) * 60) * (sign == UInt8(ascii: "-") ? -1 : 1)
    }
}
