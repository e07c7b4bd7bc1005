import CLibrary
import Formats

/// Environment variables. An empty one counts as unset.
package struct Environment: Sendable {
    /// Looks variables up as they are needed; copying them all would cost every drawing.
    package static let process: Environment = Environment(fixed: nil)

    /// Held while the process's own variables are used, since looking up a time zone changes one for a moment.
    static let lock = Lock()

    private let fixed: [String: String]?

    private init(fixed: [String: String]?) { self.fixed = fixed }
    package init(_ variables: [String: String]) { fixed = variables }

    package subscript(name: String) -> String? {
        let value = if let fixed { fixed[name] } else { Self.lock.holding { getenv(name).map { String(cString: $0) } } }
        return value?.isEmpty == false ? value : nil
    }

    /// `NAME=value` for each variable but the named ones.
    package func assignments(without hidden: [String] = []) -> [String] {
        var all = fixed?.map { $0.key + "=" + $0.value } ?? []
        Self.lock.lock()
        defer { Self.lock.unlock() }
        var cursor = environ
        while fixed == nil, let entry = cursor.pointee {
            all.append(String(cString: entry))
            cursor += 1
        }
        return all.filter { !hidden.contains($0.cut(at: "=")?.before ?? "") }
    }

    /// Where to look after `PATH`. A program that the Mac's desktop starts does not have Homebrew's folders on it.
    private static var furtherFolders: [String] {
        #if canImport(Glibc)
        []
        #else
        ["/opt/homebrew/bin", "/usr/local/bin"]
        #endif
    }

    /// The path of a program on `PATH`, or else, on macOS, in Homebrew's folders.
    package func locate(_ program: String) -> String? { places(of: program).first(where: Self.isProgram) }

    /// Every program of that name, in the order in which `locate` looks.
    package func locateAll(_ program: String) -> [String] { places(of: program).filter(Self.isProgram) }

    private func places(of program: String) -> [String] {
        guard !program.utf8.contains(UInt8(ascii: "/")) else { return [program] }
        let folders = (self["PATH"] ?? "/usr/local/bin:/usr/bin:/bin").pieces { $0 == ":" }
        return (folders + Self.furtherFolders).map { $0 + "/" + program }
    }

    private static func isProgram(_ path: String) -> Bool { access(path, X_OK) == 0 && access(path + "/.", F_OK) != 0 }

    /// Splits a command that the user put in a variable, unless the whole of it is a program's path with spaces in it.
    package func words(ofCommand command: String) -> [String] { locate(command) == nil ? command.words : [command] }

    /// Starts the first of the commands that is installed and does not fail at once. False if there is none.
    package func launch(firstOf commands: [[String]]) throws(SystemError) -> Bool {
        for words in commands {
            guard let path = words.first.flatMap(locate) else { continue }
            let child = try Child(detaching: path, Array(words.dropFirst()), environment: assignments())
            let status = child.reap(within: 1)
            if status == nil { runInBackground { _ = child.reap(waiting: true) } }
            if status == nil || status == 0 { return true }
        }
        return false
    }
}
