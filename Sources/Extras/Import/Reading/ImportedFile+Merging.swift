import Formats
import Prices

/// A reader adds an item for each row, and then merges those of one listing.
extension ImportedFile {
    mutating func skip(line: Int, _ why: String) { skipped.append(Problem(line: line, why)) }

    /// Skips a holding's row, and every other lot of the `symbols` that it may be about.
    mutating func skip(_ problem: Problem, named name: String, spoiling symbols: [String]) {
        skipped.append(problem)
        omissions.append(
            Omission(line: problem.line ?? 0, name: name.asImportedName ?? "cash", value: nil, cause: .failure))
        for key in symbols.map(Self.key) where unreadLines[key] == nil { unreadLines[key] = problem.line }
    }

    /// Turns each listing's rows into one item.
    mutating func mergeRows() {
        let rows = items.withTitlesAsSymbols
        let listings = Dictionary(grouping: rows.indices) { rows[$0].listingKey }
        items = []
        for indices in listings.values.sorted(by: { $0[0] < $1[0] }) {
            do { items.append(try item(merging: indices.map { rows[$0] })) } catch { skipped.append(error) }
        }
        skipped = skipped.inLineOrder
    }

    private mutating func item(merging lots: [Item]) throws(Problem) -> Item {
        let first = lots[0]
        var held = lots.filter { $0.shares != nil }
        guard var item = held.first else { return first }
        func failure(_ why: String) -> Problem {
            omissions.append(Omission(line: first.line, name: first.written, value: nil, cause: .failure))
            return first.problem(why)
        }
        if let line = lots.compactMap({ unreadLines[Self.key($0.written)] }).first {
            throw failure("is left out, since its shares on line \(line) are not known")
        }
        if let summary = held.summary {
            held = [summary]
            notes.append(first.problem("has a row that is the sum of its others, and is counted once"))
        } else if held.count > 1 {
            addedUp.append(held)
        }

        guard let (shares, cost) = try? held.remainder() else { throw failure("adds up to a number that is too large") }
        guard shares != .zero else { throw first.problem("has no shares left") }
        if shares < .zero, held.contains(where: \.isSale) { throw failure("has more shares sold than bought") }
        if cost == nil, held.contains(where: { $0.cost != nil }) {
            notes.append(first.problem("comes without its cost, since that of some of its shares is not known"))
        }
        let values = held.map { $0.value?.currency == item.value?.currency ? $0.value?.amount : nil }
        if let total = values.total { item.value?.amount = total } else { item.value = nil }
        item.shares = shares
        item.cost = cost
        item.isWorthless = held.allSatisfy(\.isWorthless)
        item.price = lots.lazy.compactMap(\.price).first
        item.hasOnePrice = held.allSatisfy { $0.price == item.price }
        return item
    }

    private static func key(_ written: String) -> String { Symbol(written)?.key ?? written.asciiUppercased }
}

extension ImportedFile.Item {
    /// Equal for the rows of one listing. The same letters or ISIN in two currencies are two listings.
    fileprivate var listingKey: [String?] {
        if let symbol = spelling.symbol { return [symbol.key] }
        let name = spelling.isBlank ? written : nil
        return [spelling.stem, spelling.isin, name, currency?.code] + spelling.symbols.map(\.key)
    }
}

/// The rows of one listing.
extension [ImportedFile.Item] {
    /// The row that gives a symbol's position in all, where the other rows give it again by account or by lot.
    var summary: Element? {
        let ofAllAccounts = { (lot: Element) in
            lot.account.isEmpty || lot.account.plainWords.first.map(Vocabulary.totals.contains) == true
        }
        if let summary = summary(where: ofAllAccounts) { return summary }
        // A lot may only lack its date, so there must be several others, and the costs must add up too.
        guard count > 2, let summary = summary(where: { WrittenDate($0.tradeDate) == nil }) else { return nil }
        guard let own = summary.cost?.total, let all = map(\.cost?.total).total else { return summary }
        return abs(all.double / own.double - 2) < 0.01 ? summary : nil
    }

    /// The only row that passes the test, if it has as many shares as all the others.
    private func summary(where isGeneral: (Element) -> Bool) -> Element? {
        let (general, parts) = (filter(isGeneral), filter { !isGeneral($0) })
        return general.count == 1 && parts.map(\.shares).total == general[0].shares ? general[0] : nil
    }

    /// What is left when each sale takes shares away at their average cost.
    func remainder() throws(Amount.Overflow) -> (shares: Amount, cost: ImportedFile.Cost?) {
        let ordered = oldestFirst
        var shares = Amount.zero
        var cost: ImportedFile.Cost?
        for lot in ordered ?? self {
            let (before, traded, paid) = (shares, lot.shares ?? .zero, lot.cost)
            shares = try before + traded
            if before == .zero {
                cost = paid
            } else if traded.direction != before.direction {
                // A sale of more than is held leaves a short position, which has the sale's own price.
                let (whole, count) = shares.direction == before.direction ? (cost, before) : (paid, traded)
                cost = whole
                if let whole { cost?.total = try whole.total.scaled(by: shares, over: count).rounded(to: 10) }
            } else if let held = cost, let paid, held.unit == paid.unit {
                cost?.total = try held.total + paid.total
            } else {
                cost = nil
            }
        }
        return (shares, ordered == nil ? nil : cost)
    }

    /// Nil if the file does not tell the order of its purchases and sales. On one day, purchases come first.
    private var oldestFirst: [Element]? {
        let isSale = map { $0.shares?.direction == .down }
        let turns = zip(isSale, isSale.dropFirst()).count { $0 != $1 }
        guard turns > 0 else { return self }
        // A file may list the oldest or the newest first. Without dates, the order is known only if all the sales stand
        // together at one end; they are then taken to follow the purchases.
        let undated = turns == 1 ? map { _ in 0 } : nil
        guard let days = WrittenDate.ranks(of: map(\.tradeDate)) ?? undated else { return nil }
        return indices.sorted { (days[$0], isSale[$0] ? 1 : 0) < (days[$1], isSale[$1] ? 1 : 0) }.map { self[$0] }
    }
}

extension [ImportedFile.Item] {
    /// Some brokers give each symbol a row of its own, above a row that has its name and its figures. Where a table does
    /// so, that row takes the symbol, and no lone symbol is one to watch.
    fileprivate var withTitlesAsSymbols: [Element] {
        var rows = self
        let named = indices.dropFirst().filter {
            self[$0 - 1].mayBeTitle && self[$0 - 1].line + 1 == self[$0].line && self[$0].spelling.isBlank
                && self[$0].shares != nil
        }
        for index in named {
            (rows[index].written, rows[index].spelling) = (self[index - 1].written, self[index - 1].spelling)
        }
        return named.isEmpty ? self : rows.filter { !$0.mayBeTitle }
    }
}
