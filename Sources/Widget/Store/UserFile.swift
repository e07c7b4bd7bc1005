import Formats
import Prices

/// The favorites, holdings or alerts as the user wrote them. An edit changes only the lines that it has to.
package protocol Document: Sendable {
    /// The file's name in the config folder.
    static var fileName: String { get }
    /// The most entries that an edit may leave in the file, and what to call them.
    static var limit: (count: Int, noun: String) { get }
    /// Whether it may have a sum or a share count. It is then saved for its owner's eyes only, and `hide amounts` masks
    /// the numbers in its problems.
    static var holdsAmounts: Bool { get }

    /// Throws if no part of the text may be used.
    init(_ text: TextFile) throws(Problem)

    var text: TextFile { get }
    /// Includes any entries past the limit.
    var entryCount: Int { get }
    /// The lines that are passed over, and why. Those lines stay in the file.
    var faults: [Problem] { get }
}

/// The one way to read, edit and save a `Document`.
package struct UserFile<Contents: Document>: Sendable {
    package let file: StoredFile

    package init(home: Home) { file = home.file(Contents.fileName, in: .config) }

    /// A missing file reads as an empty one.
    package func load() throws(Problem) -> Contents {
        let text = TextFile(try file.contents() ?? [])
        do { return try Contents(text) } catch { throw fault(error) }
    }

    /// The problem with this file's path on it, and with its numbers masked if amounts are hidden.
    package func fault(_ problem: Problem) -> Problem {
        guard Contents.holdsAmounts, Display(home: file.home).hidesAmounts else { return file.fault(problem) }
        return file.fault(Problem(line: problem.line, problem.cause.withoutNumbers))
    }

    package func warnings(for contents: Contents) -> [Problem] { contents.faults.map(fault) }

    /// Reads, changes and replaces the file in one locked step. A file that cannot be read is never written to.
    ///
    /// `beforeSaving` is called only if there is a change to save.
    package func edit(_ change: (inout Contents) throws -> Void, beforeSaving: () throws -> Void = {}) throws {
        try file.locking { path in
            let old = try load()
            var new = old
            // The changed text is not saved, so a line number in it would mislead.
            do { try change(&new) } catch let problem as Problem where problem.line != nil {
                throw file.fault(problem.cause)
            }
            let bytes = new.text.bytes
            guard bytes != old.text.bytes else { return }
            let limit = Contents.limit
            guard new.entryCount <= max(old.entryCount, limit.count) else {
                throw file.fault("there can be at most \(limit.count) \(limit.noun); remove some first")
            }
            guard bytes.count <= Limits.userFileBytes else {
                throw file.fault("it would be over \(Limits.userFileBytes >> 20) MB")
            }
            try beforeSaving()
            if Contents.holdsAmounts { file.home.files.makePrivate(path) }
            try file.home.files.replace(path, with: bytes, .synced)
        }
    }
}

extension Document {
    /// Warns of numbers such as `1.500`, which is read as 1.5 but means 1500 where dots group digits.
    package func doubtfulNumbers(for style: NumberStyle) -> [Problem] {
        text.lines.enumerated().flatMap { index, line in
            let words = line.withoutComment.content.words.flatMap { $0.pieces { $0 == "@" } }
            return words.compactMap(style.doubt(about:)).map { Problem(line: index + 1, $0) }
        }
    }
}

extension String {
    /// A line of one of the user's files, cut where a `#` starts a comment.
    package var withoutComment: (content: String, comment: String?) {
        guard withBytes({ $0.contains(UInt8(ascii: "#")) }), let (before, after) = cut(at: "#") else {
            return (self, nil)
        }
        return (before, "#" + after)
    }

    /// Whether it is only digits and dots, which no listing's symbol is.
    var isBareNumber: Bool { unicodeScalars.allSatisfy { $0.isASCIIDigit || $0 == "." } }
}

extension Symbol {
    /// Like `init`, but refuses a bare number, which in a user's file is a slip.
    package static func inFile(_ word: String) -> Symbol? { word.isBareNumber ? nil : Symbol(word) }
}
