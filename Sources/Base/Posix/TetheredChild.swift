import CLibrary

/// A program with a pipe each way, which ends with this value or this process, however that ends.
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
            child = try Child(path, arguments, environment: environment, streams: theirs)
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
        // So when the tether closes, the kernel sends the child SIGIO, which ends it.
        _ = fcntl(pipes[3].reader.raw, F_SETOWN, child.id)
        _ = fcntl(pipes[3].reader.raw, F_SETFL, O_ASYNC)
        watchdog = nil
        #else
        // Darwin ignores SIGIO. If no watchdog can start, the child lingers only until its connection times out.
        watchdog = try? Watchdog(sending: "KILL", to: child.id, whenClosed: pipes[3].reader)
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

/// A shell that signals a process once a pipe of ours closes, as it does however this process ends.
struct Watchdog {
    private let shell: Child

    /// `tether` is the reading end of a pipe to which nothing is written. A negative `id` stands for a process group.
    init(sending signal: String, to id: pid_t, whenClosed tether: Descriptor) throws(SystemError) {
        let arguments = ["-c", #"read -r line; kill -s "$1" -- "$2""#, "tickline-watchdog", signal, String(id)]
        // In a group of its own, it outlives a signal to ours.
        shell = try Child(
            "/bin/sh", arguments, environment: [], streams: [tether, nil, nil], flags: POSIX_SPAWN_SETPGROUP)
    }

    /// Call it before the child is reaped, after which another process may have the child's id.
    func dismiss() { shell.end() }
}
