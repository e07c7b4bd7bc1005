import CLibrary
import Formats

/// A zone of the system's time zone database, such as `America/New_York`.
package struct TimeZone {
    private let path: String

    /// Nil if the system lacks the zone. The C library would silently use UTC.
    package init?(named name: String, in environment: Environment = .process) {
        path = (environment["TZDIR"] ?? "/usr/share/zoneinfo") + "/" + name
        guard name.utf8.count < 64,
            name.unicodeScalars.allSatisfy({ $0.isASCIIAlphanumeric || "/_+-".unicodeScalars.contains($0) }),
            Disk().stamp(of: path)?.isPlainFile == true
        else { return nil }
    }

    /// Seconds east of Greenwich at each of the times.
    package func offsets(at times: [Double]) -> [Double] {
        // The C library knows one zone at a time, and takes it from the environment.
        Environment.lock.holding {
            let own = getenv("TZ").map { String(cString: $0) }
            setenv("TZ", ":" + path, 1)
            tzset()
            defer {
                _ = own.map { setenv("TZ", $0, 1) } ?? unsetenv("TZ")
                tzset()
            }
            return times.map { time in
                var seconds = time_t(time)
                var parts = tm()
                localtime_r(&seconds, &parts)
                return Double(parts.tm_gmtoff)
            }
        }
    }
}
