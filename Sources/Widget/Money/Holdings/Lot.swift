import Formats
import Prices

/// One row of the holdings file: some shares that were bought together, a sum of cash, or something that has no price.
package struct Lot: Equatable, Sendable {
    package enum Subject: Equatable, Sendable {
        case listing(Symbol)
        case cash(Currency)
        /// Something that no provider prices, at a fixed value. Nil if even that is not known.
        case unpriced(Currency?)

        package var symbol: Symbol? { if case .listing(let symbol) = self { symbol } else { nil } }
        package var currency: Currency? { if case .cash(let currency) = self { currency } else { nil } }

        package var name: String {
            switch self {
            case .listing(let symbol): symbol.text
            case .cash(let currency): "cash in " + currency.code
            case .unpriced: "unpriced"
            }
        }
    }

    /// What was paid. It is never negative: for a short position it is what the sale brought in.
    package enum Cost: Equatable, Sendable {
        case each(Sum)
        case total(Sum)

        package var money: Sum {
            switch self {
            case .each(let money), .total(let money): money
            }
        }
    }

    package let subject: Subject
    /// The number of shares, or the sum of money.
    package let amount: Amount
    package var cost: Cost?
    /// Whether its count is written with a plus sign, which says that the shares were bought on its date.
    package var isPurchase: Bool = false
    /// The start, in UTC, of the day on which the lot was last known to be right. Later splits may have changed it.
    package var date: Double?
    /// The splits and spin-offs that came after it was last right. See `LotAges`.
    package internal(set) var laterSplits: [Split] = []
    /// When it was last right, if the checks for splits do not reach back that far.
    var uncheckedSince: Double?
    package var comment: String?
    package var account: String?
    /// Its line in the holdings file, from 1.
    package var line: Int = 0

    package init(_ subject: Subject, _ amount: Amount, cost: Cost? = nil, date: Double? = nil) {
        self.subject = subject
        self.amount = amount
        self.cost = cost
        self.date = date
    }

    package var isUnpriced: Bool { if case .unpriced = subject { true } else { false } }

    /// What an unpriced lot is, as its comment says. The comment starts with "for" where the user told an import to
    /// leave the row unpriced, and that word is left out.
    package var title: String {
        let words = String((comment ?? "").dropFirst()).printable.trimmed
            .limited(to: 40)
        return words.isEmpty ? "line \(line)" : words
    }

    /// Whether a split has made its count of shares wrong.
    package var hasSplit: Bool { laterSplits.contains(where: \.isPlain) }

    /// The cost of all the shares, which is negative for a short position. An option's `each` cost is written as its
    /// price is quoted, per share and not per contract, so it is multiplied by `unitsPerShare`.
    func totalCost(unitsPerShare: Amount) throws(Amount.Overflow) -> Sum? {
        switch cost {
        case nil: nil
        case .each(let price): Sum(try price.amount * amount * unitsPerShare, price.currency)
        case .total(let sum): Sum(amount < .zero ? -sum.amount : sum.amount, sum.currency)
        }
    }

    /// A warning if its cost looks like pounds but is read as pence, or the other way round.
    package func doubtAboutUnit(of quote: Quote) -> String? {
        let named = cost?.money.currency
        guard let each = costOfOne, let likelier = quote.likelierUnit(ofCost: each, named: named) else { return nil }
        let price = "\(quote.symbol.text) is at \(quote.price.text) \(quote.currency.code)"
        let read = "its cost is read as \(each.rounded(to: 4).text) \((named ?? quote.currency).code) a share"
        return
            "\(price), and \(read); if that is \(likelier.code), write \(named == nil ? "the" : "that") code after it"
    }

    private var costOfOne: Amount? {
        guard case .total(let sum) = cost else { return cost?.money.amount }
        return try? sum.amount / amount.magnitude
    }
}

extension [Lot] {
    /// Each lot's doubt about its unit, with its line.
    package func doubtsAboutUnits(quote: (Symbol) -> Quote?) -> [Problem] {
        compactMap { lot in
            lot.subject.symbol.flatMap(quote).flatMap(lot.doubtAboutUnit(of:)).map { Problem(line: lot.line, $0) }
        }
    }
}

extension Portfolio {
    /// Real holdings: the lots of each symbol and currency, added up. Nil if nothing is held.
    package init?(_ allLots: [Lot]) throws(Problem) {
        var lots = allLots
        lots.removeAll { $0.amount == .zero && $0.subject != .unpriced(nil) }
        guard !lots.isEmpty else { return nil }
        let symbols = lots.compactMap(\.subject.symbol).withoutRepeats
        let index = SymbolIndex(symbols)
        var positions = symbols.map { Position(symbol: $0, shares: .zero, costs: []) }
        var cash: [Sum] = []
        var unpriced: [Lot] = []
        for lot in lots {
            do {
                switch lot.subject {
                case .cash(let currency): try cash.add(Sum(lot.amount, currency))
                case .unpriced: unpriced.append(lot)
                case .listing(let symbol): if let place = index[symbol.key] { try positions[place].add(lot) }
                }
            } catch {
                throw Problem(line: lot.line, "this comes to more than can be held")
            }
        }
        self.init(
            positions: positions, cash: cash.map { ($0.amount, $0.currency ?? .unknown) }, lots: lots,
            unpriced: unpriced)
    }

    /// The position with its costs worked out anew for an option or a bond, which only its quote tells apart from a
    /// share. A paper position is unchanged, since the ledger has its multiplier.
    func position(_ position: Position, unitsPerShare units: Amount) -> Position {
        guard !lots.isEmpty else { return position }
        var contracts = position
        contracts.costs = []
        contracts.unitsPerShare = units
        do {
            for lot in lots where lot.subject.symbol == position.symbol { try contracts.addCost(of: lot) }
        } catch {
            contracts.costs = nil
        }
        return contracts
    }

    /// The currency that the first lot names, or else is quoted in. `unit` gives the currency of a symbol's quote.
    package func usualCurrency(unit: (Symbol) -> Currency?) -> Currency {
        let first = lots.first { $0.subject != .unpriced(nil) }
        return switch first?.subject {
        case .cash(let currency), .unpriced(let currency?): currency.major
        case .listing(let symbol): (first?.cost?.money.currency ?? unit(symbol))?.major ?? .unknown
        case .unpriced(nil), nil: .unknown
        }
    }
}

extension Position {
    fileprivate mutating func add(_ lot: Lot) throws(Amount.Overflow) {
        shares = try shares + lot.amount
        if lot.hasSplit { hasSplit = true }
        if let time = lot.uncheckedSince { uncheckedSince = min(time, uncheckedSince ?? time) }
        if lot.isPurchase { purchases.append(lot) }
        try addCost(of: lot)
    }

    fileprivate mutating func addCost(of lot: Lot) throws(Amount.Overflow) {
        if let cost = try lot.totalCost(unitsPerShare: unitsPerShare) { try costs?.add(cost) } else { costs = nil }
    }
}

extension [Sum] {
    /// Adds to the sum in the same currency, or appends if there is none.
    fileprivate mutating func add(_ money: Sum) throws(Amount.Overflow) {
        guard let place = firstIndex(where: { $0.currency == money.currency }) else { return append(money) }
        self[place] = Sum(try self[place].amount + money.amount, money.currency)
    }
}
