import Formats
import Posix
import Prices
import Store

/// The holdings file: shares and cash, some of them under the headings of accounts.
package struct HoldingsDocument: Document {
    package static let fileName: String = "holdings"
    package static let limit: (count: Int, noun: String) = (Limits.holdingsRows, "rows")
    package static let holdsAmounts: Bool = true

    /// Starts the comment that an import leaves for each line that it could not use.
    package static let skipMark: String = "# skipped line"

    package private(set) var rows: [Lot] = []
    /// Nil if nothing is held.
    package private(set) var holdings: Portfolio?
    package private(set) var text: TextFile
    private var headings: [Heading] = []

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

    /// Marks each lot with the splits that came after it. A lot without a date counts as written at `undated`, and no
    /// lot is newer than `saved`, the file's last change. A lot dated on the day of a split is taken to include the
    /// split, unless the file was saved before it.
    mutating func noteSplits(in book: SplitBook, saved: Double, undated: Double, on clock: Clock) throws(Problem) {
        for (index, lot) in rows.enumerated() where lot.amount != .zero {
            rows[index].laterSplits = (lot.subject.symbol.map(book.splits(of:)) ?? []).filter { split in
                saved < split.time || lot.date.map { $0 < clock.date(at: split.time) } ?? (undated < split.time)
            }
        }
        if rows.contains(where: { !$0.laterSplits.isEmpty }) { holdings = try Portfolio(rows) }
    }

    /// Dates a lot to the day before its split, if only the file's age shows that the lot is older. Saving the file
    /// would otherwise lose that evidence.
    mutating func dateLotsThatHaveSplit(on clock: Clock) {
        for (index, lot) in rows.enumerated() {
            guard let split = lot.laterSplits.first(where: \.isPlain) else { continue }
            let eve = clock.date(at: split.time) - Seconds.day
            guard lot.date ?? .infinity > eve else { continue }
            rows[index].date = eve
            text.lines[lot.line - 1] = rows[index].text
        }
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

/// The holdings file, read beside the splits that are known.
extension UserFile<HoldingsDocument> {
    /// A note of two times: when tickline last edited the holdings, and what `undatedTime` was before that edit.
    package var editNote: StoredFile { file.home.file("holdings-edit.json", in: .state) }
    private var saved: Double { file.stamp?.modified ?? 0 }

    /// When a lot with no date counts as written: at the user's own last edit of the file. Edits by tickline do not
    /// count, since they change other lots.
    package var undatedTime: Double {
        let note = editNote.json
        return note[0] == JSON(seconds: saved) ? note[1].time ?? saved : saved
    }

    /// Loads the holdings, with each lot's `laterSplits` filled in.
    package func load(beside book: @autoclosure () -> SplitBook, on clock: Clock) throws(Problem) -> HoldingsDocument {
        var document = try load()
        try noteSplits(in: &document, from: book, on: clock)
        return document
    }

    /// Edits the holdings, with each lot's `laterSplits` filled in. If `change` returns true, meaning that it replaced
    /// something, a copy of the old file is kept and its path is returned.
    package func edit(on clock: Clock, _ change: (inout HoldingsDocument) throws -> Bool) throws -> String? {
        var hasReplaced = false
        var copy: String?
        var undated: Double?
        try edit { document in
            try noteSplits(in: &document, from: { SplitBook(home: file.home) }, on: clock)
            document.dateLotsThatHaveSplit(on: clock)
            undated = undatedTime
            hasReplaced = try change(&document)
            if !document.rows.contains(where: { $0.date == nil }) { undated = nil }
        } beforeSaving: {
            if hasReplaced { copy = try file.keepCopy(named: "holdings", at: clock.now()) }
        }
        // If the note cannot be saved, undated lots just count as written when the file was.
        guard let undated else { return copy }
        file.home.log.attempt("saving the age of undated holdings") {
            try editNote.update { _ in .array([JSON(seconds: saved), JSON(seconds: undated)]) }
        }
        return copy
    }

    private func noteSplits(in document: inout HoldingsDocument, from book: () -> SplitBook, on clock: Clock)
        throws(Problem)
    {
        guard document.holdings != nil, case let book = book(), !book.isEmpty else { return }
        try document.noteSplits(in: book, saved: saved, undated: undatedTime, on: clock)
    }
}

extension Home {
    package var holdingsFile: UserFile<HoldingsDocument> { UserFile(home: self) }
}
