/// Files that last as long as the process, so that the demo runs the real code and leaves no trace.
package final class MemoryFiles: FileSystem {
    private struct File {
        let bytes: [UInt8]
        let stamp: FileStamp
    }

    private let files = Guarded<[String: File]>([:])
    private let writer = Lock()
    package let clock: Clock

    package init(clock: Clock) { self.clock = clock }

    package func contents(of path: String, limit: Int) -> [UInt8]? { files.update { $0[path]?.bytes } }
    package func stamp(of path: String) -> FileStamp? { files.update { $0[path]?.stamp } }
    package func delete(_ path: String) { files.update { $0[path] = nil } }
    package func makeFolder(_ folder: String) {}
    package func makePrivate(_ path: String) {}
    package func tryWriting(in folder: String) {}

    /// No other process can change these files.
    package func watcher(of paths: [String]) -> FileWatcher { FileWatcher(paths: []) }

    package func names(in folder: String) -> [String] {
        files.update { $0.keys.filter { $0.parentPath == folder } }.map { $0.lastPathComponent }
            .sorted()
    }

    package func locking<Result>(_ path: String, _ body: () throws -> Result) throws -> Result {
        try writer.holding(body)
    }

    package func replace(_ path: String, with bytes: [UInt8], _ durability: Durability) {
        writeInPlace(path, with: bytes)
    }

    package func copy(_ path: String, to other: String) {
        writeInPlace(other, with: contents(of: path, limit: .max) ?? [])
    }

    package func append(_ bytes: [UInt8], to path: String, after length: Int) {
        writeInPlace(path, with: (contents(of: path, limit: .max) ?? []).prefix(length) + bytes)
    }

    package func writeAtEnd(_ path: String, with bytes: [UInt8]) { append(bytes, to: path, after: .max) }

    package func writeInPlace(_ path: String, with bytes: [UInt8]) {
        let now = clock.now()
        files.update { files in
            let stamp = FileStamp(
                inode: (files[path]?.stamp.inode ?? 0) + 1, size: bytes.count, modified: now, changed: now,
                isPrivate: true, isPlainFile: true)
            files[path] = File(bytes: bytes, stamp: stamp)
        }
    }
}
