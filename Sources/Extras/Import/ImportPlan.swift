import Formats
import Money
import Prices
import Providers
import Refresher
import Store

/// What importing a file would add to the holdings and the favorites.
package struct ImportPlan: Sendable {
    /// An item of the file, with the listing that was found for it.
    package struct Placed: Sendable {
        let item: ImportedFile.Item
        let symbol: Symbol
        let quote: Quote?
        /// Whether the symbol came from a look-up or the user's choice, and not straight from the file's spelling.
        let wasLookedUp: Bool
        /// Nil for a favorite.
        var lot: Lot?
        /// What the shares are worth now, and by the file's own figures. Both are in the file's currency.
        var worth: Sum?
        var value: Sum?
    }

    /// What the imported rows come to, to compare with the broker's own total. `worth` is nil if a price or a rate is
    /// missing. `value` is by the file's own figures, and nil unless every row has one.
    typealias Total = (worth: Amount?, value: Amount?, currency: Currency)

    /// Starts the comment that ties a saved lot to the file's text, so that the next import uses the same listing.
    private static let matchMark = "# for "
    /// Starts a comment that names one of the file's columns, so that the next import need not ask.
    private static let columnMark = "# column "

    private(set) var placed: [Placed] = []
    /// One lot for each currency.
    private(set) var cash: [Lot] = []
    /// A remedy is the flag that would take the row.
    private(set) var skipped: [Problem]
    /// Warnings about things that were imported but may be wrong.
    private(set) var notes: [Problem]
    /// The symbols and cash that the account has now and the import would remove.
    private(set) var dropped: [String] = []
    /// How many items were skipped for want of a listing, which `--as` could supply.
    private(set) var unplacedCount: Int = 0
    private(set) var total: Total?
    private let currency: Currency?
    private let columns: [String]
    private let day: Double

    /// Looks every symbol up, and so waits for the network. `earlier` are the lots that the import replaces.
    ///
    /// `listings` are the user's choices, by the file's text in capitals. `currency` is that of costs and cash for which
    /// the file names none.
    package init(
        _ file: ImportedFile, listings: [String: Symbol], currency: Currency?, replacing earlier: [Lot],
        fetcher: Fetcher, progress: @escaping (String) -> Void
    ) {
        (skipped, notes, columns) = (file.skipped, file.notes, file.columns)
        self.currency = currency
        day = fetcher.world.today
        let remembered = Self.matches(in: earlier)
        var items = file.items
        for (index, item) in file.items.enumerated() {
            let texts = item.texts.map(\.asciiUppercased)
            let chosen = texts.compactMap { listings[$0] } + texts.compactMap { remembered[$0] }
            if let symbol = chosen.first { items[index].spelling = .init(symbols: [symbol], trust: .chosen) }
        }
        let usual = (currency.map { [$0] } ?? []) + file.usualCurrencies + file.cash.compactMap(\.currency)
        let finder = ListingFinder(items, usualCurrencies: usual, fetcher: fetcher, progress: progress)
        for choice in finder.rows {
            do { try place(choice) } catch {
                guard !choice.item.mayBeTitle else {
                    note(error.cause + ", and is taken for a title", line: error.line)
                    continue
                }
                skipped.append(error)
                unplacedCount += 1
            }
        }
        if let unchecked = placed.first(where: { $0.quote == nil }) {
            let count = counted(placed.count { $0.quote == nil }, "symbol")
            note("\(count) could not be checked: \(finder.prices.report.cause(for: unchecked.symbol))")
        }
        add(file.cash)
        if let doubt = doubtAboutCosts { note(doubt) }
        let kept = Set(lots.map(\.subject.name))
        dropped = kept.isEmpty ? [] : Set(earlier.map(\.subject.name)).subtracting(kept).sorted()
        skipped = skipped.inLineOrder
        total = total(at: finder.prices)
    }

    package var lots: [Lot] { placed.compactMap(\.lot) + cash }
    package var favorites: [Placed] { placed.filter { $0.lot == nil } }
    var held: [(row: Placed, lot: Lot)] { placed.compactMap { row in row.lot.map { (row, $0) } } }
    var cashSums: [Sum] { cash.map { Sum($0.amount, $0.subject.currency) } }

    /// The account's lines in the holdings file. Skipped rows are kept as comments, to show what the total lacks.
    var section: [String] {
        let skips = skipped.prefix(100).map { "\(HoldingsDocument.skipMark) \($0.line ?? 0): \($0.cause.printable)" }
        return columns.map { Self.columnMark + $0 } + skips + lots.map(\.text)
    }

    /// The columns that were named at the account's last import.
    package static func columns(of account: String, in document: HoldingsDocument) -> [String] {
        guard let firstRow = document.rows(in: account).first else { return [] }
        let above = document.text.lines[..<firstRow.line].reversed().prefix { !$0.trimmed.hasPrefix("[") }
        return above.filter { $0.hasPrefix(columnMark) }.map { String($0.dropFirst(columnMark.count)).trimmed }
    }

    private static func matches(in lots: [Lot]) -> [String: Symbol] {
        var matches: [String: Symbol] = [:]
        for lot in lots {
            guard let comment = lot.comment, comment.hasPrefix(matchMark) else { continue }
            matches[String(comment.dropFirst(matchMark.count)).trimmed.asciiUppercased] = lot.subject.symbol
        }
        return matches
    }

    private mutating func note(_ text: String, line: Int? = nil) {
        if line != nil || !notes.contains(Problem(text)) { notes.append(Problem(line: line, text)) }
    }

    private mutating func place(_ choice: ListingChoice) throws(Problem) {
        let (symbol, candidate) = try choice.verdict()
        let (item, quote) = (choice.item, candidate?.quote)
        guard Favorites.isValid(symbol), !symbol.isTotal else { throw item.problem("is not a listing") }
        let wasLookedUp = item.spelling.trust == .chosen || item.spelling.symbol != symbol
        var row = Placed(item: item, symbol: symbol, quote: quote, wasLookedUp: wasLookedUp)
        if let shares = item.shares {
            let cost = item.cost?.sum(of: shares, listing: candidate, orIn: currency)
            if let remark = cost?.remark { note(remark) }
            row.lot = Lot(.listing(symbol), shares, cost: cost?.sum.map(Lot.Cost.total), date: day)
            if wasLookedUp { row.lot?.comment = Self.matchMark + item.texts[0] }
            func sum(_ each: Amount, _ unit: Currency) -> Sum? {
                (try? each * shares * (quote?.unitsPerShare ?? .one)).flatMap { unit.convert($0, to: unit.major) }.map {
                    Sum($0, unit.major)
                }
            }
            let comparison = candidate.flatMap { $0.byValue ?? $0.byPrice }
            row.worth = comparison.map { sum($0.listed, $0.unit) } ?? quote.flatMap { sum($0.price, $0.currency) }
            row.value = comparison.flatMap { sum($0.written, $0.unit) }
        }
        placed.append(row)
        if let doubt = candidate.flatMap(choice.doubt) {
            notes.append(item.problem("is taken as \(symbol.text), but \(doubt)"))
        }
        if let doubt = quote.flatMap({ row.lot?.doubtAboutUnit(of: $0) }) { note(doubt, line: item.line) }
    }

    /// A warning if the costs look like those of the other kind. Totals do if every lot of five or more shares cost less
    /// than two are worth now, and costs of one share do if each is more than half of what its whole lot is worth.
    private var doubtAboutCosts: String? {
        let doubts = held.compactMap { row, lot -> Bool? in
            guard lot.amount.double >= 5, let cost = lot.cost?.money, let quote = row.quote,
                let paid = (cost.currency ?? quote.currency).convert(cost.amount, to: quote.currency)
            else { return nil }
            let sharesPaidFor = paid.double / quote.price.double / quote.unitsPerShare.double
            let count = lot.amount.double
            return row.item.cost?.isPerShare == true ? sharesPaidFor / count > count / 2 : sharesPaidFor < 2
        }
        guard !doubts.isEmpty, !doubts.contains(false) else { return nil }
        return placed.contains { $0.item.cost?.isPerShare == false }
            ? "the costs are read as totals; if each is for one share, add --column cost-each=HEADING"
            : "each cost is read as that of one share; if they are totals, add --column cost=HEADING"
    }

    private mutating func add(_ sums: [ImportedFile.Cash]) {
        let usual = currency ?? onlyCurrencyHeld
        for sum in sums where sum.amount != .zero {
            guard let currency = sum.currency ?? usual else {
                skipped.append(Problem(line: sum.line, "cash in no named currency; --currency CODE names it"))
                continue
            }
            let index = cash.firstIndex { $0.subject == .cash(currency) }
            guard let total = try? sum.amount + (index.map { cash[$0].amount } ?? .zero) else {
                skipped.append(Problem(line: sum.line, "too much cash"))
                continue
            }
            var lot = Lot(.cash(currency), total, date: day)
            lot.line = index.map { cash[$0].line } ?? sum.line
            if let index { cash[index] = lot } else { cash.append(lot) }
            if sum.currency == nil, self.currency == nil {
                note("the cash is taken to be in \(currency.code), like the listings; --currency CODE names another")
            }
        }
    }

    private var onlyCurrencyHeld: Currency? {
        let all = held.map { $0.row.worth?.currency ?? $0.row.symbol.impliedCurrency }
        return all.first.flatMap { first in first != .unknown && all.allSatisfy { $0 == first } ? first : nil }
    }

    /// The total is in the currency that most of the rows are in.
    private func total(at prices: PriceList) -> Total? {
        let currencies = (held.compactMap(\.row.worth) + cashSums).compactMap(\.currency?.major)
        let counts = Dictionary(grouping: currencies, by: \.code).mapValues(\.count)
        guard let currency = currencies.max(by: { counts[$0.code] ?? 0 < counts[$1.code] ?? 0 }) else { return nil }
        func withCash(_ sums: [Sum?]) -> Amount? {
            let amounts = (sums + cashSums).map {
                $0.flatMap { prices.convert($0.amount, from: $0.currency, to: currency) }
            }
            return amounts.total?.rounded(to: currency.decimals)
        }
        return (withCash(held.map(\.row.worth)), withCash(held.map(\.row.value)), currency)
    }
}
