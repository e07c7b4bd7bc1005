import Formats
import Posix
import Prices
import Providers

/// Finds rows of the holdings that can be read, but are unlikely to be right.
package struct HoldingsReview: Sendable {
    /// Checking a symbol for splits takes a request.
    package static let mostSymbolsCheckedForSplits: Int = 100

    private let rows: [Lot]
    private let quote: @Sendable (Symbol) -> Quote?

    package init(_ rows: [Lot], quote: @escaping @Sendable (Symbol) -> Quote?) {
        self.rows = rows
        self.quote = quote
    }

    package var costsInAnotherUnit: [Problem] {
        rows.compactMap { row in
            row.subject.symbol.flatMap(quote).flatMap(row.doubtAboutUnit(of:)).map { Problem(line: row.line, $0) }
        }
    }

    /// The shares and funds that have a row from before today, each with its earliest date.
    package func symbolsThatMayHaveSplit(at now: Double) -> [(symbol: Symbol, since: Double)] {
        var earliest: [Symbol: Double] = [:]
        for row in rows {
            guard let symbol = row.subject.symbol, let date = row.date, date + Seconds.day < now,
                let quote = quote(symbol), quote.source != Quote.feedSource,
                [.equity, .etf, .fund].contains(quote.effectiveKind)
            else { continue }
            earliest[symbol] = min(date, earliest[symbol] ?? date)
        }
        return rows.compactMap(\.subject.symbol).withoutRepeats.compactMap { symbol in
            earliest[symbol].map { (symbol, $0) }
        }
    }

    /// A warning for each of the symbol's lots that is dated before a split.
    package func warnings(about splits: [Split], of symbol: Symbol, hidingAmounts: Bool) -> [Problem] {
        rows.filter { $0.subject.symbol == symbol }.compactMap { row in
            let later = splits.filter { split in row.date.map(split.isAfter(day:)) == true }
            guard !later.isEmpty else { return nil }
            let events = later.map {
                "\($0.newShares.text) for \($0.oldShares.text) on \(CivilTime($0.localTime).isoDate)"
            }
            let shares = try? later.reduce(row.amount) { try $0.scaled(by: $1.newShares, over: $1.oldShares) }
            let count = hidingAmounts ? nil : shares.map { ", so this row may now be \($0.rounded(to: 8).text) shares" }
            return Problem(
                line: row.line,
                "\(symbol.text) split \(events.joined(by: " and "))\(count ?? ""); correct its shares, any cost each, and its date"
            )
        }
    }
}

extension Lot {
    /// For a listing in pence: a warning if a cost with no unit looks like pounds, or a cost in pounds looks like
    /// pence.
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
