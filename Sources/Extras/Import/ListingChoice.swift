import Formats
import Prices

/// Decides which of some listings an imported row means, by what the row says of its currency, price and name.
struct ListingChoice {
    enum Outcome: Equatable {
        case chosen(Quote)
        /// Why no listing was chosen, worded to follow the row's text: "may be SAP.DE or SAP".
        case refused(String)
    }

    private let item: ImportedFile.Item

    init(for item: ImportedFile.Item) { self.item = item }

    /// Chooses among listings that only share the row's letters, and so may be other companies. Nil if there are none.
    func amongNamesakes(_ quotes: [Quote]) -> Outcome? {
        guard let first = quotes.first else { return nil }
        let possible = quotes.filter { objection(toNamesake: $0) == nil }
        let named = possible.filter { Self.isSameCompany($0.name, item.name) }
        let likeliest = named.isEmpty ? possible : named
        guard let best = likeliest.first else {
            return .refused("may be \(first.symbol.text), but \(objection(toNamesake: first) ?? "")")
        }
        guard likeliest.dropFirst().allSatisfy({ Self.isSameCompany($0.name, best.name) }) else {
            return .refused("may be " + likeliest.map(\.symbol.text).joined(by: " or "))
        }
        return .chosen(best)
    }

    /// Chooses among the listings of the row's ISIN. All are worth about the same, so one in another currency will do.
    func amongListingsOfItsISIN(_ quotes: [Quote]) -> Outcome? {
        (quotes.first { mismatch(with: $0) == nil } ?? quotes.first(where: hasItsCurrency) ?? quotes.first).map(
            Outcome.chosen)
    }

    /// How a listing's currency or price differs from what the file says. Nil if they agree. Prices agree within a
    /// factor of two, since the market has moved since the file was written.
    func mismatch(with quote: Quote) -> String? {
        if !hasItsCurrency(quote), let currency = item.currency {
            return "that is quoted in \(quote.currency.code), and the file says \(currency.code)"
        }
        guard let price = item.price else { return nil }
        // A file may give pounds for a listing in pence.
        let prices = [quote.price, quote.currency.convert(quote.price, to: quote.currency.major)].compactMap { $0 }
        guard !prices.contains(where: { $0.double < 2 * price.double && price.double < 2 * $0.double }) else {
            return nil
        }
        return "that is at \(quote.price.text), and the file says \(price.rounded(to: 4).text)"
    }

    /// Why a listing that was taken may be the wrong one.
    func doubt(about quote: Quote) -> String? {
        if let mismatch = mismatch(with: quote) { return mismatch }
        // A price that agrees says more than a name, which brokers shorten in their own ways.
        guard item.price == nil, let own = item.name, let name = quote.name, !Self.isSameCompany(name, own) else {
            return nil
        }
        return "that is \(name.quoted), and the file says \(own.quoted)"
    }

    private func hasItsCurrency(_ quote: Quote) -> Bool {
        item.currency.map { $0.major == quote.currency.major } ?? true
    }

    private func objection(toNamesake quote: Quote) -> String? {
        if let mismatch = mismatch(with: quote) { return mismatch }
        guard item.currency == nil, item.price == nil else { return nil }
        // A watchlist's entry has no details to check a listing by, so none of its candidates can be ruled out.
        if item.name == nil, item.shares == nil { return nil }
        guard item.name != nil else { return "the file gives no currency, price or name to check that by" }
        return Self.isSameCompany(quote.name, item.name) ? nil : "that is \((quote.name ?? "unnamed").quoted)"
    }

    /// Brokers shorten names at the end, so their first words are compared.
    private static func isSameCompany(_ one: String?, _ other: String?) -> Bool {
        func firstWord(_ name: String?) -> String? {
            name?.asciiUppercased.pieces { !$0.isASCIIAlphanumeric }.first { $0 != "THE" }
        }
        return firstWord(one) != nil && firstWord(one) == firstWord(other)
    }
}
