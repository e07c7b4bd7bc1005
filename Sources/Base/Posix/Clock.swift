#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// The time, in epoch seconds, and the means to let some pass.
package struct Clock: Sendable {
    package static let system: Clock = Clock(
        now: { seconds(on: CLOCK_REALTIME) }, sleep: { _ = Descriptor.wait(for: [], seconds: $0) })

    package let now: @Sendable () -> Double
    package let sleep: @Sendable (Double) -> Void

    package init(now: @escaping @Sendable () -> Double, sleep: @escaping @Sendable (Double) -> Void) {
        self.now = now
        self.sleep = sleep
    }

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
