import Formats
import Posix

/// The user's four XDG folders, and the file system that they are on.
package struct Home: Sendable {
    package enum Folder: CaseIterable, Sendable {
        case config, cache, state, data

        fileprivate var location: (variable: String, usual: String) {
            switch self {
            case .config: ("XDG_CONFIG_HOME", "/.config")
            case .cache: ("XDG_CACHE_HOME", "/.cache")
            case .state: ("XDG_STATE_HOME", "/.local/state")
            case .data: ("XDG_DATA_HOME", "/.local/share")
            }
        }
    }

    package let files: any FileSystem
    private let environment: Environment

    package init(files: any FileSystem, environment: Environment) {
        self.files = files
        self.environment = environment
    }

    /// The home folder itself.
    package var root: String? { absolutePath(in: "HOME") }

    /// The XDG folder that holds ours and other programs'.
    package func base(of folder: Folder) -> String? {
        absolutePath(in: folder.location.variable) ?? root.map { $0 + folder.location.usual }
    }

    /// As the XDG standard says, a relative path is ignored.
    private func absolutePath(in variable: String) -> String? {
        environment[variable].flatMap { $0.utf8.first == UInt8(ascii: "/") ? $0 : nil }
    }

    package func path(of folder: Folder) throws(NoHome) -> String {
        guard let base = base(of: folder) else { throw NoHome(variable: folder.location.variable) }
        return base + "/tickline"
    }

    package func file(_ name: String, in folder: Folder) -> StoredFile {
        StoredFile(home: self, folder: folder, name: name)
    }
}

/// One of our files. With no home to keep it in, it reads as absent and cannot be written.
package struct StoredFile: Sendable {
    let home: Home
    let folder: Home.Folder
    let name: String

    package var path: String? { (try? home.path(of: folder)).map { $0 + "/" + name } }
    package var stamp: FileStamp? { path.flatMap(home.files.stamp(of:)) }

    package func contents(limit: Int = Limits.userFileBytes) throws(FileFault) -> [UInt8]? {
        guard let path else { return nil }
        do { return try home.files.contents(of: path, limit: limit) } catch {
            throw FileFault(path: path, line: nil, cause: error.isTooLarge ? "over \(limit >> 20) MB" : error.cause)
        }
    }

    /// For files that only we write and can do without: anything wrong with one reads as null.
    package var json: JSON {
        guard let bytes = try? contents(limit: Limits.cacheBytes) else { return .null }
        return (try? JSON(parsing: bytes[...])) ?? .null
    }

    package func fault(line: Int?, _ cause: String) -> FileFault {
        FileFault(path: path ?? name, line: line, cause: cause)
    }

    /// Runs `body` with the file's path while no other writer is in its folder.
    package func locking<Result>(_ body: (String) throws -> Result) throws -> Result {
        let path = try home.path(of: folder) + "/" + name
        return try home.files.locking(path.parentPath) { try body(path) }
    }

    /// Reads, changes and replaces a JSON file in one locked step.
    package func update(_ change: (JSON) throws -> JSON) throws {
        try locking { path in
            let old = json
            let new = try change(old)
            if new != old { try home.files.replace(path, with: Array((new.text + "\n").utf8), durably: false) }
        }
    }
}

/// Neither `HOME` nor the folder's own variable is set.
package struct NoHome: Error, Sendable {
    package let variable: String
}

/// Something wrong in one of the user's files.
package struct FileFault: Error, Equatable, Sendable {
    package let path: String
    package let line: Int?
    package let cause: String

    package var message: String { path + (line.map { ":" + String($0) } ?? "") + ": " + cause }
}
