import CLibrary
import Formats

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

    /// The path with no link in it, even if nothing is there yet, and each link on the way to it.
    package static func resolving(_ path: String) -> (real: String, links: [String]) {
        var real = path.hasPrefix("/") ? "" : "."
        var links: [String] = []
        var names = path.pieces { $0 == "/" }[...]
        while let name = names.popFirst() {
            // Links that go round in a circle are given up on where the kernel would.
            guard links.count < 40, let target = target(ofLink: real + "/" + name) else {
                real += "/" + name
                continue
            }
            links.append(real + "/" + name)
            if target.hasPrefix("/") { real = "" }
            names = target.pieces { $0 == "/" } + names
        }
        return (real, links)
    }

    private static func target(ofLink path: String) -> String? {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: Int(PATH_MAX)) { buffer in
            let length = buffer.baseAddress.map { readlink(path, $0, buffer.count) } ?? -1
            return length > 0 ? String(decoding: UnsafeRawBufferPointer(buffer).prefix(length), as: UTF8.self) : nil
        }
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

    package func watcher(of paths: [String]) -> FileWatcher { FileWatcher(paths: paths) }
}

extension stat {
    func isOfType(_ type: mode_t) -> Bool { st_mode & mode_t(S_IFMT) == type }
}
