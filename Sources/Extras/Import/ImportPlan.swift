import Engine
import Formats
import Money
import Prices
import Providers
import Store

/// What importing a file would add to the holdings and the favorites.
package struct ImportPlan: Sendable {
    /// What the user's flags add to the file: `--as` and `--currency`.
    package struct Choices: Sendable {
        /// The listing to use for a text of the file. The keys are in capitals.
        package let listings: [String: Symbol]
        /// The currency of costs and cash for which the file names none.
        package let currency: Currency?

        package init(listings: [String: Symbol], currency: Currency?) {
            self.listings = listings
            self.currency = currency
        }
    }

    /// An item of the file, with the listing that was found for it.
    package struct Placed: Sendable {
        package let item: ImportedFile.Item
        package let symbol: Symbol
        package let quote: Quote?
        /// Whether the symbol came from a look-up or the user's choice, and not straight from the file's spelling.
        package let wasLookedUp: Bool
        /// Nil for a favorite.
        package let lot: Lot?
    }

    /// Starts the comment that ties a saved lot to the file's text, so that the next import uses the same listing.
    private static let matchMark = "# for "
    /// Starts a comment that names one of the file's columns, so that the next import need not ask.
    private static let columnMark = "# column "

    package private(set) var placed: [Placed] = []
    /// One lot for each currency.
    package private(set) var cash: [Lot] = []
    package private(set) var skipped: [Problem]
    /// Warnings about things that were imported but may be wrong.
    package private(set) var notes: [String]
    /// The symbols and cash that the account has now and the import would remove.
    package private(set) var dropped: [String] = []
    /// How many items were skipped for want of a listing, which `--as` could supply.
    package private(set) var unplacedCount: Int = 0
    private let choices: Choices
    private let columns: [String]
    /// `--currency`, for costs that would otherwise be in the listing's unit. Nil unless the file has total costs.
    private let currencyOfBareCosts: Currency?
    private let day: Double

    /// Looks every symbol up, and so waits for the network. `earlier` are the lots that the import replaces.
    package init(_ file: ImportedFile, choices: Choices, replacing earlier: [Lot], fetcher: Fetcher) {
        self.choices = choices
        columns = file.columns
        skipped = file.skipped
        notes = file.notes
        currencyOfBareCosts = file.hasTotalCosts ? choices.currency : nil
        day = fetcher.world.today
        let remembered = Self.matches(in: earlier)
        let spellings = file.items.map { item in
            let chosen = choices.listings[item.written.asciiUppercased] ?? remembered[item.title.asciiUppercased]
            return chosen.map(ImportedFile.Spelling.symbol) ?? item.spelling
        }
        var finder = ListingFinder(fetcher, expecting: spellings)
        for (item, spelling) in zip(file.items, spellings) {
            do { place(item, as: try finder.find(item, spelled: spelling)) } catch {
                skipped.append(error)
                unplacedCount += 1
            }
        }
        if let unchecked = placed.first(where: { $0.quote == nil }) {
            let count = counted(placed.count { $0.quote == nil }, "symbol")
            notes.append("\(count) could not be checked: \(finder.cause(for: unchecked.symbol))")
        }
        if choices.currency == nil, placed.contains(where: { $0.item.cost?.unit == .unnamed }) {
            notes.append("costs are left out where the file does not name their currency; --currency CODE does")
        }
        add(file.cash)
        if file.hasTotalCosts, doCostsLookLikePrices {
            notes.append("the costs are read as totals; if each is for one share, head them 'Average Cost'")
        }
        let kept = Set(lots.map(\.subject.name))
        dropped = kept.isEmpty ? [] : Set(earlier.map(\.subject.name)).subtracting(kept).sorted()
        skipped = skipped.inLineOrder
    }

    package var lots: [Lot] { placed.compactMap(\.lot) + cash }
    package var favorites: [Placed] { placed.filter { $0.lot == nil } }

    /// The account's lines in the holdings file. Skipped rows are kept as comments, to show what the total lacks.
    package var section: [String] {
        columns.map { Self.columnMark + $0 }
            + skipped.prefix(100).map { "\(HoldingsDocument.skipMark) \($0.line ?? 0): \($0.cause.printable)" }
            + lots.map(\.text)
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

    private mutating func place(_ item: ImportedFile.Item, as found: ListingFinder.Found) {
        guard Favorites.isValid(found.symbol), !found.symbol.isTotal else {
            return skipped.append(Problem(line: item.line, "\(item.written.quoted) is not a listing"))
        }
        let wasLookedUp = item.spelling != .symbol(found.symbol)
        var lot = item.shares.map { Lot(.listing(found.symbol), $0, cost: item.cost.flatMap(cost), date: day) }
        if wasLookedUp { lot?.comment = Self.matchMark + item.title }
        placed.append(Placed(item: item, symbol: found.symbol, quote: found.quote, wasLookedUp: wasLookedUp, lot: lot))
        if let mismatch = found.quote.flatMap(ListingChoice(for: item).doubt(about:)) {
            notes.append("line \(item.line): \(item.written.quoted) is taken as \(found.symbol.text), but \(mismatch)")
        }
        if let doubt = found.quote.flatMap({ lot?.doubtAboutUnit(of: $0) }) {
            notes.append("line \(item.line): \(doubt)")
        }
    }

    /// Whether the total costs look like prices of one share: each lot of five or more shares that can be checked cost
    /// less than two shares are worth now.
    private var doCostsLookLikePrices: Bool {
        let ratios = placed.compactMap { placed -> Double? in
            guard let lot = placed.lot, lot.amount.double >= 5, let cost = lot.cost, let quote = placed.quote,
                cost.money.currency == nil || cost.money.currency == quote.currency
            else { return nil }
            return cost.money.amount.double / quote.price.double
        }
        return !ratios.isEmpty && ratios.allSatisfy { $0 < 2 }
    }

    private func cost(_ cost: ImportedFile.Cost) -> Lot.Cost? {
        switch cost.unit {
        case .listing: .total(Sum(cost.total.magnitude, currencyOfBareCosts))
        case .named(let currency): .total(Sum(cost.total.magnitude, currency))
        case .unnamed: choices.currency.map { .total(Sum(cost.total.magnitude, $0)) }
        }
    }

    private mutating func add(_ sums: [ImportedFile.Cash]) {
        let usual = choices.currency ?? onlyCurrencyHeld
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
        }
        if choices.currency == nil, let usual, sums.contains(where: { $0.currency == nil && $0.amount != .zero }) {
            notes.append("the cash is taken to be in \(usual.code), like the listings; --currency CODE names another")
        }
    }

    private var onlyCurrencyHeld: Currency? {
        let all = placed.filter { $0.lot != nil }.map { ($0.quote?.currency ?? $0.symbol.impliedCurrency).major }
        return all.first.flatMap { first in first != .unknown && all.allSatisfy { $0 == first } ? first : nil }
    }
}

extension ImportedFile.Item {
    /// The file's text for the item, with its currency, since the same letters in two currencies are two listings.
    fileprivate var title: String { written.printable + (currency.map { " in " + $0.code } ?? "") }
}
