import CLibrary

/// A lock that one process holds until it lets go, and that the kernel frees however it ends.
package struct ProcessLock {
    /// The lock files that this process holds, by inode. They are never opened again, since closing any descriptor of
    /// a file drops the process's lock on it.
    private static let held = Guarded<[UInt64: (label: String, file: Descriptor)]>([:])

    package let path: String

    package init(path: String) { self.path = path }

    private static var wholeFile: flock {
        var lock = flock()
        lock.l_type = Int16(F_WRLCK)
        lock.l_whence = Int16(SEEK_SET)
        return lock
    }

    /// False if another process has it. `label` is for others to read, and says what sort of holder this is.
    package func acquire(label: String) throws(SystemError) -> Bool {
        let file = try Descriptor(claiming: path)
        var lock = Self.wholeFile
        guard fcntl(file.raw, F_SETLK, &lock) == 0 else {
            file.release()
            return false
        }
        ftruncate(file.raw, 0)
        // A full disk leaves the lock without a label. At worst, another process then tries in vain to replace us.
        try? file.send(label)
        if let inode { Self.held.update { $0[inode] = (label, file) } }
        return true
    }

    package func release() {
        inode.flatMap { inode in Self.held.update { $0.removeValue(forKey: inode) } }?.file.release()
    }

    private var inode: UInt64? { Disk().stamp(of: path)?.inode }

    /// Nil unless this process is the holder.
    private var ownLabel: String? {
        let held = Self.held.value
        return held.isEmpty ? nil : inode.flatMap { held[$0]?.label }
    }

    /// What the holder passed to `acquire`.
    package var label: String {
        ownLabel ?? String(decoding: (try? Disk().contents(of: path, limit: 100)) ?? [], as: UTF8.self)
    }

    /// The holder's process id. Asking takes no lock, so it never gets in a starting holder's way.
    package var holder: Int32? {
        guard ownLabel == nil else { return getpid() }
        guard let file = try? Descriptor(opening: path, O_RDONLY) else { return nil }
        defer { file.release() }
        var lock = Self.wholeFile
        return fcntl(file.raw, F_GETLK, &lock) == 0 && lock.l_type != Int16(F_UNLCK) ? lock.l_pid : nil
    }

    /// Ends the holder, and its process group if it leads a session. False if the lock is still held.
    package func stopHolder() -> Bool {
        for signal in [SIGTERM, SIGKILL] {
            // The id is 0 for a holder in another container, and that would signal our own group.
            guard let id = holder, id > 0, id != getpid() else { break }
            kill(getsid(id) == id ? -id : id, signal)
            if Clock.wait(upTo: 2, until: { holder != id }) { return true }
        }
        return holder == nil
    }
}
