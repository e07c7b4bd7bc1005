import CLibrary

extension Disk {
    package func delete(_ path: String) {
        if (try? checkOwner(of: path.parentPath)) != nil { unlink(path) }
    }

    /// Throws for root in another user's folder, as under `sudo -E`, where our files would lock their owner out.
    ///
    /// Only root needs the check: other users can write there only if the owner has chosen to share the folder.
    func checkOwner(of folder: String) throws(SystemError) {
        guard geteuid() == 0 else { return }
        var status = stat()
        guard stat(folder, &status) == 0 else {
            return folder.parentPath == folder ? () : try checkOwner(of: folder.parentPath)
        }
        guard status.st_uid != 0 else { return }
        throw SystemError(path: folder, code: EPERM, reason: "belongs to another user, so tickline only reads there")
    }

    package func makeFolder(_ folder: String) throws(SystemError) {
        try checkOwner(of: folder)
        guard mkdir(folder, 0o700) != 0, errno != EEXIST else { return }
        guard errno == ENOENT, folder.parentPath != folder else { throw SystemError(path: folder, code: errno) }
        try makeFolder(folder.parentPath)
        guard mkdir(folder, 0o700) == 0 || errno == EEXIST else { throw SystemError(path: folder, code: errno) }
    }

    package func makePrivate(_ path: String) {
        var status = stat()
        if stat(path, &status) == 0, status.st_mode & 0o077 != 0 { chmod(path, status.st_mode & 0o700) }
    }

    package func tryWriting(in folder: String) throws {
        guard access(folder, F_OK) == 0 || errno != ENOENT || folder.parentPath == folder else {
            try checkLinks(to: folder)
            return try tryWriting(in: folder.parentPath)
        }
        let path = folder + "/.tickline-trial"
        try locking(path) {
            defer { unlink(path) }
            // Smaller files can live in a directory's own blocks, and so fit on a full disk.
            try replace(path, with: [UInt8](repeating: 10, count: 8_192), .synced)
        }
    }

    /// Locks the folder of the real file, so that links to one file share a lock.
    package func locking<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        try makeFolder(path.parentPath)
        let folder = Self.resolving(path).real.parentPath
        if access(path, F_OK) != 0 { try checkLinks(to: path) }
        try checkOwner(of: folder)
        return try FolderLock(folder: folder).holding(body)
    }

    package func replace(_ path: String, with bytes: [UInt8], _ durability: Durability) throws(SystemError) {
        try replace(path, durability) { draft throws(SystemError) in try draft.send(bytes) }
    }

    package func copy(_ path: String, to other: String) throws(SystemError) {
        let source = try Descriptor(opening: path, O_RDONLY)
        defer { source.release() }
        guard stamp(of: path)?.isPlainFile == true else { throw .notAPlainFile(path) }
        try replace(other, .synced) { draft throws(SystemError) in
            while case let bytes = try source.readSome(), !bytes.isEmpty { try draft.send(bytes) }
        }
    }

    private func replace(_ path: String, _ durability: Durability, fill: (Descriptor) throws(SystemError) -> Void)
        throws(SystemError)
    {
        let target = Self.resolving(path).real
        var old = stat()
        let exists = stat(target, &old) == 0
        if exists, !old.isOfType(mode_t(S_IFREG)) { throw .notAPlainFile(path) }
        if exists, durability == .synced { try attempt(path) { access(target, W_OK) } }
        // A file's draft always has the same name, so the next writer clears whatever a killed one left.
        let draft = target.parentPath + "/." + target.lastPathComponent + ".tickline-draft"
        unlink(draft)
        do throws(SystemError) {
            let file = try Descriptor(opening: draft, O_WRONLY | O_CREAT | O_EXCL)
            defer { file.release() }
            if exists { fchmod(file.raw, old.st_mode & 0o777 | 0o600) }
            try fill(file)
            if durability == .synced { try attempt(path) { file.flush() } }
            if durability == .expendable, Self.swapIn(draft, for: target) { return }
            try attempt(path) { rename(draft, target) }
        } catch {
            unlink(draft)
            throw SystemError(path: path, code: error.code)
        }
        guard durability == .synced else { return }
        let folder = try Descriptor(opening: target.parentPath, O_RDONLY)
        defer { folder.release() }
        _ = folder.flush()
    }

    /// Replaces a file without `rename`, at which ext4 would write the new one to the disk. False if there is no old
    /// file, or the system cannot swap two.
    private static func swapIn(_ draft: String, for target: String) -> Bool {
        #if canImport(Glibc)
        guard renameat2(AT_FDCWD, draft, AT_FDCWD, target, UInt32(RENAME_EXCHANGE)) == 0 else { return false }
        unlink(draft)
        return true
        #else
        return false
        #endif
    }

    package func append(_ bytes: [UInt8], to path: String, after length: Int) throws(SystemError) {
        let file = try Descriptor(opening: path, O_WRONLY | O_APPEND)
        defer { file.release() }
        do throws(SystemError) {
            try attempt(path) { ftruncate(file.raw, off_t(length)) }
            try file.send(bytes)
            try attempt(path) { file.flush() }
        } catch {
            ftruncate(file.raw, off_t(length))
            throw error
        }
    }

    package func writeInPlace(_ path: String, with bytes: [UInt8]) throws(SystemError) {
        let file = try Descriptor(claiming: path)
        defer { file.release() }
        try file.send(bytes)
    }

    package func writeAtEnd(_ path: String, with bytes: [UInt8]) throws(SystemError) {
        let file = try Descriptor(claiming: path, O_APPEND)
        defer { file.release() }
        try file.send(bytes)
    }
}

extension Descriptor {
    /// Returns once what was written would survive a power cut, or with -1 as `fsync` does.
    fileprivate func flush() -> Int32 {
        #if !canImport(Glibc)
        // Darwin's `fsync` leaves the bytes in the drive's cache, but it is all that some file systems have.
        if fcntl(raw, F_FULLFSYNC) == 0 { return 0 }
        #endif
        return fsync(raw)
    }
}

/// A lock on a folder itself, so there is no lock file to leave behind.
private struct FolderLock {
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
