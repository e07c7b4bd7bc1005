import Formats
import Prices

/// Reads the files that are only symbols: TradingView's lists, plain ones, JSON arrays and mop's settings.
struct ListReader {
    private static let sectionMark = "###"

    private var rowsRead = RowsRead()
    private var group: String?

    var file: ImportedFile { rowsRead.file }

    static func read(lines: [String]) throws(Problem) -> ImportedFile {
        let rows = zip(1..., lines).filter { !$1.isEmpty && !isComment($1) }.map { number, line in
            DelimitedText.Row(line: number, cells: entries(in: line))
        }
        guard rows.reduce(0, { $0 + $1.cells.count }) <= Limits.importRows else { throw .tooManyRows }
        var reader = ListReader()
        for row in rows { reader.read(row) }
        return reader.file
    }

    static func read(json file: TextFile) throws(Problem) -> ImportedFile {
        let json: JSON
        do { json = try JSON(parsing: file.text) } catch {
            throw Problem(line: error.line, "it starts like JSON, but is not: \(error.cause)")
        }
        if let file = try TickerSettings.read(json) { return file }
        let tickers = json.members.last { $0.key.equalsIgnoringCase("Tickers") }
        guard let entries = (tickers?.value ?? json).array,
            entries.isEmpty || entries.contains(where: { $0.string != nil })
        else {
            throw .unsupported("it is JSON, but neither an array of symbols nor the settings of mop or ticker")
        }
        guard entries.count <= Limits.importRows else { throw .tooManyRows }

        // The JSON parser records the lines of keys only, so each entry's line is found by searching the text.
        var line = tickers?.line ?? 1
        var firstLines: [String: Int] = [:]
        for (number, text) in zip(1..., file.lines) where number >= line {
            for piece in text.pieces(separatedBy: { $0 == "\"" }) { firstLines[piece] = firstLines[piece] ?? number }
        }
        var reader = ListReader()
        for entry in entries {
            guard let text = entry.string else {
                reader.rowsRead.skip(line: line, "\(entry.text.quoted) is not a symbol in quotes")
                continue
            }
            line = max(line, firstLines[text] ?? line)
            reader.add(text.trimmed, line: line)
        }
        return reader.file
    }

    private static func isComment(_ line: String) -> Bool { line.hasPrefix("#") && !line.hasPrefix(sectionMark) }

    private static func entries(in line: String) -> [String] {
        let entries = line.pieces { $0 == "," || $0 == ";" || $0 == "\t" }.map(\.trimmed)
        let unquoted = entries.map { $0.hasPrefix("\"") && $0.hasSuffix("\"") ? String($0.dropFirst().dropLast()) : $0 }
        return unquoted.filter { !$0.isEmpty }
    }

    private mutating func read(_ row: DelimitedText.Row) {
        var followsSection = false
        for entry in row.cells {
            if entry.hasPrefix(Self.sectionMark) {
                group = String(entry.dropFirst(Self.sectionMark.count)).asImportedName
                followsSection = true
            } else if followsSection, !entry.includes(":"), Symbol(entry)?.text != entry {
                // TradingView does not put quotes round a section's name that has a comma.
                rowsRead.skip(line: row.line, "\(entry.quoted) is taken for the rest of a section's name")
            } else {
                add(entry, line: row.line, group: group)
                followsSection = false
            }
        }
    }

    mutating func add(_ entry: String, line: Int, group: String? = nil) {
        guard WrittenNumber(entry) == nil else {
            return rowsRead.skip(line: line, "\(entry.quoted) is a number; as a symbol it needs its exchange's suffix")
        }
        do {
            let spelling = try BareSymbol.spelling(of: entry)
            rowsRead.lots.append(ImportedLot(item: .init(line: line, written: entry, spelling: spelling, group: group)))
        } catch {
            rowsRead.skip(line: line, "\(entry.quoted) \(error.cause)")
        }
    }
}
