import CLibrary

/// A program that we started, without a shell.
package struct Child: Sendable {
    /// Held while a child starts, so that it inherits no pipe that is not yet marked close-on-exec.
    static let spawning = Lock()
    #if canImport(Glibc)
    /// `POSIX_SPAWN_SETSID`, which glibc declares only under `_GNU_SOURCE`.
    private static let newSession: Int32 = 0x80
    private static let onlyNamedStreams: Int32 = 0
    #else
    private static let newSession: Int32 = POSIX_SPAWN_SETSID
    /// Keeps every other descriptor from the child, which on Darwin cannot safely close them itself.
    private static let onlyNamedStreams: Int32 = POSIX_SPAWN_CLOEXEC_DEFAULT
    #endif

    let id: pid_t

    /// Starts a program in a session of its own, holding none of our streams: a host would wait for those to close.
    package init(detaching path: String, _ arguments: [String], environment: [String]) throws(SystemError) {
        try self.init(path, arguments, environment: environment, streams: [nil, nil, nil], flags: Self.newSession)
    }

    /// Starts a program with a pipe each way. However this process ends, the program's process group then gets SIGTERM.
    package static func conversing(with path: String, _ arguments: [String], environment: [String]) throws(SystemError)
        -> (child: Child, input: Descriptor, output: Descriptor)
    {
        let input = try Descriptor.makePipe()
        defer { input.reader.release() }
        let output = try Descriptor.makePipe()
        defer { output.writer.release() }
        let tether = try Descriptor.makePipe()
        defer { tether.reader.release() }
        // A bar pauses our whole group while it is hidden, so the program joins that, unless it is somebody else's.
        let leadsGroup = getpgrp() == getpid()
        let child = try Child(
            path, arguments, environment: environment, streams: [input.reader, output.writer, nil],
            flags: leadsGroup ? 0 : POSIX_SPAWN_SETPGROUP)
        _ = try? Watchdog(sending: "TERM", to: leadsGroup ? -getpid() : -child.id, whenClosed: tether.reader)
        return (child, input.writer, output.reader)
    }

    /// `streams` become the child's descriptors 0, 1, 2 and so on, with nil for the null device.
    init(_ path: String, _ arguments: [String], environment: [String], streams: [Descriptor?], flags: Int32 = 0)
        throws(SystemError)
    {
        #if canImport(Glibc)
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        #else
        var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?) = (nil, nil)
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let words = ([path] + arguments).map { strdup($0) } + [nil]
        let variables = environment.map { strdup($0) } + [nil]
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for word in words + variables { free(word) }
        }
        for (number, stream) in streams.enumerated() {
            if let stream {
                posix_spawn_file_actions_adddup2(&actions, stream.raw, Int32(number))
            } else {
                posix_spawn_file_actions_addopen(&actions, Int32(number), "/dev/null", O_RDWR, 0)
            }
        }
        // Hosts start us with signals ignored or blocked, which a child must not inherit.
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        let allFlags = flags | Self.onlyNamedStreams | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
        posix_spawnattr_setflags(&attributes, Int16(allFlags))

        var id: pid_t = 0
        let code = Self.spawning.holding { posix_spawn(&id, path, &actions, &attributes, words, variables) }
        guard code == 0 else { throw SystemError(path: path, code: code) }
        self.id = id
    }

    /// The exit status if the child has ended, which also keeps it from lingering as a zombie.
    package func reap(waiting: Bool = false) -> Int32? {
        var status: Int32 = 0
        guard (try? attempt("wait") { waitpid(id, &status, waiting ? 0 : WNOHANG) }) != 0 else { return nil }
        // As in a shell, an end by a signal is 128 plus its number.
        let (fatalSignal, exitCode) = (status & 0x7F, status >> 8 & 0xFF)
        return fatalSignal == 0 ? exitCode : 128 + fatalSignal
    }

    /// The exit status, or nil if the child is still running after `seconds`.
    func reap(within seconds: Double) -> Int32? {
        var status: Int32?
        Clock.wait(upTo: seconds) {
            status = reap()
            return status != nil
        }
        return status
    }

    /// The exit status of a detached child. If it still runs at `deadline` on `Clock.uptime`, its whole process group
    /// is killed and the result is nil.
    package func finish(by deadline: Double) -> Int32? {
        if let status = reap(within: deadline - Clock.uptime) { return status }
        kill(-id, SIGKILL)
        end()
        return nil
    }

    /// Kills and reaps the child. It must not have been reaped before, or another process may have its id.
    func end() {
        kill(id, SIGKILL)
        _ = reap(waiting: true)
    }
}
