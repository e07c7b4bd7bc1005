import Formats
import Money
import Prices
import Views

/// Where two readings fit a whole column, neither is saved.
extension ImportPlan {
    /// Adds the questions that concern whole columns. One about what a column holds goes before all others.
    mutating func ask(about layout: ColumnLayout, finder: ListingFinder) {
        if !takesAnything, questions.isEmpty, finder.rows.isEmpty, answers.isEmpty, !layout.named.contains(.shares) {
            let reason = skipped.first.map { ": on line \($0.line ?? 0), \($0.cause)" } ?? ""
            questions = [layout.questionOfShares("no row can be read" + reason)]
        } else if let cause = doubtOfValues(in: layout, rows: finder.rows) {
            questions = [layout.questionOfValues(cause)]
        } else if layout.number(of: .value) == nil, layout.mayLack(.price),
            let row = omissions.first(where: { $0.cause == .noListing })
        {
            let cause = "no column is known to hold the prices, which may settle what \(row.name.quoted) is or is worth"
            questions = [layout.question(cause, about: .price, none: "no prices", among: \.hasUnreadNumbers)]
        } else if questions.isEmpty,
            let check = CostCheck(placed, layout: layout, prices: finder.prices, earlier: earlier.lots)
        {
            questions = [check.question].compactMap(\.self)
            let doubted = check.linesInAnotherUnit
            for (index, row) in placed.enumerated() where doubted.contains(row.item.line) {
                placed[index].lot?.cost = nil
                notes.append(
                    row.item.problem("comes without its cost, which seems not to be in \(layout.costUnit?.code ?? "")"))
            }
        }
    }

    /// Why the column of values is in doubt, if it is. A row may need one that is not known. Or it may hold something else,
    /// such as the gain: prices confirm the listings, but no one exchange rate turns them into these values.
    private func doubtOfValues(in layout: ColumnLayout, rows: [ListingChoice]) -> String? {
        if layout.mayLack(.value, .localValue),
            let row = omissions.first(where: { $0.cause != .failure && $0.cause != .stray })
        {
            return "\(row.name.quoted) has no price, and no column is known to hold its value"
        }
        let compared = rows.compactMap { row in
            row.comparisonOfValue.map { (isNamed: row.item.value?.currency != nil, gap: $0) }
        }
        let odd = compared.filter { !$0.gap.agrees && !$0.gap.isAsOfABond }
        guard !layout.named.contains(.value), let first = odd.first, odd.count * 2 > compared.count,
            odd.contains(where: {
                $0.isNamed || ($0.gap.unit == first.gap.unit && abs($0.gap.ratio / first.gap.ratio - 1) > 0.5)
            })
        else { return nil }
        return "the column that is taken for the values is not the shares times the price"
    }
}
