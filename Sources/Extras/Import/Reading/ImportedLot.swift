import Prices

/// One row's part of a position, or one mention of a watched symbol.
struct ImportedLot {
    let item: ImportedFile.Item
    /// Whether the row is marked as a sale of shares held, and so cannot open a short position.
    var isSale = false
    var tradeDate = ""
    var account = ""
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
}

/// What is left of a symbol's lots when each sale takes shares away at their average cost.
struct MergedLots {
    private(set) var shares = Amount.zero
    private(set) var cost: ImportedFile.Cost?

    init(_ lots: [ImportedLot]) throws(Amount.Overflow) {
        let ordered = Self.oldestFirst(lots)
        for lot in ordered ?? lots { try add(lot.item.shares ?? .zero, costing: lot.item.cost) }
        if ordered == nil { cost = nil }
    }

    /// Nil if the file does not tell the order of its purchases and sales. On one day, purchases come first.
    private static func oldestFirst(_ lots: [ImportedLot]) -> [ImportedLot]? {
        let isSale = lots.map { $0.item.shares?.direction == .down }
        let turns = zip(isSale, isSale.dropFirst()).count { $0 != $1 }
        guard turns > 0 else { return lots }
        // A file may list the oldest or the newest first. Without dates, the order is known only if all the sales stand
        // together at one end; they are then taken to follow the purchases.
        let undated = turns == 1 ? lots.map { _ in 0 } : nil
        guard let days = WrittenDate.ranks(of: lots.map(\.tradeDate)) ?? undated else { return nil }
        return lots.indices.sorted { (days[$0], isSale[$0] ? 1 : 0) < (days[$1], isSale[$1] ? 1 : 0) }.map { lots[$0] }
    }

    private mutating func add(_ traded: Amount, costing paid: ImportedFile.Cost?) throws(Amount.Overflow) {
        let before = shares
        shares = try before + traded
        if before == .zero {
            cost = paid
        } else if traded.direction == before.direction {
            guard let held = cost, let paid, held.unit == paid.unit else { return cost = nil }
            cost?.total = try held.total + paid.total
        } else if shares.direction == before.direction {
            cost = try part(of: cost, for: before)
        } else {
            cost = try part(of: paid, for: traded)
        }
    }

    /// What the shares now held cost, given that `count` shares cost `whole`.
    private func part(of whole: ImportedFile.Cost?, for count: Amount) throws(Amount.Overflow) -> ImportedFile.Cost? {
        guard var part = whole else { return nil }
        part.total = try part.total.scaled(by: shares, over: count).rounded(to: 10)
        return part
    }
}
