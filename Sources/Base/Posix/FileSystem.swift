/// Tells whether a file has changed without reading it.
package struct FileStamp: Equatable, Sendable {
    package let inode: UInt64
    package let size: Int
    package let modified: Double
    /// Unlike `modified`, no program can set this back.
    package let changed: Double
    /// Whether only its owner has any access.
    package let isPrivate: Bool
    /// As opposed to a folder, a device or a link that leads nowhere.
    package let isPlainFile: Bool
}

/// What a crash may do to a file that has just been replaced.
package enum Durability: Sendable {
    /// Nothing: it is synced to disk. This is for the user's own files, so one that is read-only is refused.
    case synced
    /// It may leave the old file in place of the new.
    case oldOrNew
    /// It may leave the file empty. In return, one that is soon replaced again never reaches the disk.
    case expendable
}

/// Where tickline's files live: on disk, or in memory for the demo.
package protocol FileSystem: Sendable {
    /// The clock by which files are stamped.
    var clock: Clock { get }

    /// Nil only if there is no such file. One that is out of reach is an error.
    func contents(of path: String, limit: Int) throws(SystemError) -> [UInt8]?
    func stamp(of path: String) -> FileStamp?
    func names(in folder: String) -> [String]
    func delete(_ path: String)
    func makeFolder(_ folder: String) throws(SystemError)

    /// Takes away all access but the owner's, where the file is there and its file system can.
    func makePrivate(_ path: String)

    /// Writes and removes a file in the folder, or in the nearest one above it that exists.
    func tryWriting(in folder: String) throws
    func watcher(of paths: [String]) -> FileWatcher

    /// Makes the file's folder if need be, and runs `body` while nobody else can write the file, by any name.
    /// It throws rather than wait for ever.
    func locking<Result>(_ path: String, _ body: () throws -> Result) throws -> Result

    /// Readers see the old file or the new one, whole. Call it under the lock.
    func replace(_ path: String, with bytes: [UInt8], _ durability: Durability) throws(SystemError)

    /// Makes a durable copy, of a file of any size.
    func copy(_ path: String, to other: String) throws(SystemError)

    /// Keeps the file's first `length` bytes and adds `bytes`, all or nothing, synced to disk.
    func append(_ bytes: [UInt8], to path: String, after length: Int) throws(SystemError)

    /// Writes in place and takes no lock, for a file whose bytes are the same whoever writes them.
    func writeInPlace(_ path: String, with bytes: [UInt8]) throws(SystemError)

    /// Adds to a file, which it makes if need be. It takes no lock, and yet writers do not overwrite each other.
    func writeAtEnd(_ path: String, with bytes: [UInt8]) throws(SystemError)
}

extension FileSystem {
    /// What is in a folder, the newest first.
    package func entries(in folder: String) -> [(path: String, modified: Double)] {
        let paths = names(in: folder).map { folder + "/" + $0 }
        return paths.compactMap { path in stamp(of: path).map { (path, $0.modified) } }.sorted { $0.1 > $1.1 }
    }
}

extension String {
    var lastPathComponent: String {
        utf8.lastIndex(of: UInt8(ascii: "/")).map { String(self[utf8.index(after: $0)...]) } ?? self
    }

    /// The folder that this path is in.
    package var parentPath: String {
        guard let slash = utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
        return slash == startIndex ? "/" : String(self[..<slash])
    }
}
