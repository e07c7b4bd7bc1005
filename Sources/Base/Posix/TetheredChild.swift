import CLibrary

/// A program with a pipe each way, which ends with this value or this process, however that ends. On Linux, so do the
/// programs that it starts.
package final class TetheredChild {
    package let input: Descriptor
    package let output: Descriptor
    private let errors: Descriptor
    /// The writing end of a pipe whose closing ends the child.
    private let tether: Descriptor
    private let child: Child
    private let watchdog: Watchdog?

    package init(_ path: String, _ arguments: [String], environment: [String]) throws(SystemError) {
        var pipes: [(reader: Descriptor, writer: Descriptor)] = []
        let theirs: [Descriptor]
        do {
            for _ in 0..<4 { pipes.append(try Descriptor.makePipe()) }
            theirs = [pipes[0].reader, pipes[1].writer, pipes[2].writer, pipes[3].reader]
            child = try Child(path, arguments, environment: environment, streams: theirs, flags: POSIX_SPAWN_SETPGROUP)
        } catch {
            for end in pipes.flatMap({ [$0.reader, $0.writer] }) { end.release() }
            throw error
        }
        input = pipes[0].writer
        output = pipes[1].reader
        errors = pipes[2].reader
        tether = pipes[3].writer
        // A child that is stuck connecting never sees its input close.
        #if canImport(Glibc)
        // So when the tether closes, the kernel sends SIGIO to the child's process group, which ends it.
        _ = fcntl(pipes[3].reader.raw, F_SETOWN, -child.id)
        _ = fcntl(pipes[3].reader.raw, F_SETFL, O_ASYNC)
        watchdog = nil
        #else
        // Darwin ignores SIGIO. If no watchdog can start, the child lingers only until its connection times out.
        watchdog = try? Watchdog(killing: child, whenClosed: pipes[3].reader)
        #endif
        for end in theirs { end.release() }
    }

    deinit {
        watchdog?.dismiss()
        child.end()
        for end in [input, output, errors, tether] { end.release() }
    }

    /// What the child has written to its standard error since this was last read.
    package var complaints: String {
        String(decoding: errors.isReady ? (try? errors.readSome()) ?? [] : [], as: UTF8.self)
    }
}

/// A shell that kills a child once a pipe of ours closes, as it does however this process ends.
struct Watchdog {
    private let shell: Child

    /// `tether` is the reading end of a pipe to which nothing is written.
    init(killing child: Child, whenClosed tether: Descriptor) throws(SystemError) {
        let arguments = ["-c", #"read -r line; kill -s KILL "$1""#, "tickline-watchdog", String(child.id)]
        shell = try Child("/bin/sh", arguments, environment: [], streams: [tether, nil, nil])
    }

    /// Call it before the child is reaped, after which another process may have the child's id.
    func dismiss() { shell.end() }
}
