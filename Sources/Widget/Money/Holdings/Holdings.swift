import Formats
import Prices

/// What the user really owns, row by row as they wrote it down.
package struct Holdings: Sendable {
    package enum Subject: Equatable, Sendable {
        case listing(Symbol)
        case cash(Currency)

        package var symbol: Symbol? { if case .listing(let symbol) = self { symbol } else { nil } }
        package var currency: Currency? { if case .cash(let currency) = self { currency } else { nil } }

        package var name: String {
            switch self {
            case .listing(let symbol): symbol.text
            case .cash(let currency): "cash in " + currency.code
            }
        }
    }

    /// Never negative: for a short position it is what the sale brought in.
    package enum Cost: Equatable, Sendable {
        case each(Sum)
        case total(Sum)

        package var money: Sum {
            switch self {
            case .each(let money), .total(let money): money
            }
        }
    }

    package struct Row: Equatable, Sendable {
        package let subject: Subject
        /// Shares, or money.
        package let amount: Amount
        package var cost: Cost?
        /// The start, in UTC, of the day on which it was last right.
        package var date: Double?
        package var comment: String?
        package var account: String?
        package var line: Int = 0

        package init(_ subject: Subject, _ amount: Amount, cost: Cost? = nil, date: Double? = nil) {
            self.subject = subject
            self.amount = amount
            self.cost = cost
            self.date = date
        }

        /// With the sign of the shares.
        func totalCost() throws(Amount.Overflow) -> Sum? {
            switch cost {
            case nil: nil
            case .each(let price): Sum(try price.amount * amount, price.currency)
            case .total(let sum): Sum(amount < .zero ? -sum.amount : sum.amount, sum.currency)
            }
        }
    }

    /// At least one, and none of nothing.
    package let rows: [Row]
    /// The rows of each symbol and currency, added up.
    package let assets: Assets

    /// Nil if nothing is held.
    package init?(_ all: [Row]) throws(Problem) {
        rows = all.filter { $0.amount != .zero }
        guard !rows.isEmpty else { return nil }
        let symbols = rows.compactMap(\.subject.symbol).withoutRepeats
        let index = SymbolIndex(symbols)
        var stakes = symbols.map { Stake(symbol: $0, shares: .zero, costs: []) }
        var cash: [Sum] = []
        for row in rows {
            do {
                switch row.subject {
                case .cash(let currency): try cash.add(Sum(row.amount, currency))
                case .listing(let symbol): if let place = index[symbol.key] { try stakes[place].add(row) }
                }
            } catch {
                throw Problem(line: row.line, "this comes to more than can be held")
            }
        }
        assets = Assets(total: .holdings, stakes: stakes, cash: cash.map { ($0.amount, $0.currency ?? .unknown) })
    }

    /// The currency that the first row names, or else is quoted in. `unit` gives a symbol's.
    package func usualCurrency(unit: (Symbol) -> Currency?) -> Currency {
        switch rows[0].subject {
        case .cash(let currency): currency.major
        case .listing(let symbol): (rows[0].cost?.money.currency ?? unit(symbol))?.major ?? .unknown
        }
    }
}

extension Stake {
    fileprivate mutating func add(_ row: Holdings.Row) throws(Amount.Overflow) {
        shares = try shares + row.amount
        if let cost = try row.totalCost() { try costs?.add(cost) } else { costs = nil }
    }
}

extension [Sum] {
    /// Keeps one for each currency.
    fileprivate mutating func add(_ money: Sum) throws(Amount.Overflow) {
        guard let place = firstIndex(where: { $0.currency == money.currency }) else { return append(money) }
        self[place] = Sum(try self[place].amount + money.amount, money.currency)
    }
}
