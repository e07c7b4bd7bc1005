#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// A lock on a folder itself, so there is no lock file to leave behind.
struct FolderLock {
    /// How long to wait while nothing in the folder changes. A queue of writers that moves may take longer.
    private static let patienceSeconds = 8.0

    let folder: String

    func holding<Result>(_ body: () throws -> Result) throws -> Result {
        let lock = try Descriptor(opening: folder, O_RDONLY | O_DIRECTORY)
        defer { lock.release() }
        try acquire(lock)
        defer {
            // A child that is being started shares the descriptor for a moment, so closing alone may not unlock.
            _ = flock(lock.raw, LOCK_UN)
            Suspension.allow()
        }
        return try body()
    }

    private func acquire(_ lock: Descriptor) throws(SystemError) {
        var lastChange: (stamp: FileStamp?, time: Double) = (nil, Clock.uptime)
        while true {
            Suspension.postpone()
            if flock(lock.raw, LOCK_EX | LOCK_NB) == 0 { return }
            let code = errno
            Suspension.allow()
            guard code == EWOULDBLOCK || code == EINTR else { throw SystemError(path: folder, code: code) }
            let stamp = Disk().stamp(of: folder)
            if stamp != lastChange.stamp { lastChange = (stamp, Clock.uptime) }
            guard Clock.uptime - lastChange.time < Self.patienceSeconds else {
                throw SystemError(
                    path: folder, code: code, reason: "is locked by another process, which may be stopped or hung")
            }
            Clock.system.sleep(0.003)
        }
    }
}

/// Makes Ctrl-Z wait until no lock is held, since a process that stops inside one would hold up all the others.
///
/// Blocking the signal would not do: another thread would take it, and stop them all.
private enum Suspension {
    private static let state = Guarded<(holders: Int, handler: (@convention(c) (Int32) -> Void)?)>((0, nil))
    /// A signal handler can reach nothing but a global.
    nonisolated(unsafe) private static var isWaiting: sig_atomic_t = 0

    static func postpone() {
        state.update { state in
            if state.holders == 0 { state.handler = signal(SIGTSTP) { _ in Suspension.isWaiting = 1 } }
            state.holders += 1
        }
    }

    static func allow() {
        state.update { state in
            state.holders -= 1
            guard state.holders == 0 else { return }
            signal(SIGTSTP, state.handler)
            guard isWaiting == 1 else { return }
            isWaiting = 0
            raise(SIGTSTP)
        }
    }
}
