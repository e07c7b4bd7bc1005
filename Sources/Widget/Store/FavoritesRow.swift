import Formats
import Prices

/// One line of the favorites, taken apart. It also notices what was pasted from another program.
///
/// Words are left out only where the line is plainly a table's row. In doubt, all are read, with a warning.
struct FavoritesRow {
    private(set) var heading: String?
    var words: [String] = []
    private(set) var comment: String?
    /// Why the line may not be read as the user meant it.
    private(set) var warning: String?
    /// Set if the line is part of a table: which of its cells holds the symbol, counting from 0.
    private(set) var symbolColumn: Int?

    /// `column` is the symbol column of the table above, if there is one that this line may continue.
    init(_ line: String, underTable column: Int? = nil) {
        var content = line
        if let (before, after) = line.cut(at: "#") {
            content = before
            comment = "#" + after
            noteSections(between: before, after)
        }
        if content.utf8.contains(UInt8(ascii: "[")) { content = takeHeading(from: content) }
        words = Self.words(in: content)
        if words.count > 1 || words.contains(where: Self.isSymbolHeading) {
            readTable(content, column: heading == nil ? column : nil)
        }
    }

    var text: String {
        let parts = [heading.map { "[\($0)]" }, words.isEmpty ? nil : words.joined(by: " "), comment]
        return parts.compactMap { $0 }.joined(by: " ")
    }

    /// Semicolons and quotes are what a spreadsheet adds.
    private static func words(in text: String) -> [String] {
        text.pieces { " \t,;\"'\u{A0}\u{FEFF}".unicodeScalars.contains($0) }
    }

    /// TradingView writes a watchlist on one line, as `A,B,###Banks,C`.
    private mutating func noteSections(between content: String, _ comment: String) {
        guard comment.hasPrefix("##"), let (_, rest) = comment.cut(at: ","),
            content.trimmed.hasSuffix(",") || !(comment.hasPrefix("## ") || rest.hasPrefix(" "))
        else { return }
        warning =
            "'###' starts a comment here, so the symbols after it are not read; put each section on a line of its own, as [Name], or use 'tickline import'"
    }

    /// Sets `heading` if the content starts with one, and gives the rest of the content.
    private mutating func takeHeading(from content: String) -> String {
        guard let (before, rest) = content.cut(at: "["), before.trimmed.isEmpty, let (inner, after) = rest.cut(at: "]")
        else {
            return content
        }
        let name = inner.printable.trimmed
        let isQuoted = name.hasPrefix("\"") || name.hasPrefix("'")
        // A list from JSON: ["A","B"].
        if isQuoted, name.includes(",") { return name + " " + after }
        let items = name.pieces { $0 == "," }.map(\.trimmed)
        if isQuoted || (items.count > 1 && items.allSatisfy { Symbol($0)?.text == $0 }) {
            warning = "what stands in brackets is a group's name; if these are symbols, remove the brackets"
        }
        heading = name
        return after
    }

    private mutating func readTable(_ content: String, column: Int?) {
        let cells = Self.cells(in: content)
        let isHeader = words.contains(where: Self.isSymbolHeading) || words.count(where: Self.isOtherHeading) > 1
        if isHeader {
            let symbolCell = cells.firstIndex { $0.contains(where: Self.isSymbolHeading) }
            let codeCell = cells.firstIndex { $0.first?.equalsIgnoringCase("code") == true }
            symbolColumn = symbolCell ?? codeCell ?? 0
            return keep(nil, warning: "the header of a table is passed over; 'tickline import' reads a table whole")
        }
        // A name of several words in a cell of its own, as in `F,Ford Motor`.
        let hasName =
            cells.count > 1 && cells.contains { $0.count > 1 && $0.dropFirst().contains(where: Self.isPartOfAName) }
        guard cells.count > 1, let column = column ?? (hasName ? cells.firstIndex(where: Self.isLoneSymbol) : nil)
        else {
            guard words.contains(where: Self.isInCapitals), let word = words.first(where: Self.isPartOfAName) else {
                return
            }
            warning = "\(word.quoted) is read as a symbol; if it is a name, put a # before it"
            return
        }
        symbolColumn = column
        let symbol = cells.indices.contains(column) ? cells[column].first : nil
        let kept = symbol.map { "only \($0.quoted)" } ?? "nothing"
        keep(symbol, warning: "this looks like a table, so \(kept) is read from this line; see 'tickline import'")
    }

    /// The words of each cell. A comma within quotes is part of a name.
    private static func cells(in content: String) -> [[String]] {
        var isQuoted = false
        let marked = content.unicodeScalars.map { scalar -> String in
            if scalar == "\"" { isQuoted.toggle() }
            return !isQuoted && "\t,;".unicodeScalars.contains(scalar) ? "\n" : String(scalar)
        }
        return marked.joined(by: "").parts(around: "\n").map(words(in:))
    }

    /// Keeps only `symbol`. The other words join the comment, so that editing the line never makes symbols of them.
    private mutating func keep(_ symbol: String?, warning: String) {
        var others = words
        if let index = symbol.flatMap(words.firstIndex(of:)) { others.remove(at: index) }
        words = symbol.map { [$0] } ?? []
        comment = (["#"] + others + (comment.map { [$0] } ?? [])).joined(by: " ")
        self.warning = warning
    }

    private static func isSymbolHeading(_ word: String) -> Bool {
        word.utf8.count >= 6 && ["symbol", "symbols", "ticker", "tickers"].contains(where: word.equalsIgnoringCase)
    }

    private static func isOtherHeading(_ word: String) -> Bool {
        ["code", "stock", "name", "company", "shares", "quantity", "price"].contains(where: word.equalsIgnoringCase)
    }

    private static func isLoneSymbol(_ cell: [String]) -> Bool { cell.count == 1 && isInCapitals(cell[0]) }

    private static func isInCapitals(_ word: String) -> Bool { word == word.asciiUppercased && !word.isBareNumber }

    /// `Apple` or `INC`, but neither `aapl` nor `BRK.b`.
    private static func isPartOfAName(_ word: String) -> Bool {
        let start = Array(word.utf8.prefix(2))
        let isCapitalized = start.count == 2 && (65...90).contains(start[0]) && (97...122).contains(start[1])
        return isCapitalized
            || ["inc", "inc.", "corp", "corp.", "ltd", "ltd.", "plc"].contains(where: word.equalsIgnoringCase)
    }
}
