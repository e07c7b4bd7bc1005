import Formats
import Prices

/// The favorites file: symbols in order, some of them under the headings of groups.
package struct Favorites: Document {
    package static let fileName: String = "favorites"
    package static let limit: (count: Int, noun: String) = (Limits.symbols, "favorites")
    package static let holdsAmounts: Bool = false

    package struct Entry: Sendable {
        package let symbol: Symbol
        package let group: String?
        fileprivate let line: Int
        /// If its line is a row of a pasted table, the column that holds the symbol.
        fileprivate let column: Int?
    }

    package private(set) var entries: [Entry] = []

    package private(set) var faults: [Problem] = []
    package private(set) var text: TextFile { didSet { parse() } }
    private var headings: [Heading] = []

    package init(_ text: TextFile = TextFile()) {
        self.text = text
        parse()
    }

    package var entryCount: Int { entries.count }
    package var groups: [String] { headings.map(\.name) }

    private mutating func parse() {
        entries = []
        faults = []
        headings = []
        var column: Int?
        for (number, line) in text.lines.enumerated() {
            let row = FavoritesRow(line, underTable: column)
            // A table goes on to the next blank line or group.
            if row.heading != nil || (row.words.isEmpty && row.comment == nil) { column = nil }
            column = row.symbolColumn ?? column
            if let name = row.heading { headings.append(Heading(name, at: number)) }
            if let warning = row.warning { report(warning, at: number) }
            for word in row.words {
                guard let symbol = Symbol.inFile(word) else {
                    let cause = word.isBareNumber ? "it is a number, and no symbol" : Symbol.rule
                    let advice = word.includes(":") ? "; 'tickline import' reads a list of EXCHANGE:SYMBOL" : ""
                    report("\(word.quoted) is passed over: \(cause)\(advice)", at: number)
                    continue
                }
                entries.append(
                    Entry(symbol: symbol, group: headings.last?.name, line: number, column: row.symbolColumn))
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
        FavoritesRow(text.lines[entry.line], underTable: entry.column)
    }

    /// Whether the symbol, once written to the file, would be read back unchanged.
    package static func isValid(_ symbol: Symbol) -> Bool {
        FavoritesRow(symbol.text).words == [symbol.text] && !symbol.text.isBareNumber
    }

    package static func isValid(group: String) -> Bool {
        !group.isEmpty && group.unicodeScalars.count <= Limits.textLength && FavoritesRow("[\(group)]").heading == group
    }

    package func has(group: String) -> Bool { groups.contains { Heading.isSame($0, group) } }

    /// The group's symbols in order, each once. Nil gives those of the whole file.
    package func symbols(in group: String? = nil) -> [Symbol] {
        entries(in: group).prefix(Limits.symbols).map(\.symbol).withoutRepeats
    }

    /// Each group once, in order, after the symbols that are in none.
    package var sections: [(group: String?, symbols: [Symbol])] {
        var sections: [(group: String?, symbols: [Symbol])] = []
        for entry in entries.prefix(Limits.symbols) {
            let place = sections.lastIndex { Heading.isSame($0.group, entry.group) }
            if let place {
                sections[place].symbols.append(entry.symbol)
            } else {
                sections.append((entry.group, [entry.symbol]))
            }
        }
        return sections
    }

    /// Like `symbols(in:)`, but includes those past the limit.
    package func listedSymbols(in group: String?) -> [Symbol] { entries(in: group).map(\.symbol).withoutRepeats }

    private func entries(in group: String?) -> [Entry] {
        group == nil ? entries : entries.filter { Heading.isSame($0.group, group) }
    }

    /// Adds to the end of the group, which is made if need be. With no group, they go before the first heading.
    package mutating func add(_ symbols: [Symbol], to group: String? = nil) {
        guard !symbols.isEmpty else { return }
        let lastRow = entries.last { Heading.isSame($0.group, group) }?.line
        text.add(symbols.map(\.text), under: group, among: headings, lastRow: lastRow)
    }

    /// Adds to each group those of its symbols that it lacks. The file is parsed once, however many groups there are.
    package mutating func merge(_ additions: [(group: String?, symbol: Symbol)]) {
        let listed = Dictionary(grouping: entries) { $0.group?.lowercased() }
        let headingLines = Dictionary(headings.map { ($0.name.lowercased(), $0.index) }) { first, _ in first }
        let groups = Dictionary(grouping: additions.indices) { additions[$0].group?.lowercased() }
        let sections = groups.map { key, places in
            let present = Set((key == nil ? entries : listed[key] ?? []).map(\.symbol))
            let new = places.map { additions[$0].symbol }.withoutRepeats.filter { !present.contains($0) }
            let lastLine = listed[key]?.last?.line ?? key.flatMap { headingLines[$0] }
            return (first: places[0], lines: new.map(\.text), lastLine: lastLine)
        }
        // New groups go at the end. The others are filled from the bottom up, which keeps the line numbers above true.
        let grouped = sections.filter { !$0.lines.isEmpty && additions[$0.first].group != nil }
        var edited = text
        for section in grouped.sorted(by: { ($1.lastLine ?? .max, $0.first) < ($0.lastLine ?? .max, $1.first) }) {
            edited.add(section.lines, under: additions[section.first].group, among: [], lastRow: section.lastLine)
        }
        text = edited
        add(sections.filter { additions[$0.first].group == nil }.flatMap(\.lines).compactMap(Symbol.init))
    }

    package mutating func remove(_ symbols: Set<Symbol>, from group: String? = nil) {
        let doomed = Dictionary(grouping: entries(in: group).filter { symbols.contains($0.symbol) }, by: \.line)
        text.lines = text.lines.enumerated().compactMap { number, line in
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
        return !Heading.isSame(groups(of: symbol).first ?? nil, groups(of: target).first ?? nil)
    }

    /// Puts the symbol at `place` in `symbols(in:)`, counting from 1. It joins the group of the symbol that was there.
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
            text.lines.insert(contentsOf: moved, at: anchor.line + (isDownwards ? 1 : 0))
        } else if let index = row.words.firstIndex(where: { Symbol($0) == target }) {
            row.words.insert(symbol.text, at: index + (isDownwards ? 1 : 0))
            text.lines.replaceSubrange(
                anchor.line...anchor.line, with: moved.compactMap { FavoritesRow($0).comment } + [row.text])
        }
    }

    /// Removes one mention and gives it as a line. A symbol that is alone on its line takes the comment along.
    private mutating func takeOut(_ entry: Entry) -> String {
        var row = row(of: entry)
        guard row.words.count > 1 || row.heading != nil else {
            let line = text.lines.remove(at: entry.line)
            // Away from its header, a table's row might read as several symbols.
            return entry.column == nil ? line : row.text
        }
        if let index = row.words.firstIndex(where: { Symbol($0) == entry.symbol }) { row.words.remove(at: index) }
        text.lines[entry.line] = row.text
        return entry.symbol.text
    }

    /// Puts a symbol back in each group and place that it had in `earlier`.
    package mutating func restore(_ symbol: Symbol, asIn earlier: Favorites) {
        var without = earlier
        without.remove([symbol])
        // With no other edit since, even the comments can be as they were.
        guard without.text.bytes != text.bytes else { return self = earlier }
        for (group, symbols) in earlier.sections {
            guard let place = symbols.firstIndex(of: symbol) else { continue }
            let present = sections.first { Heading.isSame($0.group, group) }?.symbols ?? []
            guard !present.contains(symbol) else { continue }
            add([symbol], to: group)
            let predecessor = symbols[..<place].last(where: present.contains)
            let countBefore = predecessor.flatMap(present.withoutRepeats.firstIndex(of:)).map { $0 + 1 } ?? 0
            move(symbol, to: countBefore + 1, in: group)
        }
    }
}

extension Home {
    package var favoritesFile: UserFile<Favorites> { UserFile(home: self) }
}
