import Prices

/// The services that can be asked.
package struct Catalog: Sendable {
    /// Every real service that tickline knows.
    package static let standard: Catalog = Catalog(
        prices: [Yahoo(), CNBC(), Tiingo(), AlphaVantage()], others: [NewsAPI()])

    /// The providers of prices, which the `providers` setting can name.
    package let prices: [any Provider]
    package let all: [any Provider]

    package init(prices: [any Provider], others: [any Provider] = []) {
        self.prices = prices
        all = prices + others
    }

    package var priceNames: [String] { prices.map { $0.name } }
    package var names: [String] { all.map { $0.name } }
    package var keyNames: [String] { all.flatMap { $0.keyNames } }

    /// Nil for a price that came from no provider.
    package func credit(for quote: Quote) -> Credit? { all.first { $0.name == quote.source }?.credit }
}
