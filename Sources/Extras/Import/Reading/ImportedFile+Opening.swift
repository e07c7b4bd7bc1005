import Formats
import Prices

/// Tells what kind of file the bytes are, and hands them to its reader.
extension ImportedFile {
    /// Throws a `Question` for a table that needs more `columns`, and otherwise a `Problem`.
    package init(_ bytes: [UInt8], columns: ColumnChoices = ColumnChoices()) throws {
        guard bytes.count <= Limits.importBytes else {
            throw Problem.unsupported("it is larger than \(Limits.importBytes >> 20) MB")
        }
        let file = TextFile(bytes)
        try Self.refuseBinary(bytes, decoded: file)
        guard file.lines.count(where: { !$0.isEmpty }) <= Limits.importRows else { throw Problem.tooManyRows }
        self = try Self.read(file, endsInMidLine: ![10, 13].contains(bytes.last { $0 != 0 }), columns: columns)
        if items.isEmpty, cash.isEmpty, skipped.isEmpty { throw Problem.unsupported("it has no symbols") }
    }

    private static func read(_ file: TextFile, endsInMidLine: Bool, columns: ColumnChoices) throws -> ImportedFile {
        let opening = file.lines.lazy.compactMap(\.trimmed.unicodeScalars.first).first
        if opening == "<" { throw Problem.unsupported("it is HTML or XML") }
        var columns = columns
        columns.skippedLines = columns.skippedLines.filter { $0 <= file.lines.count }
        let isJSON = opening == "[" || opening == "{"
        let sheet = isJSON ? nil : Sheet(lines: file.lines, choices: columns)
        guard sheet != nil || columns.skippedLines.isEmpty else {
            throw Problem("--skip is for the rows of a table, and it has none")
        }
        if isJSON { return try read(json: file) }
        if sheet?.hasKnownHeadings != true { try TickerSettings.refuseYAML(file.lines) }
        return try sheet?.read(endsInMidLine: endsInMidLine) ?? read(list: file.lines)
    }

    private static func refuseBinary(_ bytes: [UInt8], decoded file: TextFile) throws(Problem) {
        let (zip, oldExcel): ([UInt8], [UInt8]) = ([0x50, 0x4B, 3, 4], [0xD0, 0xCF, 0x11, 0xE0])
        if bytes.starts(with: zip) || bytes.starts(with: oldExcel) {
            throw Problem("it is a workbook or an archive, not text", remedy: "save the sheet as CSV, and import that")
        }
        if bytes.starts(with: "%PDF-".utf8) { throw .unsupported("it is a PDF") }
        if file.lines.contains(where: { $0.utf8.contains(0) }) { throw .unsupported("it is not text") }
    }
}

extension Problem {
    /// A file of a kind that is not read. The remedy lists the kinds that are.
    static func unsupported(_ cause: String, line: Int? = nil) -> Problem {
        let remedy = "import a table of positions saved as CSV, a TradingView or mop list, or a list of symbols"
        return Problem(line: line, cause, remedy: remedy)
    }

    static let notASymbol = Problem("is not a symbol")
    static let cusip = Problem("is a CUSIP, not a symbol")
    static let unknownExchange = Problem("is at an exchange that is not known")
    static let option = Problem("is an option")

    static let tooManyRows = Problem(
        "it has more than \(Limits.importRows) rows",
        remedy: "export positions without their lots, or split the file and give each part its own --account NAME")
}
