import Prices

/// The services that can be asked.
package struct Catalog: Sendable {
    /// Every real service that tickline knows.
    package static let standard: Catalog = Catalog(
        prices: [Yahoo(), CNBC(), Alpaca(market: .shares), Alpaca(market: .coins), Tiingo(), AlphaVantage()],
        others: [NewsAPI()])

    /// The providers of prices, which the `providers` setting can name.
    package let prices: [any Provider]
    package let all: [any Provider]

    package init(prices: [any Provider], others: [any Provider] = []) {
        self.prices = prices
        all = prices + others
    }

    package var priceNames: [String] { Self.names(of: prices) }
    package var names: [String] { Self.names(of: all) }
    package var keyNames: [String] { all.flatMap { $0.keyNames } }

    /// Nil for a price that came from no provider.
    package func credit(for quote: Quote) -> Credit? { all.first { $0.name == quote.source }?.credit }

    /// Neighbours may share a name.
    private static func names(of providers: [any Provider]) -> [String] {
        providers.reduce(into: []) { names, provider in if names.last != provider.name { names.append(provider.name) } }
    }
}
