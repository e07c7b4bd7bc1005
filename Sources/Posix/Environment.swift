import Formats

#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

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

    /// The path of a program on `PATH`.
    package func locate(_ program: String) -> String? {
        let folders = (self["PATH"] ?? "/usr/local/bin:/usr/bin:/bin").pieces { $0 == ":" }
        let paths = program.utf8.contains(UInt8(ascii: "/")) ? [program] : folders.map { $0 + "/" + program }
        return paths.first { access($0, X_OK) == 0 && access($0 + "/.", F_OK) != 0 }
    }
}
