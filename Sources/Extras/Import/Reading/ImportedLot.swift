import Prices

/// One row's part of a position, or one mention of a watched symbol.
struct ImportedLot {
    let item: ImportedFile.Item
    /// Whether the row is marked as a sale of shares held, and so cannot open a short position.
    var isSale = false
    var tradeDate = ""
    var account = ""

    /// Equal for the lots of one listing. The same letters or ISIN in two currencies are two listings.
    var listingKey: [String?] {
        let spelling = item.spelling
        if let symbol = spelling.symbol { return [symbol.key] }
        let name = spelling.isBlank ? item.written : nil
        return [spelling.stem, spelling.isin, name, item.currency?.code] + spelling.symbols.map(\.key)
    }
}

extension [ImportedLot] {
    /// Whether each of a symbol's rows names its account or its day of purchase, so that none repeats another.
    var areToldApart: Bool { allSatisfy { !$0.account.isEmpty || WrittenDate($0.tradeDate) != nil } }

    /// The row that gives a symbol's position in all, where the other rows give it again by account or by lot.
    var summary: ImportedLot? {
        let ofAllAccounts = { (lot: ImportedLot) in
            lot.account.isEmpty || lot.account.plainWords.first.map(Vocabulary.totals.contains) == true
        }
        if let summary = summary(where: ofAllAccounts) { return summary }
        // A lot may only lack its date, so there must be several others, and the costs must add up too.
        guard count > 2, let summary = summary(where: { WrittenDate($0.tradeDate) == nil }) else { return nil }
        guard let own = summary.item.cost?.total, let all = map(\.item.cost?.total).total else { return summary }
        return abs(all.double / own.double - 2) < 0.01 ? summary : nil
    }

    /// The only row that passes the test, if it has as many shares as all the others.
    private func summary(where isGeneral: (ImportedLot) -> Bool) -> ImportedLot? {
        let (general, parts) = (filter(isGeneral), filter { !isGeneral($0) })
        return general.count == 1 && parts.map(\.item.shares).total == general[0].item.shares ? general[0] : nil
    }

    /// What is left when each sale takes shares away at their average cost.
    func remainder() throws(Amount.Overflow) -> (shares: Amount, cost: ImportedFile.Cost?) {
        let ordered = oldestFirst
        var shares = Amount.zero
        var cost: ImportedFile.Cost?
        for lot in ordered ?? self {
            let (before, traded, paid) = (shares, lot.item.shares ?? .zero, lot.item.cost)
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
    private var oldestFirst: [ImportedLot]? {
        let isSale = map { $0.item.shares?.direction == .down }
        let turns = zip(isSale, isSale.dropFirst()).count { $0 != $1 }
        guard turns > 0 else { return self }
        // A file may list the oldest or the newest first. Without dates, the order is known only if all the sales stand
        // together at one end; they are then taken to follow the purchases.
        let undated = turns == 1 ? map { _ in 0 } : nil
        guard let days = WrittenDate.ranks(of: map(\.tradeDate)) ?? undated else { return nil }
        return indices.sorted { (days[$0], isSale[$0] ? 1 : 0) < (days[$1], isSale[$1] ? 1 : 0) }.map { self[$0] }
    }
}
