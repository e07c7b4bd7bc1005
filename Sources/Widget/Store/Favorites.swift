import Formats
import Prices

/// The favorites file as the user wrote it. An edit changes only the lines that it has to.
package struct Favorites: Sendable {
    package struct Entry: Sendable {
        package let symbol: Symbol
        package let group: String?
        fileprivate let line: Int
        /// Set if it is a row of a pasted table.
        fileprivate let column: Int?
    }

    package private(set) var entries: [Entry] = []
    package private(set) var groups: [String] = []
    /// What is not read as symbols, and why. It stays in the file.
    package private(set) var faults: [Problem] = []
    private var file: TextFile { didSet { parse() } }
    private var headingLines: [Int] = []

    package init(_ bytes: [UInt8] = []) {
        file = TextFile(bytes)
        parse()
    }

    package var bytes: [UInt8] { file.bytes }

    private mutating func parse() {
        entries = []
        groups = []
        faults = []
        headingLines = []
        var column: Int?
        for (number, line) in file.lines.enumerated() {
            let row = FavoritesRow(line, underTable: column)
            // A table goes on to the next blank line or group.
            if row.heading != nil || (row.words.isEmpty && row.comment == nil) { column = nil }
            column = row.symbolColumn ?? column
            if let heading = row.heading {
                groups.append(heading)
                headingLines.append(number)
            }
            if let warning = row.warning { report(warning, at: number) }
            for word in row.words {
                guard let symbol = Symbol(word), !FavoritesRow.isNumber(word) else {
                    let cause = FavoritesRow.isNumber(word) ? "it is a number, and no symbol" : Symbol.rule
                    report("\(word.quoted) is passed over: \(cause)", at: number)
                    continue
                }
                entries.append(Entry(symbol: symbol, group: groups.last, line: number, column: row.symbolColumn))
            }
        }
        if entries.count > Limits.symbols {
            let cause = "only the first \(Limits.symbols) symbols are used"
            faults.append(Problem(line: entries[Limits.symbols].line + 1, cause))
        }
    }

    private mutating func report(_ cause: String, at index: Int) {
        if faults.count < 10 { faults.append(Problem(line: index + 1, cause)) }
    }

    private func row(of entry: Entry) -> FavoritesRow {
        FavoritesRow(file.lines[entry.line], underTable: entry.column)
    }

    /// Whether the file would read it back as itself.
    package static func isValid(_ symbol: Symbol) -> Bool {
        FavoritesRow(symbol.text).words == [symbol.text] && !FavoritesRow.isNumber(symbol.text)
    }

    package static func isValid(group: String) -> Bool {
        !group.isEmpty && group.unicodeScalars.count <= Limits.textLength && FavoritesRow("[\(group)]").heading == group
    }

    package func has(group: String) -> Bool { groups.contains { Self.same($0, group) } }

    /// In order, each once. No group means all of them.
    package func symbols(in group: String? = nil) -> [Symbol] {
        entries(in: group).prefix(Limits.symbols).map(\.symbol).withoutRepeats
    }

    /// Each group once, in order, after the symbols that are in none.
    package var sections: [(group: String?, symbols: [Symbol])] {
        var sections: [(group: String?, symbols: [Symbol])] = []
        for entry in entries.prefix(Limits.symbols) {
            let place = sections.lastIndex { Self.same($0.group, entry.group) }
            if let place {
                sections[place].symbols.append(entry.symbol)
            } else {
                sections.append((entry.group, [entry.symbol]))
            }
        }
        return sections
    }

    /// Those past the limit too.
    package func listedSymbols(in group: String?) -> [Symbol] { entries(in: group).map(\.symbol).withoutRepeats }

    private func entries(in group: String?) -> [Entry] {
        group == nil ? entries : entries.filter { Self.same($0.group, group) }
    }

    private static func same(_ one: String?, _ other: String?) -> Bool { one?.lowercased() == other?.lowercased() }

    /// Adds to the end of the group, which is made if need be. Without one, it goes before the first heading.
    package mutating func add(_ symbols: [Symbol], to group: String? = nil) {
        let lines = symbols.map(\.text)
        guard !lines.isEmpty else { return }
        if let last = entries.last(where: { Self.same($0.group, group) }) {
            file.lines.insert(contentsOf: lines, at: last.line + 1)
        } else if let group, let index = groups.firstIndex(where: { Self.same($0, group) }) {
            file.lines.insert(contentsOf: lines, at: headingLines[index] + 1)
        } else if let group {
            file.lines += (file.lines.last?.trimmed.isEmpty == false ? [""] : []) + ["[\(group)]"] + lines
        } else if var line = headingLines.first {
            // Comments just above a heading belong to it.
            while line > 0, file.lines[line - 1].trimmed.hasPrefix("#") { line -= 1 }
            file.lines.insert(contentsOf: lines + [""], at: line)
        } else {
            file.lines += lines
        }
    }

    package mutating func remove(_ symbols: Set<Symbol>, from group: String? = nil) {
        let doomed = Dictionary(grouping: entries(in: group).filter { symbols.contains($0.symbol) }, by: \.line)
        file.lines = file.lines.enumerated().compactMap { number, line in
            guard let entry = doomed[number]?.first else { return line }
            var row = row(of: entry)
            row.words.removeAll { Symbol($0).map(symbols.contains) == true }
            return row.text.isEmpty ? nil : row.text
        }
    }

    /// The groups that list the symbol, with nil for the lines before the first heading.
    package func groups(of symbol: Symbol) -> [String?] { entries.filter { $0.symbol == symbol }.map(\.group) }

    /// Whether moving the symbol to `place` among all the favorites would take it into another group.
    package func leavesGroup(_ symbol: Symbol, movingTo place: Int) -> Bool {
        guard let target = symbols().dropFirst(max(0, place - 1)).first else { return false }
        return !Self.same(groups(of: symbol).first ?? nil, groups(of: target).first ?? nil)
    }

    /// Puts the symbol at `place` in `symbols(in:)`, counting from 1. It joins the group of the one that was there.
    package mutating func move(_ symbol: Symbol, to place: Int, in group: String? = nil) {
        let order = symbols(in: group)
        guard let from = order.firstIndex(of: symbol), place >= 1, place <= order.count, from != place - 1 else {
            return
        }
        let target = order[place - 1]
        let isDownwards = from < place - 1
        var moved: [String] = []
        // Only a symbol's first mention places it, so moving down takes every mention above the target.
        while let index = entries(in: group).firstIndex(where: { $0.symbol == symbol }),
            moved.isEmpty || (isDownwards && !entries(in: group)[..<index].contains { $0.symbol == target })
        {
            moved.append(takeOut(entries(in: group)[index]))
        }
        guard let anchor = entries(in: group).first(where: { $0.symbol == target }) else { return }
        var row = row(of: anchor)
        if row.words.count == 1, row.heading == nil {
            file.lines.insert(contentsOf: moved, at: anchor.line + (isDownwards ? 1 : 0))
        } else if let index = row.words.firstIndex(where: { Symbol($0) == target }) {
            row.words.insert(symbol.text, at: index + (isDownwards ? 1 : 0))
            file.lines.replaceSubrange(
                anchor.line...anchor.line, with: moved.compactMap { FavoritesRow($0).comment } + [row.text])
        }
    }

    /// Removes one mention and gives it as a line. A symbol that is alone on its line takes the comment along.
    private mutating func takeOut(_ entry: Entry) -> String {
        var row = row(of: entry)
        guard row.words.count > 1 || row.heading != nil else {
            let line = file.lines.remove(at: entry.line)
            // Away from its header, a table's row might read as several symbols.
            return entry.column == nil ? line : row.text
        }
        if let index = row.words.firstIndex(where: { Symbol($0) == entry.symbol }) { row.words.remove(at: index) }
        file.lines[entry.line] = row.text
        return entry.symbol.text
    }
}
