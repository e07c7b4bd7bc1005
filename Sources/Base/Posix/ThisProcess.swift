import CLibrary

/// The running program.
package enum ThisProcess {
    /// The path that we were started by, with its links, so that after an upgrade it leads to the new version.
    package static var executable: String? {
        guard let real = realExecutable else { return nil }
        guard var path = CommandLine.arguments.first.flatMap(Environment.process.locate) else { return real }
        if !path.hasPrefix("/"), let folder = resolved(".") { path = folder + "/" + path }
        // A program can be started under any name.
        return resolved(path) == real ? path : real
    }

    private static var realExecutable: String? {
        #if canImport(Glibc)
        let link = "/proc/self/exe"
        #else
        var size = UInt32(PATH_MAX)
        var link = [CChar](repeating: 0, count: Int(size))
        guard _NSGetExecutablePath(&link, &size) == 0 else { return nil }
        #endif
        return resolved(link)
    }

    private static func resolved(_ link: UnsafePointer<CChar>) -> String? {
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
        // On Darwin, `Child` has passed none on, and closing one that a system library guards would kill us.
        #if canImport(Glibc)
        for name in Disk().names(in: "/dev/fd") {
            if let number = Int32(name), number > 2 { close(number) }
        }
        #endif
    }

    package static func end(status: Int32) -> Never { _exit(status) }
}
