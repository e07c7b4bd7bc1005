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
    }

    /// What the user says that a row is.
    package enum Choice: Sendable {
        case listing(Symbol)
        case unpriced, cash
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
    /// The rows that no listing was found for, at the file's value.
    private(set) var unpriced: [Lot] = []
    /// What the account had and keeps, since a row that failed may be about it.
    private(set) var kept: [Lot] = []
    /// A remedy is the flag that would take the row.
    private(set) var skipped: [Problem]
    private(set) var notes: [Problem]
    /// The symbols and cash that the account has now and the import would remove.
    private(set) var dropped: [String] = []
    /// What the user must answer before anything is saved.
    package private(set) var questions: [Question] = []
    package private(set) var columnQuestion: ColumnQuestion?
    private var omissions: [ImportedFile.Omission]
    private let costUnit: Currency?
    private let earlier: [Lot]
    private(set) var total: Total?
    private let currency: Currency?
    private let columns: [String]
    private let day: Double

    /// Looks every symbol up, and so waits for the network. `earlier` are the lots that the import replaces.
    ///
    /// `listings` are the user's choices, by the file's text in capitals. `currency` is that of costs and cash for which
    /// the file names none.
    package init(
        _ file: ImportedFile, listings: [String: Choice], currency: Currency?, replacing earlier: [Lot],
        fetcher: Fetcher, progress: @escaping (String) -> Void
    ) {
        (skipped, notes, columns, omissions) = (
            file.skipped + file.passedOver, file.notes, file.columns, file.omissions
        )
        self.currency = currency
        self.earlier = earlier
        costUnit = file.layout?.costUnit
        day = fetcher.world.today
        var sums = file.cash
        let items = apply(Self.choices(in: earlier), preferring: listings, to: file.items, cash: &sums)
        let usual = (currency.map { [$0] } ?? []) + file.usualCurrencies + file.cash.compactMap(\.currency)
        let finder = ListingFinder(
            items, usualCurrencies: usual, namedCurrency: currency, held: Set(earlier.compactMap(\.subject.symbol)),
            fetcher: fetcher, progress: progress)
        for choice in finder.rows {
            do { try place(choice) } catch { refuse(choice.item, for: error, among: items) }
        }
        if let unchecked = placed.first(where: { $0.quote == nil }) {
            let count = counted(placed.count { $0.quote == nil }, "symbol")
            note("\(count) could not be checked: \(finder.prices.report.cause(for: unchecked.symbol))")
        }
        omissions.removeAll { $0.value != nil && file.subtotals.contains($0.line) }
        let unnamed = currencyOfUnnamedSums(sums, usual: file.usualCurrencies)
        add(sums, unnamed: unnamed)
        settleOmissions(unnamed: unnamed)
        columnQuestion = file.layout.flatMap { Self.questionOfValue(in: $0, rows: finder.rows) }
        if let number = file.ambiguousNumber, let readings = WrittenNumber(number)?.readings {
            let answers = [(".", "en_US"), (",", "de_DE")].map { (mark: Unicode.Scalar, locale) in
                Question.Answer(readings[mark]?.text ?? "", by: .add("locale", locale))
            }
            questions = [Question("the file's numbers, such as \(number.quoted), have two readings", answers)]
        } else if !takesAnything, questions.isEmpty, finder.rows.isEmpty, let layout = file.layout,
            !layout.named.contains(.shares)
        {
            let reason = skipped.first.map { ": on line \($0.line ?? 0), \($0.cause)" } ?? ""
            columnQuestion = ColumnQuestion(.shares, "no row can be read" + reason, in: layout)
        }
        if questions.isEmpty, let question = CostCheck(placed, layout: file.layout, prices: finder.prices)?.question {
            questions.append(question)
        }
        skipped = skipped.inLineOrder
        total = total(at: finder.prices)
    }

    package var lots: [Lot] { placed.compactMap(\.lot) + cash + kept + unpriced }
    package var favorites: [Placed] { placed.filter { $0.lot == nil } }
    var held: [(row: Placed, lot: Lot)] { placed.compactMap { row in row.lot.map { (row, $0) } } }
    var cashSums: [Sum] { cash.map { Sum($0.amount, $0.subject.currency) } }

    /// The account's lines in the holdings file.
    var section: [String] { columns.map { Self.columnMark + $0 } + lots.map(\.text) }

    /// The columns that were named at the account's last import.
    package static func columns(of account: String, in document: HoldingsDocument) -> [String] {
        guard let firstRow = document.rows(in: account).first else { return [] }
        let above = document.text.lines[..<firstRow.line].reversed().prefix { !$0.trimmed.hasPrefix("[") }
        return above.filter { $0.hasPrefix(columnMark) }.map { String($0.dropFirst(columnMark.count)).trimmed }
    }

    private static func choices(in lots: [Lot]) -> [String: Choice] {
        var choices: [String: Choice] = [:]
        for lot in lots {
            guard let comment = lot.comment, comment.hasPrefix(matchMark) else { continue }
            choices[String(comment.dropFirst(matchMark.count)).trimmed.asciiUppercased] =
                lot.subject.symbol.map(Choice.listing) ?? .unpriced
        }
        return choices
    }

    /// The items that are still to be looked up, once the user's choices are made.
    private mutating func apply(
        _ choices: [String: Choice], preferring typed: [String: Choice], to items: [ImportedFile.Item],
        cash: inout [ImportedFile.Cash]
    ) -> [ImportedFile.Item] {
        items.compactMap { item in
            let texts = item.texts.map(\.asciiUppercased)
            var item = item
            switch (texts.compactMap { typed[$0] } + texts.compactMap { choices[$0] }).first {
            case .listing(let symbol): item.spelling = .init(symbols: [symbol], trust: .chosen)
            case .unpriced:
                // The comment that names it also tells the next import of the choice.
                item.name = String(Self.matchMark.dropFirst(2)) + item.texts[0]
                if item.shares != nil { omissions.append(item.omission(isFailure: false)) }
                return nil
            case .cash:
                cash.append(
                    .init(
                        line: item.line, amount: item.value?.amount ?? item.shares ?? .zero,
                        currency: Exchanges.currency(item.written)))
                return nil
            case nil: break
            }
            return item
        }
    }

    private mutating func note(_ text: String, line: Int? = nil) {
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
            if let costUnit, written?.isPerShare == false || quote?.currency.major == costUnit.major {
                written?.unit = .named(costUnit)
            }
            let cost = written?.sum(of: shares, listing: candidate, orIn: currency)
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
    }

    /// Asks which listing is meant where some are possible. Otherwise the row is skipped, and its money is kept.
    private mutating func refuse(
        _ item: ImportedFile.Item, for refusal: ListingChoice.Refusal, among all: [ImportedFile.Item]
    ) {
        var problem = item.problem(refusal.why)
        guard !item.mayBeTitle else { return note(problem.cause + ", and is taken for a title", line: item.line) }
        let text = all.count { $0.written == item.written } > 1 ? item.texts[0] : item.written
        // Within quotes, fish acts on a backslash and other shells do not, so no one spelling is safe to paste.
        let offered = text.includes("\\") ? [] : refusal.offered
        problem.remedy = offered.first.map { "--as " + "\(text)=\($0.symbol.text)".shellWord }
        skipped.append(problem)
        guard let shares = item.shares else { return }
        var omission = item.omission(isFailure: refusal.kind != .unpriced)
        if refusal.kind == .damaged { omission.value = nil }
        // A row that is not found for the first time may be a holding whose symbol has been damaged.
        let title = omission.name.limited(to: 40).trimmed
        omission.isFailure =
            omission.isFailure || (!earlier.isEmpty && !earlier.contains { $0.isUnpriced && $0.title == title })
        omissions.append(omission)
        guard !offered.isEmpty else { return }
        var answers = offered.map { candidate in
            let name = candidate.symbol.text + (candidate.quote.name.map { " (\($0.limited(to: 40)))" } ?? "")
            return Question.Answer(
                name, "worth", candidate.quote.worth(of: shares), by: .add("as", text + "=" + candidate.symbol.text))
        }
        if let currency = Exchanges.currency(item.written) {
            answers.append(Question.Answer("cash", "worth", Sum(shares, currency), by: .add("as", text + "=cash")))
        }
        let neither =
            omission.value == nil ? "something else, which the total will lack" : "something else, at the file's value"
        answers.append(Question.Answer(neither, "worth", omission.sum(orIn: currency), by: .add("as", text + "=none")))
        questions.append(Question("on line \(item.line), " + problem.cause, answers))
    }

    /// Where prices confirm the listings, but the values are not the shares times those prices at any one rate, the
    /// column holds something else, such as the gain.
    private static func questionOfValue(in layout: ColumnLayout, rows: [ListingChoice]) -> ColumnQuestion? {
        let compared = rows.compactMap { row in
            row.comparisonOfValue.map { (isNamed: row.item.value?.currency != nil, gap: $0) }
        }
        let odd = compared.filter { !$0.gap.agrees && !$0.gap.isAsOfABond }
        guard !layout.named.contains(.value), let first = odd.first, odd.count * 2 > compared.count,
            odd.contains(where: {
                $0.isNamed || ($0.gap.unit == first.gap.unit && abs($0.gap.ratio / first.gap.ratio - 1) > 0.5)
            })
        else { return nil }
        return ColumnQuestion(
            .value, "the column that is taken for the values is not the shares times the price", in: layout)
    }

    /// The currency of the cash and values that name none: the user's, or the only one in sight. With several, it asks.
    private mutating func currencyOfUnnamedSums(_ cash: [ImportedFile.Cash], usual: [Currency]) -> Currency? {
        let unnamed =
            cash.filter { $0.currency == nil }.map(\.amount)
            + omissions.compactMap { $0.value?.currency == nil ? $0.value?.amount : nil }
        guard currency == nil, let sum = unnamed.first(where: { $0 != .zero }) else { return currency }
        let listed = held.map { $0.row.worth?.currency ?? $0.row.symbol.impliedCurrency }.filter { $0 != .unknown }
        let codes = Set((listed + (listed.isEmpty ? usual : Array(usual.prefix(1)))).map(\.major.code)).sorted()
        guard codes.count > 1 else { return codes.first.flatMap(Currency.init) }
        let answers = codes.compactMap(Currency.init).map {
            Question.Answer($0.code, "as in", Sum(sum, $0), by: .add("currency", $0.code))
        }
        questions.append(Question("the file does not name the currency of some sums", answers))
        return nil
    }

    private mutating func add(_ sums: [ImportedFile.Cash], unnamed: Currency?) {
        for sum in sums where sum.amount != .zero {
            let currency = sum.currency ?? unnamed
            let index = cash.firstIndex { $0.subject.currency == currency }
            guard let currency, let total = try? sum.amount + (index.map { cash[$0].amount } ?? .zero) else {
                let cause = currency == nil ? "cash in no named currency; --currency CODE names it" : "too much cash"
                skipped.append(Problem(line: sum.line, cause))
                omissions.append(.init(line: sum.line, name: "cash", value: nil, isFailure: false))
                continue
            }
            var lot = Lot(.cash(currency), total, date: day)
            lot.line = index.map { cash[$0].line } ?? sum.line
            if let index { cash[index] = lot } else { cash.append(lot) }
        }
    }

    /// Keeps each omitted row at the file's value. If a row failed, nothing is taken from the account. What it then
    /// keeps may be that very row, so the row's value is left open, and the total is in doubt.
    private mutating func settleOmissions(unnamed: Currency?) {
        let taken = Set(lots.map(\.subject.name))
        let absent = earlier.filter { !$0.isUnpriced && !taken.contains($0.subject.name) }
        if omissions.contains(where: \.isFailure) { kept = absent }
        unpriced = omissions.sorted { $0.line < $1.line }.map { omission in
            let value = omission.isFailure && !kept.isEmpty ? nil : omission.sum(orIn: unnamed)
            let currency = value?.currency
            var lot = Lot(.unpriced(currency), currency == nil ? .zero : value?.amount ?? .zero, date: day)
            lot.comment = "# " + omission.name
            lot.line = omission.line
            return lot
        }
        dropped = lots.isEmpty || !kept.isEmpty ? [] : Set(absent.map(\.subject.name)).sorted()
    }

    /// Whether it would save anything but marks for rows that failed.
    package var takesAnything: Bool {
        !placed.isEmpty || !cash.isEmpty || omissions.contains { !$0.isFailure && $0.value != nil }
    }

    /// The unpriced lots' values. One that is not known is nil.
    var unpricedSums: [Sum?] {
        unpriced.map { lot in if case .unpriced(let currency?) = lot.subject { Sum(lot.amount, currency) } else { nil }
        }
    }

    /// The total is in the currency that most of the rows are in.
    private func total(at prices: PriceList) -> Total? {
        let currencies = (held.compactMap(\.row.worth) + cashSums + unpricedSums.compactMap(\.self)).compactMap(
            \.currency?.major)
        let counts = Dictionary(grouping: currencies, by: \.code).mapValues(\.count)
        guard let currency = currencies.max(by: { counts[$0.code] ?? 0 < counts[$1.code] ?? 0 }) else { return nil }
        func withCash(_ sums: [Sum?]) -> Amount? {
            let amounts = (sums + cashSums + unpricedSums.filter { $0 != nil }).map {
                $0.flatMap { prices.convert($0.amount, from: $0.currency, to: currency) }
            }
            return amounts.total?.rounded(to: currency.decimals)
        }
        return (withCash(held.map(\.row.worth)), withCash(held.map(\.row.value)), currency)
    }
}
