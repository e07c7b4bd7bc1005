import Formats
import Prices

/// Reads the files that are only symbols: TradingView's lists, plain ones, JSON arrays and mop's settings.
extension ImportedFile {
    private static let sectionMark = "###"

    static func read(list lines: [String]) throws(Problem) -> ImportedFile {
        let rows = lines.map { $0.hasPrefix("#") && !$0.hasPrefix(Self.sectionMark) ? [] : Self.entries(in: $0) }
        guard rows.joined().count <= Limits.importRows else { throw .tooManyRows }
        var list = ImportedFile()
        var group: String?
        for (line, entries) in zip(1..., rows) {
            var followsSection = false
            for entry in entries {
                if entry.hasPrefix(Self.sectionMark) {
                    group = String(entry.dropFirst(Self.sectionMark.count)).asImportedName
                    followsSection = true
                } else if followsSection, !entry.includes(":"), Symbol(entry)?.text != entry {
                    // TradingView does not put quotes round a section's name that has a comma.
                    list.skip(line: line, "\(entry.quoted) is taken for the rest of a section's name")
                } else {
                    list.watch(entry, line: line, group: group)
                    followsSection = false
                }
            }
        }
        list.mergeRows()
        return list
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
        var list = ImportedFile()
        for entry in entries {
            guard let text = entry.string else {
                list.skip(line: line, "\(entry.text.quoted) is not a symbol in quotes")
                continue
            }
            line = max(line, firstLines[text] ?? line)
            list.watch(text.trimmed, line: line)
        }
        list.mergeRows()
        return list
    }

    private static func entries(in line: String) -> [String] {
        let entries = line.pieces { $0 == "," || $0 == ";" || $0 == "\t" }.map(\.trimmed)
        let unquoted = entries.map { $0.hasPrefix("\"") && $0.hasSuffix("\"") ? String($0.dropFirst().dropLast()) : $0 }
        return unquoted.filter { !$0.isEmpty }
    }

    mutating func watch(_ entry: String, line: Int, group: String? = nil) {
        guard WrittenNumber(entry) == nil else {
            return skip(line: line, "\(entry.quoted) is a number; as a symbol it needs its exchange's suffix")
        }
        do {
            let spelling = try YahooSpelling.spelling(of: entry)
            items.append(Item(line: line, written: entry, spelling: spelling, group: group))
        } catch {
            let isRow = entry.words.dropFirst().contains { WrittenNumber($0) != nil } && error == .notASymbol
            skip(line: line, "\(entry.quoted) \(error.cause)" + (isRow ? "; put commas between a table's cells" : ""))
        }
    }
}
