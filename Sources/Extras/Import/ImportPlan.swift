import Formats
import Money
import Prices
import Providers
import Refresher
import Store
import Views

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
        /// Whether the file's value seems to be in a currency that it does not name, such as the account's.
        var hasValueInOtherMoney = false
    }

    /// What the imported rows come to, to compare with the broker's own total. `worth` is nil if a price or a rate is
    /// missing. `value` is by the file's own figures, and nil unless every row has one.
    typealias Total = (worth: Amount?, value: Amount?, currency: Currency)

    var placed: [Placed] = []
    /// One lot for each currency.
    var cash: [Lot] = []
    /// The rows that no listing was found for, at the file's value.
    var unpriced: [Lot] = []
    /// What the account had and keeps, since a row that failed may be about it.
    var kept: [Lot] = []
    /// A remedy is the flag that would take the row.
    var skipped: [Problem]
    var notes: [Problem]
    /// The lots that the account has now and the import would remove.
    var dropped: [Lot] = []
    /// What the user must answer before anything is saved.
    package internal(set) var questions: [Question] = []
    /// For each question about a row, its likeliest answer as `TEXT=WORD`, and what the answers like it have in common.
    var likeliestAnswers: [(place: Int, choice: String, kind: String, name: String, worth: Sum?)] = []
    /// Whether a row was skipped for want of a listing, which `--as` could supply.
    var hasUnknownRows = false
    var omissions: [ImportedFile.Omission]
    /// The cash, row by row.
    var sums: [ImportedFile.Cash]
    /// The choices that no lot's comment records, as `TEXT=WORD`.
    var answers: Set<String> = []
    private let costUnit: Currency?
    let earlier: AccountMemory
    var total: Total?
    let currency: Currency?
    let columns: [String]
    let day: Double

    /// Looks every symbol up, and so waits for the network.
    ///
    /// `listings` are the user's choices, by the file's text in capitals. `currency` is that of costs and cash for which
    /// the file names none.
    package init(
        _ file: ImportedFile, listings: [String: Choice], currency: Currency?, replacing earlier: AccountMemory,
        fetcher: Fetcher, progress: @escaping (String) -> Void
    ) {
        (skipped, notes, columns, sums) = (file.skipped + file.passedOver, file.notes, file.columns, file.cash)
        omissions = file.omissions
        self.currency = currency
        self.earlier = earlier
        costUnit = file.layout?.costUnit
        day = fetcher.world.today
        let items = apply(listings, to: file.items)
        let usual = (currency.map { [$0] } ?? []) + file.usualCurrencies + file.cash.compactMap(\.currency)
        let finder = ListingFinder(
            items, usualCurrencies: usual, namedCurrency: currency, earlier: earlier.lots, fetcher: fetcher,
            progress: progress)
        for choice in finder.rows {
            do { try place(choice) } catch { refuse(choice.item, for: error, among: items) }
        }
        offerOneAnswerForLikeRows()
        if let unchecked = placed.first(where: { $0.quote == nil }) {
            let count = counted(placed.count { $0.quote == nil }, "symbol")
            note("\(count) could not be checked: \(finder.prices.report.cause(for: unchecked.symbol))")
        }
        sortOutOmissions(subtotals: file.subtotals)
        let unnamed = currencyOfUnnamedSums(in: file, usersOwn: fetcher.settings.currency)
        askAboutStrays(unnamed: unnamed)
        addCash(unnamed: unnamed)
        if file.lacksCash { cash.removeAll { new in earlier.lots.contains { $0.subject == new.subject } } }
        settleOmissions(unnamed: unnamed)
        if let layout = file.layout { ask(about: layout, finder: finder) }
        skipped = skipped.inLineOrder
        total = total(at: finder.prices)
    }

    package var lots: [Lot] { placed.compactMap(\.lot) + cash + kept + unpriced }
    package var favorites: [Placed] { placed.filter { $0.lot == nil } }
    var held: [(row: Placed, lot: Lot)] { placed.compactMap { row in row.lot.map { (row, $0) } } }
    var cashSums: [Sum] { cash.map { Sum($0.amount, $0.subject.currency) } }

    mutating func note(_ text: String, line: Int? = nil) {
        if line != nil || !notes.contains(Problem(text)) { notes.append(Problem(line: line, text)) }
    }

    private mutating func place(_ choice: ListingChoice) throws(ListingChoice.Refusal) {
        let (symbol, candidate) = try choice.verdict()
        let (item, quote) = (choice.item, candidate?.quote)
        guard Favorites.isValid(symbol), !symbol.isTotal else { throw .init(why: "is not a listing") }
        let wasLookedUp = item.spelling.trust == .chosen || item.spelling.symbol != symbol
        var row = Placed(item: item, symbol: symbol, quote: quote, wasLookedUp: wasLookedUp)
        if let shares = item.shares {
            var written = item.cost
            // A unit that is named for the cost of one share only tells pounds from pence.
            if let costUnit, written?.namesUnit == false,
                written?.isPerShare == false || quote?.currency.major == costUnit.major
            {
                written?.unit = .named(costUnit)
            }
            // A bond's price is for 100 of what is counted, which only its quote tells. An option's cost is scaled already.
            if let quote, !YahooSpelling.isYahoosOption(item.written), let each = written, each.isPerShare {
                written?.total = (try? each.total * quote.unitsPerShare) ?? each.total
            }
            let cost = written?.sum(of: shares, listing: candidate, orIn: currency)
            if let remark = cost?.remark { note(remark) }
            row.lot = Lot(.listing(symbol), shares, cost: cost?.sum.map(Lot.Cost.total), date: day)
            if wasLookedUp { row.lot?.comment = AccountMemory.matchMark + item.texts[0] }
            func sum(_ each: Amount, _ unit: Currency) -> Sum? {
                try? Sum(each * shares * (quote?.unitsPerShare ?? .one), unit).inWholeUnits
            }
            if let value = item.value, value.currency == nil, value.mayBeConverted, let gap = candidate?.byValue {
                // With no price beside it, a value that is some way off may only be old.
                row.hasValueInOtherMoney = item.price == nil ? gap.spread > 2 && !value.isInDollars : !gap.isClose
            }
            let comparison =
                (row.hasValueInOtherMoney ? candidate?.byPrice : nil) ?? candidate?.byValue ?? candidate?.byPrice
            row.worth = comparison.map { sum($0.listed, $0.unit) } ?? quote?.worth(of: shares)
            row.value = comparison.flatMap { sum($0.written, $0.unit) }
        }
        placed.append(row)
    }

    /// The total is in the currency that most of the rows are in.
    private func total(at prices: PriceList) -> Total? {
        let currencies = (held.compactMap(\.row.worth) + cashSums + unpricedSums.compactMap(\.self)).compactMap(
            \.currency?.major)
        let counts = Dictionary(grouping: currencies, by: \.code).mapValues(\.count)
        guard let currency = currencies.max(by: { counts[$0.code] ?? 0 < counts[$1.code] ?? 0 }) else { return nil }
        prices.fetch(currencies.flatMap { $0.rateSymbols(to: currency) })
        func withCash(_ sums: [Sum?]) -> Amount? {
            let amounts = (sums + cashSums + unpricedSums.filter { $0 != nil }).map {
                $0.flatMap { prices.convert($0.amount, from: $0.currency, to: currency) }
            }
            return amounts.total?.rounded(to: currency.decimals)
        }
        return (withCash(held.map(\.row.worth)), withCash(held.map(\.row.value)), currency)
    }
}
