import Formats
import Prices

/// What the cells of a row would mean as the headings of a table.
struct Headings {
    enum Field: CaseIterable {
        case symbol, isin, name, shares, totalCost, costEach, fee, price, value, currency
        case side, tradeDate, date, rowKind, multiplier, exchange
        /// Only a history of trades or payments has such a column.
        case historyMark

        /// The headings that mean this field. If a table has several of them, the earliest in the list wins.
        fileprivate var synonyms: [String] {
            switch self {
            case .symbol:
                ["symbol", "ticker", "instrument", "slice", "symbol cusip", "symbol isin", "symbool isin", "isin"]
            case .isin: ["isin"]
            case .name: ["description", "investment name", "product", "name"]
            case .shares:
                [
                    "quantity", "qty", "shares", "owned quantity", "no of shares", "aantal", "anzahl", "units",
                    "position", "amount",
                ]
            case .totalCost: ["cost basis total", "cost basis", "invested", "invested value", "cost"]
            case .costEach:
                [
                    "average cost basis", "cost basis per share", "cost basis price", "cost price", "cost share",
                    "avg cost", "average cost", "price paid", "purchase price", "cost per share", "avg price",
                    "average price",
                ]
            case .fee: ["commission"]
            case .price:
                [
                    "last price", "current price", "market price", "mark price", "close price", "share price", "ltp",
                    "closing", "slotkoers", "price",
                ]
            case .value: ["current value", "market value", "mkt val", "total value", "value", "cur val"]
            case .currency: ["currency", "local value", "lokale waarde"]
            case .side: ["transaction type", "side", "long short"]
            case .tradeDate: ["trade date"]
            case .date: ["date"]
            case .rowKind: ["datadiscriminator"]
            case .multiplier: ["multiplier", "mult"]
            case .exchange: ["exchange", "listing exchange"]
            case .historyMark:
                [
                    "settlement date", "settle date", "date time", "action", "order id", "activity date", "proceeds",
                    "buy sell", "date sold", "sale price",
                ]
            }
        }
    }

    static let purchases = ["Buy", "Bought", "Kauf", "Koop", "Achat"]
    static let outgoings = ["Sell", "Sold", "Verkauf", "Verkoop", "Vente", "Dividend", "Dividende"]

    private static let known = Set(Field.allCases.flatMap(\.synonyms))
    private static let longest = 80

    let row: DelimitedText.Row
    private(set) var columns: [Field: Int] = [:]
    /// The currencies that headings name, as in `Cost (EUR)`.
    private(set) var currencies: [Field: Currency] = [:]
    /// Some exports put only a currency under `Local value`, and the sum in the next column, which has no heading. This
    /// is that next column.
    private(set) var localValueColumn: Int?
    private(set) var market = BareSymbol.Market.unitedStates

    /// Nil unless one of the cells heads a column of symbols.
    init?(_ row: DelimitedText.Row) {
        var found: [String: Int] = [:]
        for (column, cell) in row.cells.enumerated() where (1...Self.longest).contains(cell.utf8.count) {
            var heading = Self.normalized(cell)
            if Field.totalCost.synonyms.contains(heading), Self.isPerShare(cell) { heading = "cost per share" }
            if Self.known.contains(heading), found[heading] == nil { found[heading] = column }
        }
        guard !found.isEmpty, Field.symbol.synonyms.contains(where: { found[$0] != nil }) else { return nil }
        // A row with numbers is a position, even if one cell says `ticker`, unless it also heads a column of shares.
        let headsShares = Field.shares.synonyms.contains { found[$0] != nil }
        guard headsShares || row.cells.allSatisfy({ WrittenNumber($0) == nil }) else { return nil }
        self.row = row
        for field in Field.allCases {
            guard let column = field.synonyms.compactMap({ found[$0] }).first else { continue }
            columns[field] = column
            let words = row.cells[column].pieces { !$0.isASCIILetter }
            currencies[field] =
                words.compactMap(Exchanges.currency).first
                ?? row.cells[column].unicodeScalars.lazy.compactMap { Signs.currency(String($0)) }.filter {
                    $0.minorUnit == nil
                }.first
        }
        if let column = columns[.currency], found["currency"] == nil, row.cells.dropFirst(column + 1).first == "" {
            localValueColumn = column + 1
        }
        // Two headings give the broker away. `LTP`, the last traded price, is Zerodha's, whose symbols are Indian.
        // `Slice` is Trading 212's, whose symbols have no suffix wherever they are listed.
        if found["ltp"] != nil { market = .india }
        if found["slice"] != nil { market = .anywhere }
    }

    func has(_ field: Field) -> Bool { columns[field] != nil }

    /// Empty where the table has no such column, or the row stops short of it.
    func cell(_ field: Field, of row: DelimitedText.Row) -> String { row.cell(at: columns[field]) }

    /// The first cell of `row` that is one of `words`, such as "Buy". Columns of analysts' ratings are passed over.
    func activity(in row: DelimitedText.Row, among words: [String]) -> String? {
        row.cells.enumerated().first { column, cell in
            words.contains(where: cell.equalsIgnoringCase)
                && !["RATING", "RECOMMEND"].contains(where: self.row.cell(at: column).asciiUppercased.includes)
        }?.element
    }

    /// Whether a heading of costs is for one share, as in `Cost (per share)`.
    private static func isPerShare(_ cell: String) -> Bool {
        cell.asciiUppercased.pieces { !$0.isASCIILetter }.contains(where: ["SHARE", "UNIT", "EACH"].contains)
    }

    /// The heading in lower case, without what is in brackets, and with single spaces for other punctuation.
    private static func normalized(_ cell: String) -> String {
        // In ASCII, 32 is both the space and the bit that makes a letter lower case. Digits already have that bit.
        var letters: [UInt8] = []
        var depth = 0
        for byte in cell.utf8 {
            switch Unicode.Scalar(byte) {
            // `Cost %` is no cost.
            case "%": return ""
            case "(", "[": depth += 1
            case ")", "]": depth = max(0, depth - 1)
            case _ where depth > 0: break
            case let scalar where scalar.isASCIIAlphanumeric: letters.append(byte | 32)
            default: if let last = letters.last, last != 32 { letters.append(32) }
            }
        }
        return String(decoding: letters.last == 32 ? letters.dropLast() : letters[...], as: UTF8.self)
    }
}

extension DelimitedText.Row {
    func cell(at column: Int?) -> String { column.flatMap { cells.dropFirst($0).first } ?? "" }

    /// Whether the row heads a section of a statement. Each row there starts with its section's name and then its own
    /// role, such as `Header` or `Data`.
    var opensSection: Bool { cell(at: 1).equalsIgnoringCase("Header") }
}
