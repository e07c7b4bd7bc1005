/// Something wrong with an input or a job: its cause, its place in a file if it has one, and what to do about it.
package struct Problem: Error, Equatable, Sendable, CustomStringConvertible {
    package var path: String?
    /// Counts from 1.
    package var line: Int?
    package var cause: String
    package var remedy: String?

    package init(path: String? = nil, line: Int? = nil, _ cause: String, remedy: String? = nil) {
        self.path = path
        self.line = line
        self.cause = cause
        self.remedy = remedy
    }

    package func at(line: Int) -> Problem { Problem(path: path, line: line, cause, remedy: remedy) }

    /// The cause as a sentence, and then any remedy, which has no full stop since it may end in a command to paste.
    package var sentences: [String] {
        [cause.asSentence] + (remedy.map { [String($0.asSentence.dropLast())] } ?? [])
    }

    /// `PATH:LINE: CAUSE`, or the cause alone where no file is named.
    package var description: String {
        guard let path else { return cause }
        return path + (line.map { ":" + String($0) } ?? "") + ": " + cause
    }
}

extension [Problem] {
    package var inLineOrder: [Problem] { sorted { $0.line ?? 0 < $1.line ?? 0 } }
}

extension Result where Failure == Problem {
    package var value: Success? { if case .success(let value) = self { value } else { nil } }
    package var fault: Problem? { if case .failure(let problem) = self { problem } else { nil } }
}
