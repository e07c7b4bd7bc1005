import Formats
import Prices

/// One line of the favorites, taken apart. It also notices what was pasted from another program.
struct FavoritesRow {
    private(set) var heading: String?
    var words: [String] = []
    private(set) var comment: String?
    /// Why some of it is not read as it may have been meant.
    private(set) var warning: String?
    /// Whether it names the columns of a table, so that the lines after it are that table's.
    private(set) var isHeader = false
    private(set) var isTableRow = false

    init(_ line: String, isUnderHeader: Bool = false) {
        var content = line
        if let (before, after) = line.cut(at: "#") {
            content = before
            comment = "#" + after
            noteSections(in: after)
        }
        if content.utf8.contains(UInt8(ascii: "[")) { content = takeHeading(from: content) }
        // Semicolons and quotes are what a spreadsheet adds.
        words = content.pieces { " \t,;\"'\u{A0}\u{FEFF}".unicodeScalars.contains($0) }
        if words.contains(where: Self.isColumnName) {
            isHeader = true
            keep(nil, warning: "the header of a table is passed over")
        } else if looksLikeATableRow
            || (isUnderHeader && words.count > 1 && content.utf8.contains(where: "\t,;".utf8.contains))
        {
            isTableRow = true
            let candidates = words.filter { Symbol($0) != nil && !Self.isNumber($0) && !Self.isLegalForm($0) }
            let symbol = candidates.first(where: Self.isInCapitals) ?? candidates.first
            let read = symbol.map { "only \($0.quoted) is read" } ?? "nothing is read"
            keep(symbol, warning: "this looks like a table, with names or numbers, so \(read) from this line")
        }
    }

    var text: String {
        [heading.map { "[\($0)]" }, words.isEmpty ? nil : words.joined(by: " "), comment].compactMap { $0 }.joined(
            by: " ")
    }

    /// No listing's symbol is digits alone.
    private static func isNumber(_ word: String) -> Bool {
        word.unicodeScalars.allSatisfy { $0.isASCIIDigit || $0 == "." || $0 == "-" }
    }

    /// TradingView writes a watchlist on one line, as `A,B,###Banks,C`.
    private mutating func noteSections(in comment: String) {
        guard comment.hasPrefix("##"), !comment.hasPrefix("## "), let (_, rest) = comment.cut(at: ","),
            !rest.hasPrefix(" ")
        else { return }
        warning =
            "'###' starts a comment here, so the symbols after it are not read; put each section on a line of its own, as [Name]"
    }

    /// Gives what follows the heading.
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

    private var looksLikeATableRow: Bool {
        if words.contains(where: Self.isNumber) { return true }
        guard words.count > 1, words.contains(where: Self.isInCapitals) else { return false }
        return words.contains { Self.isLegalForm($0) || Self.isCapitalized($0) }
    }

    /// The other words become part of the comment, so that an edit of the line never makes symbols of them.
    private mutating func keep(_ symbol: String?, warning: String) {
        var others = words
        if let index = symbol.flatMap(words.firstIndex(of:)) { others.remove(at: index) }
        words = symbol.map { [$0] } ?? []
        comment = (["#"] + others + (comment.map { [$0] } ?? [])).joined(by: " ")
        self.warning = warning
    }

    private static func isColumnName(_ word: String) -> Bool {
        word.utf8.count >= 6 && ["symbol", "symbols", "ticker", "tickers"].contains(where: word.equalsIgnoringCase)
    }

    private static func isLegalForm(_ word: String) -> Bool {
        ["inc", "inc.", "corp.", "corporation", "ltd", "ltd.", "plc"].contains(where: word.equalsIgnoringCase)
    }

    private static func isInCapitals(_ word: String) -> Bool { word == word.asciiUppercased && !isNumber(word) }

    /// `Apple`, but neither `aapl` nor `BRK.b`.
    private static func isCapitalized(_ word: String) -> Bool {
        let start = Array(word.utf8.prefix(2))
        return start.count == 2 && (65...90).contains(start[0]) && (97...122).contains(start[1])
    }
}
