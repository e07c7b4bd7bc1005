import Formats
import Prices

/// The rows under one line of headings, and what their columns mean.
struct ImportedTable {
    let header: DelimitedText.Row
    let rows: [DelimitedText.Row]
    private(set) var columns: [Field: Int] = [:]
    /// The currencies that headings name, as in `Cost (EUR)`.
    private(set) var currencies: [Field: Currency] = [:]
    /// Nil for English, which says nothing of where things are listed.
    private var language: Language?
    /// For a field of sums, the other column that may hold its currency.
    private var partners: [Field: Int] = [:]
    private let keys: [String]
    /// The fewest cells that a position has which reaches the last heading.
    private(set) var leastWidth = 0
    /// The fields whose column the user has named.
    let named: Set<Field>
    /// Whether it has the headings to which `--column` applies.
    let isMain: Bool

    /// `chosen` are the user's columns, with nil for a field that none holds. Only a main table has them.
    init(_ header: DelimitedText.Row, rows: [DelimitedText.Row] = [], chosen: [Field: Int?]? = nil) {
        isMain = chosen != nil
        let chosen = chosen ?? [:]
        self.header = header
        self.rows = rows
        self.named = Set(chosen.keys)
        keys = header.cells.map(Self.key)
        columns = chosen.compactMapValues(\.self)
        let meanings = keys.map { Vocabulary.meanings[$0] ?? [] }
        let named = header.cells.map(Self.currency)
        for field in Field.allCases where chosen[field] == nil {
            let fitting = keys.indices.compactMap { column -> (column: Int, rank: (Int, Int, Int))? in
                guard let meaning = meanings[column].first(where: { $0.field == field }),
                    !columns.values.contains(column)
                else { return nil }
                // `Valeur`, `Nombre` and `Position` head words in some tables, and numbers in others.
                if [.name, .kind].contains(field), rows.count(where: { $0.hasNumber(at: column) }) * 2 > rows.count {
                    return nil
                }
                return (column, (meaning.rank.language, meaning.rank.place, named[column] == nil ? 1 : 0))
            }
            columns[field] = fitting.min { $0.rank < $1.rank }?.column
        }
        for field in Field.sums {
            currencies[field] = columns[field].flatMap { named[$0] }
            partners[field] = columns[field].flatMap(partner)
        }
        // A column of currencies that belongs to one sum says nothing of the listing.
        if chosen[.currency] == nil, partners.values.contains(where: { $0 == columns[.currency] }) {
            columns[.currency] = nil
        }
        let whole = rows.filter { $0.cells.count >= keys.count && WrittenNumber(cell(.shares, of: $0)) != nil }
        leastWidth = whole.map(\.cells.count).min() ?? .max
        let votes = meanings.map { Set($0.map(\.rank.language)) }.filter { !$0.contains(0) }.joined()
        let counts = Language.all.indices.dropLast().map { index in votes.count { $0 == index } }
        language = counts.max().flatMap { $0 == 0 ? nil : counts.firstIndex(of: $0) }.map { Language.all[$0] }
    }

    func has(_ fields: Field...) -> Bool { fields.contains { columns[$0] != nil } }

    /// The currencies that the headings name, and then those of their language.
    var usualCurrencies: [Currency] {
        Field.sums.compactMap { currencies[$0]?.major }
            + (language?.currencies.plainWords ?? []).compactMap(Currency.init)
    }

    /// The currency of every row, where the language has only one market.
    var onlyCurrency: Currency? { language.flatMap { $0.isOneMarket ? Currency($0.currencies) : nil } }

    /// Trading 212's pies give no symbol a suffix, wherever it is listed, and count in the account's unnamed currency.
    var isOfAPie: Bool { keys.contains("slice") }

    /// Empty where the table has no such column, or the cell is a placeholder such as `--`. A sum comes with the
    /// currency that another column gives for it.
    func cell(_ field: Field, of row: DelimitedText.Row) -> String {
        let cell = row.cell(at: columns[field])
        if cell.isPlaceholder { return "" }
        // The standard name of an option is Yahoo's, with spaces after its symbol.
        if field == .symbol, case let closed = cell.words.joined(), YahooSpelling.isYahoosOption(closed) {
            return closed
        }
        guard let partner = partners[field] else { return cell }
        let joined = cell + " " + row.cell(at: partner)
        return WrittenNumber(joined)?.currency == nil ? cell : joined
    }

    /// The row's counts of pledged shares, where its column of shares has only those that are available to sell.
    func pledgedCells(of row: DelimitedText.Row) -> [String] {
        guard let pledged = columns[.pledged], let shares = columns[.shares], keys[shares].includes("avail") else {
            return []
        }
        return keys.indices.filter { keys[$0] == keys[pledged] }.map { row.cell(at: $0) }
    }

    /// The columns that have no known meaning.
    var unknownColumns: [Int] { header.cells.indices.filter { !columns.values.contains($0) } }

    /// The row's symbol, or else its ISIN, or else its name.
    func title(of row: DelimitedText.Row) -> String {
        [.symbol, .isin, .name].lazy.map { cell($0, of: row) }.first { !$0.isEmpty } ?? ""
    }

    /// The next column if it has no heading or one of several called `Currency`, or one like `Price Currency`.
    private func partner(of column: Int) -> Int? {
        let next = column + 1
        if next < keys.count, header.cells[next].isEmpty { return next }
        if next < keys.count, Vocabulary.currencyHeadings.contains(keys[next]),
            keys.count(where: { $0 == keys[next] }) > 1
        {
            return next
        }
        let names = Set(Vocabulary.currencyHeadings.flatMap { [keys[column] + $0, $0 + keys[column]] })
        let own = keys.indices.filter { !keys[column].isEmpty && names.contains(keys[$0]) }
        return own.first { $0 > column } ?? own.first
    }

    /// `Cost (per share)` is the cost of each share, although its key is that of a total.
    private static func key(_ cell: String) -> String {
        let isCost = Vocabulary.meanings[cell.headingKey]?.first?.field == .totalCost
        return isCost && cell.plainWords.contains(where: Vocabulary.perShare.contains)
            ? "costpershare" : cell.headingKey
    }

    private static func currency(in heading: String) -> Currency? {
        if heading.includes("(p)") { return Signs.currency("p") }
        let words =
            heading.pieces { !$0.isASCIILetter && $0 != "$" && $0 != "¥" } + heading.unicodeScalars.map(String.init)
        return words.lazy.filter { $0 != "p" }.compactMap(Signs.currency).first
    }
}

extension DelimitedText.Row {
    func cell(at column: Int?) -> String { column.flatMap { $0 < cells.count ? cells[$0] : nil } ?? "" }

    func hasNumber(at column: Int) -> Bool { WrittenNumber(cell(at: column)) != nil }

    var hasNumber: Bool { cells.indices.contains(where: hasNumber) }

    /// The first cell that looks like money, and not like a count or an account's number.
    var columnOfSum: Int? {
        let hasCurrency = cells.contains { Signs.currency($0) != nil }
        return cells.firstIndex { cell in
            WrittenNumber(cell).map { hasCurrency || $0.isMoney || cell.includes(".") || cell.includes(",") } == true
        }
    }

    var hasSum: Bool { columnOfSum != nil }

    var asUncounted: Problem {
        Problem(line: line, cells.filter { !$0.isEmpty }.joined(by: " ").quoted + " is no position, and is not counted")
    }

    var filledCount: Int { cells.count { !$0.isEmpty } }

    /// The fields that the row's cells could head.
    var fields: Set<Field> { Set(cells.flatMap { Vocabulary.meanings[$0.headingKey] ?? [] }.map(\.field)) }

    /// Whether the row heads a table of listings. One with numbers is a position, even if a cell says `ticker`, unless
    /// it also heads a column of shares.
    var opensTable: Bool {
        let fields = fields
        if !fields.isDisjoint(with: [.symbol, .isin]) { return fields.contains(.shares) || !hasNumber }
        return fields.contains(.name) && !fields.isDisjoint(with: [.price, .value]) && !hasNumber
    }

    /// Whether the row heads a section of a statement. Each row there starts with its section's name and then its own
    /// role, such as `Header` or `Data`.
    var opensSection: Bool { cell(at: 1).equalsIgnoringCase("Header") }

    var isOfSection: Bool { opensSection || cell(at: 1) == "Data" }
}
