#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// The real file system.
package struct Disk: FileSystem {
    package init() {}

    package var clock: Clock { .system }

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
        guard !status.isOfType(mode_t(S_IFIFO)) else { throw .notAPlainFile(path) }
        guard status.st_size <= limit else { throw SystemError(path: path, code: EFBIG) }
        // Asking for one byte more than there is finds the end in a single call.
        var bytes = try file.readSome(limit: Int(status.st_size) + 1)
        while bytes.count != status.st_size, case let more = try file.readSome(), !more.isEmpty {
            bytes += more
            guard bytes.count <= limit else { throw SystemError(path: path, code: EFBIG) }
        }
        return bytes
    }

    /// For a path that does not exist: throws if a broken link is the cause, as when its disk is not mounted.
    func checkLinks(to path: String) throws(SystemError) {
        var status = stat()
        guard lstat(path, &status) == 0 else {
            return path.parentPath == path ? () : try checkLinks(to: path.parentPath)
        }
        guard status.isOfType(mode_t(S_IFLNK)), stat(path, &status) != 0 else { return }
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
            isPlainFile: status.isOfType(mode_t(S_IFREG)))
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

    package func watcher(of folders: [String]) -> FolderWatcher { FolderWatcher(folders: folders) }
}

extension stat {
    func isOfType(_ type: mode_t) -> Bool { st_mode & mode_t(S_IFMT) == type }
}
