import Formats
import Prices

/// Reads the watchlist, lots and groups of achannarasappa/ticker, once its YAML has been turned into JSON.
enum TickerSettings {
    private static let keys = ["watchlist", "lots", "groups"]
    private static let lotKeys = ["symbol", "quantity", "unit_cost", "fixed_cost"]

    /// Nil for JSON of another kind.
    static func read(_ json: JSON) throws(Problem) -> ImportedFile? {
        guard keys.contains(where: { json[$0].array != nil }) else { return nil }
        let lists = ([json] + json["groups"].elements).flatMap { part in part.members.map { (part["name"], $0) } }
        guard lists.reduce(0, { $0 + $1.1.value.elements.count }) <= Limits.importRows else { throw .tooManyRows }
        let header = DelimitedText.Row(line: 0, cells: ["Symbol", "Quantity", "Unit Cost", "Commission"])
        let table = ImportedTable(header)
        // A symbol may be both watched and held, so the two are not merged.
        var (watched, held) = (ImportedFile(), ImportedFile())
        for (group, list) in lists {
            for entry in list.value.elements {
                if list.key == "watchlist" {
                    watched.watch(yahoos(text(of: entry)), line: list.line, group: text(of: group).asImportedName)
                } else if list.key == "lots" || list.key == "holdings" {
                    let cells = lotKeys.map { text(of: entry[$0]) }
                    let row = DelimitedText.Row(
                        line: entry.members.first?.line ?? list.line, cells: [yahoos(cells[0])] + cells.dropFirst())
                    RowReader(row: row, table: table, decimalMarks: ["."]).read(into: &held)
                }
            }
        }
        watched.mergeRows()
        held.mergeRows()
        return ImportedFile(
            items: watched.items + held.items, cash: held.cash, skipped: watched.skipped + held.skipped,
            omissions: held.omissions)
    }

    /// Throws for YAML, with the command that converts it if it is ticker's.
    static func refuseYAML(_ lines: [String]) throws(Problem) {
        func line(ofAny keys: [String]) -> Int? {
            lines.firstIndex { line in keys.contains { line.hasPrefix($0 + ":") } }.map { $0 + 1 }
        }
        if let line = line(ofAny: keys) {
            // Two programs are called yq, and Debian's has no -o. Both take this form.
            throw Problem(
                line: line, "it is YAML, which is read only as JSON",
                remedy: "run 'yq -r @json FILE | tickline import -'")
        }
        if let line = line(ofAny: ["symbols", "portfolio"]) {
            throw .unsupported("it is YAML, like the settings of tickrs", line: line)
        }
    }

    private static func text(of json: JSON) -> String { json.isNull ? "" : json.string?.trimmed ?? json.text }

    /// Ticker marks a coin with `.X`, or with `.CB` for Coinbase's price.
    private static func yahoos(_ symbol: String) -> String {
        guard let (coin, mark) = symbol.asciiUppercased.cut(at: "."), ["X", "CB"].contains(mark) else { return symbol }
        return coin + "-USD"
    }
}
