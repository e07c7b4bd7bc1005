import Formats
import Prices

/// Finds lots that can be read, but are unlikely to be right.
package struct HoldingsReview: Sendable {
    /// Checking a symbol for splits takes a request.
    package static let mostSymbolsCheckedForSplits: Int = 100

    private let lots: [Lot]
    private let quote: @Sendable (Symbol) -> Quote?

    package init(_ lots: [Lot], quote: @escaping @Sendable (Symbol) -> Quote?) {
        self.lots = lots
        self.quote = quote
    }

    package var costsInAnotherUnit: [Problem] {
        lots.compactMap { lot in
            lot.subject.symbol.flatMap(quote).flatMap(lot.doubtAboutUnit(of:)).map { Problem(line: lot.line, $0) }
        }
    }

    /// The shares and funds that have a lot from before `today`, each with its earliest date. A lot without one is
    /// dated `saved`.
    package func symbolsThatMayHaveSplit(before today: Double, saved: Double) -> [(symbol: Symbol, since: Double)] {
        var earliest: [Symbol: Double] = [:]
        for lot in lots {
            let date = lot.date ?? saved
            guard let symbol = lot.subject.symbol, date < today, quote(symbol)?.canSplit == true else { continue }
            earliest[symbol] = min(date, earliest[symbol] ?? date)
        }
        return lots.compactMap(\.subject.symbol).withoutRepeats.compactMap { symbol in
            earliest[symbol].map { (symbol, $0) }
        }
    }
}

extension Lot {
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
