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

    /// The XDG folder itself, such as `~/.config`, in which tickline has its own.
    package func base(of folder: Folder) -> String? {
        absolutePath(in: folder.location.variable) ?? root.map { $0 + folder.location.usual }
    }

    /// As the XDG standard says, a relative path is ignored.
    private func absolutePath(in variable: String) -> String? {
        environment[variable].flatMap { $0.utf8.first == UInt8(ascii: "/") ? $0 : nil }
    }

    package func path(of folder: Folder) throws(Problem) -> String {
        guard let base = base(of: folder) else {
            throw Problem("neither HOME nor \(folder.location.variable) is set to an absolute path")
        }
        return base + "/tickline"
    }

    package func file(_ name: String, in folder: Folder) -> StoredFile {
        StoredFile(home: self, folder: folder, name: name)
    }
}
