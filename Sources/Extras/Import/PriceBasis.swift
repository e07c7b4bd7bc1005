import Prices

/// Whether a row is worth its count times its price, or a hundredth of that, as a bond is. With no listing and no value,
/// only the user can tell.
package enum PriceBasis: String, CaseIterable, Sendable {
    case each, hundredth

    /// The answer's words. They offer pence only for a price that is not read as pence already.
    func meaning(forPriceIn unit: Currency?) -> String {
        if self == .each { return "an unlisted holding, at its price" }
        return "one priced for each 100, as a bond is" + (unit?.minorUnit == nil ? ", or in pence" : "")
    }

    /// Nil unless the item has a count, and one price in all its rows.
    func value(of item: ImportedFile.Item) -> ImportedFile.Figure? {
        let units = YahooSpelling.unitsPerShare(of: item.written)
        guard var figure = item.price, let shares = item.shares, item.hasOnePrice,
            let amount = try? figure.amount * shares * units / Amount(whole: self == .each ? 1 : 100)
        else { return nil }
        figure.amount = amount
        return figure
    }
}
