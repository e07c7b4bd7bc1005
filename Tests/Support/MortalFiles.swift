import Posix

/// Files in memory, as used by a process that can be killed between any two of its steps.
final class MortalFiles: FileSystem {
    /// The paths that have been replaced since the last `kill`.
    let replaced = Guarded<[String]>([])
    /// The paths that have been read.
    let opened = Guarded<[String]>([])
    /// Paths that cannot be read for now, though their files are unchanged.
    let unreadable = Guarded<[String]>([])
    /// No file whose path has this in it can be replaced.
    let unwritable = Guarded<String?>(nil)
    private let stepsLeft = Guarded(Int.max)
    private let files: MemoryFiles

    init(clock: Clock) { files = MemoryFiles(clock: clock) }

    /// Lets that many more steps have their effect, and no later one.
    func kill(after steps: Int) {
        stepsLeft.update { $0 = steps }
        replaced.update { $0 = [] }
    }

    /// Starts a new process, and says whether the last one was killed.
    func revive() -> Bool {
        defer { stepsLeft.update { $0 = .max } }
        return stepsLeft.value < 0
    }

    /// Throws if the process is dead by now.
    func step() throws(SystemError) {
        stepsLeft.update { $0 -= 1 }
        if stepsLeft.value < 0 { throw SystemError(path: "", code: 0, reason: "killed") }
    }

    func replace(_ path: String, with bytes: [UInt8], _ durability: Durability) throws(SystemError) {
        try step()
        if unwritable.value.map(path.contains) == true { throw SystemError(path: path, code: 0, reason: "disk full") }
        replaced.update { $0.append(path) }
        files.replace(path, with: bytes, durability)
    }

    func delete(_ path: String) { if (try? step()) != nil { files.delete(path) } }

    var clock: Clock { files.clock }

    func contents(of path: String, limit: Int) throws(SystemError) -> [UInt8]? {
        if unreadable.value.contains(path) { throw SystemError(path: path, code: 0, reason: "too many open files") }
        opened.update { $0.append(path) }
        return files.contents(of: path, limit: limit)
    }

    func stamp(of path: String) -> FileStamp? { files.stamp(of: path) }
    func names(in folder: String) -> [String] { files.names(in: folder) }
    func makeFolder(_ folder: String) {}
    func makePrivate(_ path: String) {}
    func tryWriting(in folder: String) {}
    func watcher(of paths: [String]) -> FileWatcher { files.watcher(of: paths) }
    func locking<Result>(_ path: String, _ body: () throws -> Result) throws -> Result { try files.locking(path, body) }
    func copy(_ path: String, to other: String) { files.copy(path, to: other) }
    func append(_ bytes: [UInt8], to path: String, after length: Int) { files.append(bytes, to: path, after: length) }
    func writeInPlace(_ path: String, with bytes: [UInt8]) { files.writeInPlace(path, with: bytes) }
    func writeAtEnd(_ path: String, with bytes: [UInt8]) { files.writeAtEnd(path, with: bytes) }
}
