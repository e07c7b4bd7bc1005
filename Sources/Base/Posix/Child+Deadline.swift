#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

extension Child {
    /// The exit status of a detached child. Nil if it is still running at `deadline` on `Clock.uptime`, and is then
    /// ended with all that it started.
    package func finish(by deadline: Double) -> Int32? {
        while true {
            if let status = reap() { return status }
            guard Clock.uptime < deadline else { break }
            Clock.system.sleep(0.02)
        }
        kill(-id, SIGKILL)
        end()
        return nil
    }
}
