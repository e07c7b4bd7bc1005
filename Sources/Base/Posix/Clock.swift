import CLibrary

/// The time, in epoch seconds, the user's time zone, and the means to let some time pass.
package struct Clock: Sendable {
    package static let system: Clock = Clock(
        now: { seconds(on: CLOCK_REALTIME) }, sleep: { _ = Descriptor.wait(for: [], seconds: $0) },
        zoneOffset: { CivilTime(local: $0).offset })
    private static let daySeconds: Double = 86_400

    package let now: @Sendable () -> Double
    package let sleep: @Sendable (Double) -> Void
    /// How many seconds east of Greenwich the user is at a given time.
    package let zoneOffset: @Sendable (Double) -> Double

    package init(
        now: @escaping @Sendable () -> Double, sleep: @escaping @Sendable (Double) -> Void,
        zoneOffset: @escaping @Sendable (Double) -> Double = { _ in 0 }
    ) {
        self.now = now
        self.sleep = sleep
        self.zoneOffset = zoneOffset
    }

    /// The user's date at `time`. A date is held as the time at which it starts in UTC.
    package func date(at time: Double) -> Double {
        ((time + zoneOffset(time)) / Self.daySeconds).rounded(.down) * Self.daySeconds
    }

    /// From the user's midnight before `time` to the next, which is an hour more or less when the clocks change.
    package func day(around time: Double) -> Range<Double> {
        let date = date(at: time)
        return min(time, midnight(starting: date))..<max(time.nextUp, midnight(starting: date + Self.daySeconds))
    }

    /// A second before the user's midnight at the end of `date`.
    package func lastSecond(of date: Double) -> Double { midnight(starting: date + Self.daySeconds) - 1 }

    private func midnight(starting date: Double) -> Double { date - zoneOffset(date - zoneOffset(date)) }

    /// Seconds on a clock that never jumps, for timeouts.
    package static var uptime: Double { seconds(on: CLOCK_MONOTONIC) }

    /// Asks `isDone` every `pause` seconds until it says yes. False if `seconds` pass first.
    @discardableResult
    package static func wait(upTo seconds: Double, every pause: Double = 0.01, until isDone: () throws -> Bool) rethrows
        -> Bool
    {
        let deadline = uptime + seconds
        while try !isDone() {
            guard uptime < deadline else { return false }
            system.sleep(pause)
        }
        return true
    }

    private static func seconds(on clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return time.seconds
    }
}

extension timespec {
    var seconds: Double { Double(tv_sec) + Double(tv_nsec) / 1e9 }
}
