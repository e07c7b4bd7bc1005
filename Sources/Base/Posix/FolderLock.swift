import CLibrary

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
        var code = EWOULDBLOCK
        while code == EWOULDBLOCK {
            let stamp = Disk().stamp(of: folder)
            let hasProgress = Clock.wait(upTo: Self.patienceSeconds, every: 0.003) {
                code = tryOnce(lock)
                return code != EWOULDBLOCK || Disk().stamp(of: folder) != stamp
            }
            guard hasProgress else {
                throw SystemError(
                    path: folder, code: code, reason: "is locked by another process, which may be stopped or hung")
            }
        }
        guard code == 0 else { throw SystemError(path: folder, code: code) }
    }

    /// Zero if the lock is now ours, and else the error's code.
    private func tryOnce(_ lock: Descriptor) -> Int32 {
        Suspension.postpone()
        if flock(lock.raw, LOCK_EX | LOCK_NB) == 0 { return 0 }
        let code = errno
        Suspension.allow()
        return code == EINTR ? EWOULDBLOCK : code
    }
}
