import Prices

/// How much of the price one of a row's count is worth. With no listing and no value, only the user can tell.
package enum PriceBasis: String, CaseIterable, Sendable {
    case each, hundredth

    /// A price that is known to be in pence must not be divided for that reason again.
    func meaning(forPriceIn unit: Currency?) -> String {
        if self == .each { return "an unlisted holding, at its price" }
        return "one priced for each 100, as a bond is" + (unit?.minorUnit == nil ? ", or in pence" : "")
    }

    /// Nil unless the item has a count and a price.
    func value(of item: ImportedFile.Item) -> ImportedFile.Figure? {
        let units = YahooSpelling.unitsPerShare(of: item.written)
        guard var figure = item.price, let shares = item.shares, item.hasOnePrice,
            let amount = try? figure.amount * shares * units / Amount(whole: self == .each ? 1 : 100)
        else { return nil }
        figure.amount = amount
        return figure
    }
}
