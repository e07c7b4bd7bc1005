import Formats
import Portfolio
import Prices

/// The holdings file as the user wrote it. An edit changes only the lines that it has to.
package struct HoldingsDocument: Sendable {
    /// Starts the comment that an import leaves for each line that it could not use.
    package static let skipMark: String = "# skipped line"

    package private(set) var rows: [Holdings.Row] = []
    /// Nil if nothing is held.
    package private(set) var holdings: Holdings?
    private var headings: [(account: String, index: Int)] = []
    private var file: TextFile

    /// One bad row fails it, since a partial total is a wrong one.
    package init(_ bytes: [UInt8]) throws(Problem) {
        file = TextFile(bytes)
        try parse()
    }

    package var bytes: [UInt8] { file.bytes }
    package var accounts: [String] { headings.map(\.account) }

    private mutating func parse() throws(Problem) {
        rows = []
        headings = []
        rows.reserveCapacity(file.lines.count)
        for index in file.lines.indices {
            do { try read(lineAt: index) } catch { throw error.at(line: index + 1) }
        }
        holdings = try Holdings(rows)
    }

    private mutating func read(lineAt index: Int) throws(Problem) {
        let (content, comment) = file.lines[index].withoutComment
        let words = content.words
        guard let first = words.first else { return }
        guard first.utf8.first != UInt8(ascii: "[") else {
            return headings.append((try Self.account(inHeading: content.trimmed), index))
        }
        guard rows.count < Limits.holdingsRows else {
            throw Problem("there can be at most \(Limits.holdingsRows) rows")
        }
        var row = try Holdings.Row(words: words)
        row.comment = comment
        row.account = headings.last?.account
        row.line = index + 1
        rows.append(row)
    }

    private static func account(inHeading text: String) throws(Problem) -> String {
        guard let (inner, after) = String(text.dropFirst()).cut(at: "]"), after.isEmpty, isValid(account: inner.trimmed)
        else { throw Problem("an account's name stands in brackets on a line of its own, like [broker]") }
        return inner.trimmed
    }

    package static func isValid(account: String) -> Bool {
        !account.isEmpty && account.unicodeScalars.count <= Limits.textLength
            && !account.unicodeScalars.contains { $0 == "#" || $0 == "]" || $0.isControl }
    }

    package static func isSame(_ account: String?, _ other: String?) -> Bool {
        account?.lowercased() == other?.lowercased()
    }

    /// Nil is the rows above the first heading.
    package func rows(in account: String?) -> [Holdings.Row] { rows.filter { Self.isSame($0.account, account) } }

    /// Numbers such as `1.500`, which somebody who groups digits with dots may have meant otherwise.
    package var numbersThatLookGrouped: [Problem] {
        rows.flatMap { row in
            let words = file.lines[row.line - 1].withoutComment.content.pieces { $0.value <= 0x20 || $0 == "@" }
            return words.compactMap(TypedNumber.doubt(about:)).map { Problem(line: row.line, $0) }
        }
    }

    /// That the total may lack something, until the user has dealt with it.
    package var skippedByImport: Problem? {
        let lines = file.lines.indices.filter { file.lines[$0].hasPrefix(Self.skipMark) }
        return lines.first.map {
            let advice = "add what is missing, and remove the '\(Self.skipMark)' comments"
            return Problem(line: $0 + 1, "the total lacks \(counted(lines.count, "line")) of an import; \(advice)")
        }
    }

    /// Makes `row` the only one of its subject in the account, or removes those if it is of nothing. Comments stay.
    package mutating func set(_ row: Holdings.Row, in account: String?) throws(Problem) {
        let earlier = rows(in: account).filter { $0.subject == row.subject }
        for old in earlier.reversed() {
            var new = row
            new.comment = old.comment
            let text = old == earlier.first && row.amount != .zero ? new.text : old.comment
            file.lines.replaceSubrange(old.line - 1..<old.line, with: text.map { [$0] } ?? [])
        }
        if earlier.isEmpty, row.amount != .zero { add([row.text], to: account) }
        try parse()
    }

    /// Puts `lines` in the place of all that stands under the account's heading.
    package mutating func replace(account: String, with lines: [String]) throws(Problem) {
        let places = headings.indices.filter { Self.isSame(headings[$0].account, account) }
        for place in places.reversed() {
            let end = place + 1 < headings.count ? start(ofSectionAt: place + 1) : file.lines.count
            let gap = end < file.lines.count ? [""] : []
            let heading = headings[place].index
            if place == places.first {
                file.lines.replaceSubrange(heading + 1..<end, with: lines + gap)
            } else {
                file.lines.removeSubrange(heading..<end)
            }
        }
        if places.isEmpty { add(lines, to: account) }
        try parse()
    }

    private mutating func add(_ lines: [String], to account: String?) {
        if let last = rows(in: account).last {
            file.lines.insert(contentsOf: lines, at: last.line)
        } else if let heading = headings.first(where: { Self.isSame($0.account, account) }) {
            file.lines.insert(contentsOf: lines, at: heading.index + 1)
        } else if let account {
            file.lines += (file.lines.last?.trimmed.isEmpty == false ? [""] : []) + ["[\(account)]"] + lines
        } else if headings.isEmpty {
            file.lines += lines
        } else {
            file.lines.insert(contentsOf: lines + [""], at: start(ofSectionAt: 0))
        }
    }

    /// Comments just above a heading belong to it.
    private func start(ofSectionAt place: Int) -> Int {
        var index = headings[place].index
        while index > 0, file.lines[index - 1].trimmed.hasPrefix("#") { index -= 1 }
        return index
    }
}
