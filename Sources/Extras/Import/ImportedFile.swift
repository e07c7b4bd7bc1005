import Formats
import Prices

/// What a watchlist or a broker's positions export says. Nothing here has been looked up.
package struct ImportedFile: Equatable, Sendable {
    package struct Item: Equatable, Sendable {
        /// The first line on which the item appears, counting from 1.
        package let line: Int
        /// The symbol or ISIN as the file has it.
        package let written: String
        package let spelling: Spelling
        /// The company's or fund's name, as the file gives it.
        package let name: String?
        /// The sum of all the item's rows. Nil if it is only watched, negative if it is held short, and never zero.
        package let shares: Amount?
        package let cost: Cost?
        /// The currency that the file says the item is priced in.
        package let currency: Currency?
        /// The file's market price of one share. It is used only to check a look-up, and never as a cost.
        package let price: Amount?
        /// The item's section in a TradingView list.
        package let group: String?
    }

    package enum Spelling: Hashable, Sendable {
        case symbol(Symbol)
        case isin(String)
        /// The symbol must be looked up: Yahoo's spellings to try in order, which may be none, and a text to search
        /// for.
        case candidates([Symbol], search: String?)
    }

    package struct Cost: Equatable, Sendable {
        package enum Unit: Equatable, Sendable {
            /// Whatever the listing is quoted in, so pence in London.
            case listing
            case named(Currency)
            /// The account's currency, which the file does not name.
            case unnamed
        }

        /// Negative for a short position, whose sale brought money in.
        package let total: Amount
        package let unit: Unit
    }

    package struct Cash: Equatable, Sendable {
        package let line: Int
        package let amount: Amount
        /// Nil unless the file names the currency by its code, or by a sign that no other currency uses.
        package let currency: Currency?
    }

    /// Items, cash and skipped rows are each in the order of the file.
    package let items: [Item]
    package let cash: [Cash]
    package let skipped: [Problem]
    /// Warnings about what was read one way and might be meant another.
    package internal(set) var notes: [String] = []
    /// Whether the file has a column of total costs. Unlike a price, a total may well be in the account's currency.
    package internal(set) var hasTotalCosts: Bool = false
    /// The columns that the user named, for the next import to remember.
    var columns: [String] = []

    package var holdsAnything: Bool { !cash.isEmpty || items.contains { $0.shares != nil } }
}

extension ImportedFile {
    /// Throws a `ColumnQuestion` for a table that needs more `columns`, and otherwise a `Problem`.
    package init(_ bytes: [UInt8], columns: ColumnChoices = ColumnChoices()) throws {
        guard bytes.count <= Limits.importBytes else {
            throw Problem.unsupported("it is larger than \(Limits.importBytes >> 20) MB")
        }
        let file = TextFile(bytes)
        try Self.refuseBinary(bytes, decoded: file)
        guard file.lines.count(where: { !$0.isEmpty }) <= Limits.importRows else { throw Problem.tooManyRows }
        self = try Self.read(file, columns: columns)
        if items.isEmpty, cash.isEmpty, skipped.isEmpty { throw Problem.unsupported("it has no symbols") }
    }

    private static func read(_ file: TextFile, columns: ColumnChoices) throws -> ImportedFile {
        let opening = file.lines.lazy.compactMap(\.trimmed.unicodeScalars.first).first
        if opening == "[" || opening == "{" { return try ListReader.read(json: file) }
        if opening == "<" { throw Problem.unsupported("it is HTML or XML") }
        let sheet = Sheet(lines: file.lines, choices: columns)
        if sheet?.hasKnownHeadings != true { try refuseYAML(file.lines) }
        return try sheet?.read() ?? ListReader.read(lines: file.lines)
    }

    private static func refuseBinary(_ bytes: [UInt8], decoded file: TextFile) throws(Problem) {
        let (zip, oldExcel): ([UInt8], [UInt8]) = ([0x50, 0x4B, 3, 4], [0xD0, 0xCF, 0x11, 0xE0])
        if bytes.starts(with: zip) || bytes.starts(with: oldExcel) {
            throw Problem("it is a workbook or an archive, not text", remedy: "save the sheet as CSV, and import that")
        }
        if bytes.starts(with: "%PDF-".utf8) { throw .unsupported("it is a PDF") }
        if file.lines.contains(where: { $0.utf8.contains(0) }) { throw .unsupported("it is not text") }
    }

    private static func refuseYAML(_ lines: [String]) throws(Problem) {
        let keys = ["watchlist:", "lots:", "groups:", "symbols:", "portfolio:"]
        guard let index = lines.firstIndex(where: { line in keys.contains(where: line.hasPrefix) }) else { return }
        throw .unsupported("it is YAML, like the settings of ticker and tickrs, which are not read", line: index + 1)
    }
}

extension Problem {
    /// A file of a kind that is not read. The remedy lists the kinds that are.
    static func unsupported(_ cause: String, line: Int? = nil) -> Problem {
        let remedy = "import a table of positions saved as CSV, a TradingView or mop list, or a list of symbols"
        return Problem(line: line, cause, remedy: remedy)
    }

    static let notASymbol = Problem("is not a symbol")

    static let tooManyRows = Problem(
        "it has more than \(Limits.importRows) rows",
        remedy: "export positions without their lots, or split the file and give each part its own --account NAME")
}
