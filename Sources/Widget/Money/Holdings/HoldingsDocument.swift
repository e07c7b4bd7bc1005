import Formats
import Posix
import Prices
import Store

/// The holdings file: shares and cash, some of them under the headings of accounts.
package struct HoldingsDocument: Document {
    package static let fileName: String = "holdings"
    package static let limit: (count: Int, noun: String) = (Limits.holdingsRows, "rows")
    package static let holdsAmounts: Bool = true

    /// Starts the comment that imports up to 0.3.0 left for each line that they could not use.
    private static let skipMark: String = "# skipped line"

    package private(set) var rows: [Lot] = []
    /// Nil if nothing is held.
    package private(set) var holdings: Portfolio?
    package private(set) var text: TextFile
    private var headings: [Heading] = []
    /// The file's stamp when it was read. A row that we have not seen before is no newer than that.
    var stamp: FileStamp?
    /// The lots that `replace(_:with:in:)` wrote, whose counts the user has thereby vouched for.
    private(set) var confirmed: [Lot] = []

    /// Throws at the first bad row, since a partial total is a wrong one.
    package init(_ text: TextFile) throws(Problem) {
        self.text = text
        try parse()
    }

    package var entryCount: Int { rows.count }
    package var faults: [Problem] { [] }
    package var accounts: [String] { headings.map(\.name) }

    private mutating func parse() throws(Problem) {
        rows = []
        headings = []
        rows.reserveCapacity(text.lines.count)
        for index in text.lines.indices {
            do { try read(lineAt: index) } catch { throw error.at(line: index + 1) }
        }
        holdings = try Portfolio(rows)
    }

    private mutating func read(lineAt index: Int) throws(Problem) {
        let (content, comment) = text.lines[index].withoutComment
        let words = content.words
        guard let first = words.first else { return }
        guard first.utf8.first != UInt8(ascii: "[") else {
            return headings.append(Heading(try Self.account(inHeading: content.trimmed), at: index))
        }
        guard rows.count < Limits.holdingsRows else {
            throw Problem("there can be at most \(Limits.holdingsRows) rows")
        }
        var lot = try Lot(words: words)
        lot.comment = comment
        lot.account = headings.last?.name
        lot.line = index + 1
        rows.append(lot)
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

    /// The document with each of `lots` in the place of the row on its line.
    func updating(_ lots: [Lot]) throws(Problem) -> HoldingsDocument {
        let byLine = Dictionary(lots.map { ($0.line, $0) }) { $1 }
        var document = self
        document.rows = rows.map { byLine[$0.line] ?? $0 }
        document.holdings = try Portfolio(document.rows)
        return document
    }

    /// A nil account gives the rows above the first heading.
    package func rows(in account: String?) -> [Lot] { rows.filter { Heading.isSame($0.account, account) } }

    /// A warning that an import skipped some lines. It lasts until the user removes their comments.
    package var skippedByImport: Problem? {
        let lines = text.lines.indices.filter { text.lines[$0].hasPrefix(Self.skipMark) }
        return lines.first.map {
            let advice = "add what is missing, and remove the '\(Self.skipMark)' comments"
            return Problem(line: $0 + 1, "the total lacks \(counted(lines.count, "line")) of an import; \(advice)")
        }
    }

    /// Puts `new` lots in the places of the account's `old` ones, and any more after those. A lot that is unchanged
    /// keeps its line as it was typed, and every comment stays.
    package mutating func replace(_ old: [Lot], with new: [Lot], in account: String?) throws(Problem) {
        confirmed += new.filter { !old.contains($0) }
        let more = new.dropFirst(old.count).map(\.text)
        if let last = old.last { text.lines.insert(contentsOf: more, at: last.line) } else { add(more, to: account) }
        for (place, lot) in old.enumerated().reversed() where place >= new.count || new[place] != lot {
            var successor = place < new.count ? new[place] : nil
            successor?.comment = lot.comment
            let kept = successor?.text ?? lot.comment
            text.lines.replaceSubrange(lot.line - 1..<lot.line, with: kept.map { [$0] } ?? [])
        }
        try parse()
    }

    /// Replaces everything under the account's heading with `lines`.
    package mutating func replace(account: String, with lines: [String]) throws(Problem) {
        let places = headings.indices.filter { Heading.isSame(headings[$0].name, account) }
        for place in places.reversed() {
            let end = place + 1 < headings.count ? text.start(of: headings[place + 1]) : text.lines.count
            let gap = end < text.lines.count ? [""] : []
            let heading = headings[place].index
            if place == places.first {
                text.lines.replaceSubrange(heading + 1..<end, with: lines + gap)
            } else {
                text.lines.removeSubrange(heading..<end)
            }
        }
        if places.isEmpty { add(lines, to: account) }
        try parse()
    }

    private mutating func add(_ lines: [String], to account: String?) {
        text.add(lines, under: account, among: headings, lastRow: rows(in: account).last.map { $0.line - 1 })
    }
}
