import Formats
import Posix

/// API keys, from the environment or the key file. No message here ever quotes a line of that file.
package struct Keys: Sendable {
    package private(set) var warnings: [Problem] = []
    private var saved: [String: String] = [:]
    private let environment: Environment

    package static func file(in home: Home) -> StoredFile { home.file("keys", in: .config) }

    /// The file's path for a message, without the user's name.
    package static func shownPath(in home: Home) -> String {
        file(in: home).path.map(home.withoutUserName) ?? "the key file"
    }

    package init(home: Home, environment: Environment, names: [String]) {
        self.environment = environment
        let file = Self.file(in: home)
        var lines: [String] = []
        do { lines = TextFile(try file.contents() ?? []).lines } catch { warnings.append(error) }
        for (index, line) in lines.map(\.trimmed).enumerated() where !line.isEmpty && !line.hasPrefix("#") {
            let (left, right) = line.cut(at: "=") ?? ("", "")
            guard let name = names.first(where: { $0.equalsIgnoringCase(left.words.last ?? "") }) else {
                warnings.append(
                    file.fault(Problem(line: index + 1, "expected one of \(names.joined(separator: ", ")), then =key")))
                continue
            }
            saved[name] = Self.key(in: right)
        }
    }

    package subscript(name: String) -> String? { environment[name].flatMap(Self.key(in:)) ?? saved[name] }

    /// The first word, without the quotes or comment that a shell's file would have around it.
    private static func key(in text: String) -> String? {
        text.printable.pieces { " \"'".unicodeScalars.contains($0) }.first.flatMap { $0.hasPrefix("#") ? nil : $0 }
    }
}
