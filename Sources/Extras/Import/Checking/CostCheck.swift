import Formats
import Money
import Prices
import Views

/// Checks the column of costs against the prices, and asks once for the whole column where it has two readings.
struct CostCheck {
    private typealias Row = (item: ImportedFile.Item, quote: Quote, shares: Amount, cost: Sum)

    private let layout: ColumnLayout
    private let prices: PriceList
    private let rows: [Row]
    private let field: Field
    private let number: Int
    /// Whether the user's word for the column goes before the prices: it is given for this file, or it is remembered and
    /// gives a cost that the account already has. Otherwise it may be about another broker's file.
    private let isVouchedFor: Bool

    /// Nil if the table has no costs to check.
    init?(_ placed: [ImportPlan.Placed], layout: ColumnLayout, prices: PriceList, earlier: [Lot]) {
        rows = placed.compactMap { row in
            guard let quote = row.quote, let lot = row.lot, let cost = lot.cost?.money else { return nil }
            return (row.item, quote, lot.amount.magnitude, Sum(cost.amount, cost.currency ?? quote.currency))
        }
        field = rows.contains { $0.item.cost?.isPerShare == false } ? .totalCost : .costEach
        guard let number = layout.number(of: field), !rows.isEmpty else { return nil }
        self.layout = layout
        self.prices = prices
        self.number = number
        let costs = Dictionary(grouping: earlier, by: \.subject.symbol).mapValues { $0.compactMap(\.cost) }
        // The cost of a single share reads the same either way.
        let repeatsACost = placed.filter { $0.lot?.amount != .one }.contains { row in
            row.lot?.cost.map { costs[row.symbol]?.contains($0) } == true
        }
        isVouchedFor = layout.named.contains(field) && (layout.isCostTyped || repeatsACost)
    }

    var question: Question? { questionOfUnit ?? questionOfConversion ?? (isVouchedFor ? nil : questionOfKind) }

    /// The lines whose costs look like pence in a column that the user has called pounds, or the reverse. If every row
    /// looks so, a unit that is vouched for is believed.
    var linesInAnotherUnit: Set<Int> {
        let covered = rows.filter {
            field == .costEach && $0.item.cost?.namesUnit == false && $0.cost.currency == layout.costUnit
        }
        let odd = covered.filter {
            likelierUnit(of: $0) != nil && ($0.item.currency ?? $0.quote.currency) != $0.cost.currency
        }
        return odd.count < covered.count || !isVouchedFor ? Set(odd.map(\.item.line)) : []
    }

    private func likelierUnit(of row: Row) -> Currency? {
        let named = row.cost.currency == row.quote.currency ? nil : row.cost.currency
        return (try? row.cost.amount / row.shares).flatMap { row.quote.likelierUnit(ofCost: $0, named: named) }
    }

    private func answer(_ meaning: String, _ sum: Sum?, _ field: Field, unit: Currency? = nil) -> Question.Answer {
        let choice = "\(field.rawValue)=\(number)" + (unit.map { " in " + $0.code } ?? "")
        return Question.Answer(meaning, "costing", sum?.inWholeUnits, by: .add("column", choice))
    }

    /// Totals or costs of one share, if more rows fit the reading that their heading does not give.
    private var questionOfKind: Question? {
        func otherReading(of row: Row) -> Sum? {
            try? Sum(
                field == .totalCost ? row.cost.amount * row.shares : row.cost.amount / row.shares, row.cost.currency)
        }
        func fits(_ total: Sum?, _ row: Row) -> Bool {
            let each = try? total.map { try $0.amount / row.shares / row.quote.unitsPerShare }
            return each.flatMap { prices.convert($0, from: row.cost.currency, to: row.quote.currency) }
                .map(row.quote.price.isOnScale) == true
        }
        let telling = rows.filter { fits($0.cost, $0) != fits(otherReading(of: $0), $0) }
        let odd = telling.filter { !fits($0.cost, $0) }
        guard odd.count * 2 > telling.count, let row = odd.first else { return nil }
        let (total, each) = field == .totalCost ? (row.cost, otherReading(of: row)) : (otherReading(of: row), row.cost)
        let name = row.quote.symbol.text
        return Question(
            "the costs may be totals, or each for one share",
            [
                answer("totals, with " + name, total, .totalCost),
                answer("one share each, with " + name, each, .costEach),
            ])
    }

    /// A total that is the shares times the cost of one may be in the currency of the price, though the value is converted.
    private var questionOfConversion: Question? {
        guard field == .totalCost, !layout.named.contains(field), layout.number(of: .costEach) != nil else {
            return nil
        }
        for row in rows where row.item.cost?.isPerShare == false && row.item.cost?.namesUnit == false {
            guard let price = row.item.price, row.item.value?.mayBeConverted == true, let unit = row.cost.currency,
                case let own = price.currency ?? row.item.currency ?? row.quote.currency, own.major != unit.major
            else { continue }
            let name = row.quote.symbol.text
            let byEach = Question.Answer(
                "each row's own currency, from the costs of one share alone, with " + name, "costing",
                Sum(row.cost.amount, own.major),
                by: .add("column", "cost=none"))
            return Question(
                "the costs may be in \(unit.code) or in each row's own currency",
                [answer("\(unit.code), with " + name, row.cost, field, unit: unit), byEach])
        }
        return nil
    }

    /// Pounds or pence for the cost of one share; or for a total, the row's currency or that of its value.
    private var questionOfUnit: Question? {
        guard layout.costUnit == nil else { return nil }
        for row in rows {
            guard row.item.cost?.namesUnit == false, let unit = row.cost.currency else { continue }
            let other: Currency?
            if field == .costEach {
                other = likelierUnit(of: row)
            } else {
                let isOpen =
                    row.item.currency != nil && layout.number(of: .costEach) == nil && !layout.named.contains(field)
                other = isOpen ? row.item.value?.currency.flatMap { $0.major == unit.major ? nil : $0 } : nil
            }
            guard let other else { continue }
            let name = row.quote.symbol.text
            let own = field == .costEach ? unit.code : "each row's own currency"
            return Question(
                "the costs may be in \(other.code) or in \(own)",
                [
                    answer("\(other.code), with " + name, Sum(row.cost.amount, other), field, unit: other),
                    answer("\(own), with " + name, row.cost, field, unit: field == .costEach ? unit : nil),
                ])
        }
        return nil
    }
}
