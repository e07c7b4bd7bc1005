#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// The real file system.
package struct Disk: FileSystem {
    package init() {}

    package func contents(of path: String, limit: Int) throws(SystemError) -> [UInt8]? {
        let file: Descriptor
        do { file = try Descriptor(opening: path, O_RDONLY) } catch {
            guard error.code == ENOENT else { throw error }
            try checkLinks(to: path)
            return nil
        }
        defer { file.release() }
        var status = stat()
        try attempt(path) { fstat(file.raw, &status) }
        // A pipe that nobody writes to would read as an empty file.
        guard status.st_mode & S_IFMT != S_IFIFO else { throw .notAPlainFile(path) }
        guard status.st_size <= limit else { throw SystemError(path: path, code: EFBIG) }
        // Asking for one byte more than there is finds the end in a single call.
        var bytes = try file.readSome(limit: Int(status.st_size) + 1)
        while bytes.count != status.st_size, case let more = try file.readSome(), !more.isEmpty {
            bytes += more
            guard bytes.count <= limit else { throw SystemError(path: path, code: EFBIG) }
        }
        return bytes
    }

    /// For a path that leads nowhere: throws if that is because of a link, as when its disk is not mounted.
    func checkLinks(to path: String) throws(SystemError) {
        var status = stat()
        guard lstat(path, &status) == 0 else {
            return path.parentPath == path ? () : try checkLinks(to: path.parentPath)
        }
        guard status.st_mode & S_IFMT == S_IFLNK, stat(path, &status) != 0 else { return }
        throw SystemError(path: path, code: ENOENT, reason: "the link \(path) leads nowhere")
    }

    package func stamp(of path: String) -> FileStamp? {
        var status = stat()
        guard stat(path, &status) == 0 || lstat(path, &status) == 0 else { return nil }
        #if canImport(Glibc)
        let modified = status.st_mtim
        let changed = status.st_ctim
        #else
        let modified = status.st_mtimespec
        let changed = status.st_ctimespec
        #endif
        return FileStamp(
            inode: UInt64(status.st_ino), size: Int(status.st_size),
            modified: modified.seconds, changed: changed.seconds, isPrivate: status.st_mode & 0o077 == 0,
            isPlainFile: status.st_mode & S_IFMT == S_IFREG)
    }

    package func names(in folder: String) -> [String] {
        guard let stream = opendir(folder) else { return [] }
        defer { closedir(stream) }
        var names: [String] = []
        while let entry = readdir(stream) {
            let name = withUnsafePointer(to: &entry.pointee.d_name) {
                String(cString: UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self))
            }
            if name != ".", name != ".." { names.append(name) }
        }
        return names.sorted()
    }

    package func delete(_ path: String) { unlink(path) }

    package func makeFolder(_ folder: String) throws(SystemError) {
        guard mkdir(folder, 0o700) != 0, errno != EEXIST else { return }
        guard errno == ENOENT, folder.parentPath != folder else { throw SystemError(path: folder, code: errno) }
        try makeFolder(folder.parentPath)
        guard mkdir(folder, 0o700) == 0 || errno == EEXIST else { throw SystemError(path: folder, code: errno) }
    }

    package func watcher(of folders: [String]) -> FolderWatcher { FolderWatcher(folders: folders) }

    package func isWritable(_ folder: String) -> Bool {
        if access(folder + "/.", W_OK) == 0 { return true }
        return errno == ENOENT && folder.parentPath != folder && isWritable(folder.parentPath)
    }

    /// Locks the folder itself, so there is no lock file to leave behind.
    package func locking<Result>(_ folder: String, _ body: () throws -> Result) throws -> Result {
        try makeFolder(folder)
        let lock = try Descriptor(opening: folder, O_RDONLY | O_DIRECTORY)
        defer { lock.release() }
        try attempt(folder) { flock(lock.raw, LOCK_EX) }
        // A child that is being started shares the descriptor for a moment, so closing alone may not unlock.
        defer { _ = flock(lock.raw, LOCK_UN) }
        return try body()
    }

    package func replace(_ path: String, with bytes: [UInt8], durably: Bool) throws(SystemError) {
        let target = Self.followingLinks(path)
        var old = stat()
        let exists = stat(target, &old) == 0
        if exists { try attempt(path) { access(target, W_OK) } }
        // One fixed name for each folder: whatever a killed writer leaves, the next one takes over.
        let draft = target.parentPath + "/.tickline-draft"
        unlink(draft)
        do throws(SystemError) {
            let file = try Descriptor(opening: draft, O_WRONLY | O_CREAT | O_EXCL)
            defer { file.release() }
            if exists { fchmod(file.raw, old.st_mode & 0o777) }
            try file.send(bytes)
            if durably { try attempt(path) { fsync(file.raw) } }
            try attempt(path) { rename(draft, target) }
        } catch {
            unlink(draft)
            throw SystemError(path: path, code: error.code)
        }
        guard durably else { return }
        let folder = try Descriptor(opening: target.parentPath, O_RDONLY)
        defer { folder.release() }
        fsync(folder.raw)
    }

    package func append(_ bytes: [UInt8], to path: String, after length: Int) throws(SystemError) {
        let file = try Descriptor(opening: path, O_WRONLY | O_APPEND)
        defer { file.release() }
        do throws(SystemError) {
            try attempt(path) { ftruncate(file.raw, off_t(length)) }
            try file.send(bytes)
            try attempt(path) { fsync(file.raw) }
        } catch {
            ftruncate(file.raw, off_t(length))
            throw error
        }
    }

    package func touch(_ path: String, with bytes: [UInt8]) throws(SystemError) {
        let file = try Descriptor(opening: path, O_WRONLY | O_CREAT)
        defer { file.release() }
        try file.send(bytes)
    }

    /// Where a symlink leads, even if nothing is there yet, so that replacing the file keeps the link.
    private static func followingLinks(_ path: String, hops: Int = 40) -> String {
        var buffer = [UInt8](repeating: 0, count: Int(PATH_MAX))
        let length = buffer.withUnsafeMutableBytes { bytes in
            bytes.bindMemory(to: CChar.self).baseAddress.map { readlink(path, $0, bytes.count) } ?? -1
        }
        guard length > 0, hops > 0 else { return path }
        let target = String(decoding: buffer[..<length], as: UTF8.self)
        return followingLinks(target.hasPrefix("/") ? target : path.parentPath + "/" + target, hops: hops - 1)
    }
}
