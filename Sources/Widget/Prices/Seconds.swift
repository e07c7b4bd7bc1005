import Formats

/// Lengths of time, and words for them.
package enum Seconds {
    package static let minute: Double = 60
    package static let hour: Double = 3_600
    package static let day: Double = 86_400
    package static let week: Double = 604_800
    /// The longest that a market usually goes without a trade.
    package static let longWeekend: Double = 4 * 86_400
    /// How far ahead another clock may run before its times count as the future.
    package static let clockSkew: Double = 60

    /// The start of the day, minute or other `period` that `time` is in, counting periods from zero.
    package static func start(of period: Double, containing time: Double) -> Double {
        (time / period).rounded(.down) * period
    }

    /// The wait after so many `failures` in a row: `first`, and then twice as long each time, up to `last`.
    package static func backOff(from first: Double, to last: Double, failures: Int) -> Double {
        min(first * Double(1 << min(failures - 1, 12)), last)
    }

    /// `7m`, `2h`, `3d`.
    package static func brief(_ seconds: Double) -> String {
        let (count, unit) = largestUnit(in: seconds)
        return String(count) + unit.prefix(1)
    }

    /// `40 seconds`, `5 minutes`, `1 hour`.
    package static func spelled(_ seconds: Double) -> String {
        guard seconds >= minute else { return counted(Int(max(0, seconds)), "second") }
        let (count, unit) = largestUnit(in: seconds)
        return counted(count, unit)
    }

    package static func ago(_ seconds: Double) -> String { seconds < minute ? "just now" : spelled(seconds) + " ago" }

    private static func largestUnit(in seconds: Double) -> (count: Int, unit: String) {
        if seconds >= day { return (Int(seconds / day), "day") }
        return seconds >= hour ? (Int(seconds / hour), "hour") : (Int(max(0, seconds) / minute), "minute")
    }
}
