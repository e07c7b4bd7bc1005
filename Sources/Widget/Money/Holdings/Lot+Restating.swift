import Prices

/// What becomes of an account's lots of one symbol when the user says how many shares there are now.
extension [Lot] {
    /// Enough for any fraction of a share that a broker shows, and far below a cent in a cost.
    private static let decimals = 8

    /// Nil if the sum is too large to hold.
    package var shares: Amount? { map(\.amount).total }

    /// The lots adjusted to add up to `stated`'s count, keeping as much of their cost as still applies. If `stated` has
    /// a cost of its own, it replaces them all.
    func restated(as stated: Lot, quote: Quote?) throws(Amount.Overflow) -> [Lot] {
        guard stated.amount != .zero else { return [] }
        guard stated.cost == nil, contains(where: { $0.cost != nil }) else { return [stated] }
        // Restating the same count confirms the lots as they stand, even if there has been a split.
        if shares == stated.amount { return map { $0.confirmed(on: stated.date) } }
        var lots = try afterSplits(on: stated.date)
        guard let held = lots.shares, held.direction == stated.amount.direction else { return [stated] }
        if held == stated.amount { return lots }
        guard held.magnitude > stated.amount.magnitude else {
            let more = stated.amount - held
            // A broker may round a split's fraction up to a whole share, which costs nothing.
            guard more.magnitude < .one, let place = lastIndex(where: \.hasSplit) else {
                return lots + [Lot(stated.subject, more, date: stated.date)]
            }
            lots[place] = Lot(stated.subject, try lots[place].amount + more, cost: lots[place].cost, date: stated.date)
            return lots
        }
        return try lots.map { $0.namingUnit(of: quote) }.averaged(
            from: held, downTo: stated, unitsPerShare: quote?.unitsPerShare)
    }

    /// The lots with their plain splits applied to the share counts. Each lot's total cost stays the same.
    func afterSplits(on date: Double?) throws(Amount.Overflow) -> [Lot] {
        try map { lot throws(Amount.Overflow) in
            guard lot.hasSplit else { return lot }
            var shares = lot.amount
            for split in lot.laterSplits where split.isPlain {
                shares = try shares.scaled(by: split.newShares, over: split.oldShares)
            }
            let cost = try lot.totalCost(unitsPerShare: .one).map { Sum($0.amount.magnitude, $0.currency) }
            return Lot(lot.subject, shares.rounded(to: Self.decimals), cost: cost.map(Lot.Cost.total), date: date)
        }
    }

    /// Reduces the lots to `stated`'s count, at their average cost. Costs in different currencies, or known and unknown
    /// ones, cannot be averaged, so each kind becomes one lot, and all shrink in proportion.
    private func averaged(from held: Amount, downTo stated: Lot, unitsPerShare: Amount?) throws(Amount.Overflow)
        -> [Lot]
    {
        var groups: [[Lot]] = []
        for lot in self where lot.amount != .zero {
            let place = groups.firstIndex { $0.contains(where: lot.isCostedLike) }
            if let place { groups[place].append(lot) } else { groups.append([lot]) }
        }
        var left = stated.amount
        var lots: [Lot] = []
        for (index, group) in groups.enumerated() {
            guard let shares = group.shares, shares != .zero else { return [stated] }
            let share = try shares.scaled(by: stated.amount, over: held).rounded(to: Self.decimals)
            let kept = index == groups.count - 1 ? left : share
            left = left - kept
            let cost = try group.cost(of: kept, among: shares, unitsPerShare: unitsPerShare)
            lots.append(Lot(stated.subject, kept, cost: cost, date: stated.date))
        }
        return lots
    }

    /// What the `kept` shares cost at these lots' average. `unitsPerShare` is nil until a quote tells whether they are
    /// an option's contracts, and until then costs that were all given as totals stay a total.
    private func cost(of kept: Amount, among shares: Amount, unitsPerShare: Amount?) throws(Amount.Overflow) -> Lot
        .Cost?
    {
        let units = unitsPerShare ?? .one
        let costs = try map { lot throws(Amount.Overflow) in try lot.totalCost(unitsPerShare: units)?.amount }
        guard let total = costs.total, case let each = try total / shares, each >= .zero else { return nil }
        func sum(_ amount: Amount) -> Sum { Sum(amount.rounded(to: Self.decimals), first?.cost?.money.currency) }
        let isInAll = unitsPerShare == nil && allSatisfy { if case .total = $0.cost { true } else { false } }
        return isInAll ? .total(sum(try each * kept.magnitude)) : .each(sum(try each / units))
    }
}

extension Lot {
    fileprivate func isCostedLike(_ other: Lot) -> Bool {
        (cost == nil) == (other.cost == nil) && cost?.money.currency == other.cost?.money.currency
    }

    fileprivate func confirmed(on day: Double?) -> Lot { Lot(subject, amount, cost: cost, date: day) }

    /// The lot with its listing's unit written after its cost, so that the cost keeps its meaning if the listing goes
    /// from pence to pounds. A cost that seems to be in another unit is left bare, and so stays in doubt.
    func namingUnit(of quote: Quote?) -> Lot {
        guard let cost, cost.money.currency == nil, let quote, let unit = Currency.typed(quote.currency.code),
            doubtAboutUnit(of: quote) == nil
        else { return self }
        var lot = self
        let sum = Sum(cost.money.amount, unit)
        lot.cost = if case .each = cost { .each(sum) } else { .total(sum) }
        return lot
    }
}
