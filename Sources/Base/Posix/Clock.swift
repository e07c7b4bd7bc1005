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

    private static func seconds(on clock: clockid_t) -> Double {
        var time = timespec()
        clock_gettime(clock, &time)
        return time.seconds
    }
}

extension timespec {
    var seconds: Double { Double(tv_sec) + Double(tv_nsec) / 1e9 }
}
