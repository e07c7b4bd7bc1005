#if canImport(Glibc)
import Glibc
#else
import Darwin
import MachO
#endif

/// The running program.
package enum ThisProcess {
    package static var executable: String? {
        #if canImport(Glibc)
        let link = "/proc/self/exe"
        #else
        var size = UInt32(PATH_MAX)
        var link = [CChar](repeating: 0, count: Int(size))
        guard _NSGetExecutablePath(&link, &size) == 0 else { return nil }
        #endif
        guard let path = realpath(link, nil) else { return nil }
        defer { free(path) }
        return String(cString: path)
    }

    /// Makes a closed pipe and a file-size limit into errors that can be handled, and lets us wait for our children.
    package static func prepareSignals() {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        signal(SIGCHLD, SIG_DFL)
    }

    /// Lets go of whatever the starting host left open, so that a background process pins no pipe or disk.
    package static func detach() {
        _ = chdir("/")
        for name in Disk().names(in: "/dev/fd") {
            if let number = Int32(name), number > 2 { close(number) }
        }
    }

    package static func end(status: Int32) -> Never { _exit(status) }
}
