import Prices

/// How much of the price one of a row's count is worth. With no listing and no value, only the user can tell.
package enum PriceBasis: String, CaseIterable, Sendable {
    case each, hundredth

    var meaning: String {
        self == .each ? "an unlisted holding, at its price" : "one priced in pence, or for each 100 as a bond is"
    }

    /// Nil unless the item has a count and a price.
    func value(of item: ImportedFile.Item) -> ImportedFile.Figure? {
        guard var figure = item.price, let shares = item.shares,
            let amount = try? figure.amount * shares / Amount(whole: self == .each ? 1 : 100)
        else { return nil }
        figure.amount = amount
        return figure
    }
}
