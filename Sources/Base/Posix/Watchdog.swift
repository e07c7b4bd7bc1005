/// A shell that kills a child once a pipe of ours closes, as it does however this process ends.
struct Watchdog {
    private let shell: Child

    /// `tether` is the reading end of a pipe to which nothing is written.
    init(killing child: Child, whenClosed tether: Descriptor) throws(SystemError) {
        let arguments = ["-c", #"read -r line; kill -s KILL "$1""#, "tickline-watchdog", String(child.id)]
        shell = try Child("/bin/sh", arguments, environment: [], streams: [tether, nil, nil])
    }

    /// Must come before the child is reaped, after which its id may be another's.
    func dismiss() { shell.end() }
}
