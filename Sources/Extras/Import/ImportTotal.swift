import Money
import Prices

/// What the imported rows come to, to compare with the broker's own total.
struct ImportTotal: Sendable {
    /// The one that most of the rows are in.
    let currency: Currency
    /// Nil if a price or a rate is missing.
    let worth: Amount?
    /// By the file's own figures. Nil unless every row has one.
    let value: Amount?

    init?(of held: [ImportPlan.Placed], cash: [Lot], prices: PriceList) {
        let cashSums = cash.map { Sum($0.amount, $0.subject.currency) }
        let currencies = (held.compactMap(\.worth) + cashSums).compactMap(\.currency?.major)
        let counts = Dictionary(grouping: currencies, by: \.code).mapValues(\.count)
        guard let currency = currencies.max(by: { counts[$0.code] ?? 0 < counts[$1.code] ?? 0 }) else { return nil }
        func total(_ sums: [Sum?]) -> Amount? {
            let amounts = (sums + cashSums).map {
                $0.flatMap { prices.convert($0.amount, from: $0.currency, to: currency) }
            }
            return amounts.total?.rounded(to: currency.decimals)
        }
        self.currency = currency
        worth = total(held.map(\.worth))
        value = total(held.map(\.value))
    }
}
