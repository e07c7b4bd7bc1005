import Formats
import Posix

/// One of our files. With no home to keep it in, it reads as absent and cannot be written.
package struct StoredFile: Sendable {
    package let home: Home
    let folder: Home.Folder
    let name: String

    package var path: String? { (try? home.path(of: folder)).map { $0 + "/" + name } }
    package var stamp: FileStamp? { path.flatMap(home.files.stamp(of:)) }

    package func contents(limit: Int = Limits.userFileBytes) throws(Problem) -> [UInt8]? {
        guard let path else { return nil }
        do { return try home.files.contents(of: path, limit: limit) } catch {
            throw Problem(path: path, error.isTooLarge ? "over \(limit >> 20) MB" : error.cause)
        }
    }

    /// For files that only we write and can do without: anything wrong with one reads as null.
    package var json: JSON { (try? readJSON()) ?? .null }

    /// The same as `json`, but throws if the file is there and cannot be read, which may be different next time.
    package func readJSON() throws(Problem) -> JSON {
        guard let bytes = try contents(limit: Limits.cacheBytes) else { return .null }
        return (try? JSON(parsing: bytes[...])) ?? .null
    }

    package func fault(_ cause: String) -> Problem { fault(Problem(cause)) }

    /// The problem with this file's path on it.
    package func fault(_ problem: Problem) -> Problem { Problem(path: path ?? name, line: problem.line, problem.cause) }

    /// Runs `body` with the file's path while nobody else can write it.
    package func locking<Result>(_ body: (String) throws -> Result) throws -> Result {
        let path = try home.path(of: folder) + "/" + name
        return try home.files.locking(path) { try body(path) }
    }

    /// Copies the file into the data folder, as `STEM-2026-10-05-1` plus `ending`, and gives the copy's path. Nil if
    /// the file is missing or empty.
    package func keepCopy(named stem: String, ending: String = "", at now: Double) throws -> String? {
        guard let path, (stamp?.size ?? 0) > 0 else { return nil }
        let folder = try home.path(of: .data)
        let names = (1...).lazy.map { "\(folder)/\(stem)-\(CivilTime(local: now).isoDate)-\($0)\(ending)" }
        guard let copy = names.first(where: { home.files.stamp(of: $0) == nil }) else { return nil }
        try home.files.makeFolder(folder)
        try home.files.copy(path, to: copy)
        return copy
    }

    /// Writes a JSON file. The caller must hold a lock that all of its writers take.
    package func replace(with json: JSON) throws {
        let path = try home.path(of: folder) + "/" + name
        try home.files.makeFolder(path.parentPath)
        try home.files.replace(path, with: Array((json.text + "\n").utf8), .oldOrNew)
    }

    /// Reads, changes and replaces a JSON file in one locked step.
    package func update(_ change: (JSON) throws -> JSON) throws {
        try locking { _ in
            let old = json
            let new = try change(old)
            if new != old { try replace(with: new) }
        }
    }
}
