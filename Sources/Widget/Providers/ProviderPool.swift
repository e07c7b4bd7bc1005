import Posix
import Prices
import Store

/// The providers at hand, with all that talking to them takes.
package struct ProviderPool: Sendable {
    package let home: Home
    package let clock: Clock
    package let keys: Keys
    /// The providers to ask for prices, in order of preference.
    let names: [String]
    /// Requests allowed by a paid plan, by provider.
    let quotas: [(provider: String, requests: Int)]
    let userAgent: String?
    /// The oldest, in seconds, that a reply from a cache on the way may be.
    let pollingPeriod: Double
    /// Nil when nothing may be fetched.
    var transport: (any Transport)?
    let states: ProviderStates
    let replies: ReplyStore
    private let catalog: Catalog

    package init(
        _ catalog: Catalog, names: [String], quotas: [(provider: String, requests: Int)], userAgent: String?,
        pollingPeriod: Double, home: Home, environment: Environment, clock: Clock, transport: (any Transport)?,
        states: ProviderStates
    ) {
        self.catalog = catalog
        self.names = names
        self.quotas = quotas
        self.userAgent = userAgent
        self.pollingPeriod = pollingPeriod
        self.home = home
        self.clock = clock
        self.transport = transport
        self.states = states
        keys = Keys(home: home, environment: environment, names: catalog.keyNames)
        replies = ReplyStore(home: home)
    }

    package var isOffline: Bool { transport == nil }

    /// The providers of prices, in order of preference.
    package var forPrices: [Connection] {
        names.flatMap { name in catalog.prices.filter { $0.name == name } }.map { Connection($0, pool: self) }
    }

    /// The first provider of prices that can be asked for splits.
    package var forSplits: Connection? { isOffline ? nil : forPrices.first(where: \.provider.listsSplits) }

    /// The providers of prices, and then every other service for which the user has a key.
    package var forResearch: [Connection] {
        let others = catalog.all.filter { !names.contains($0.name) }
        return forPrices + others.map { Connection($0, pool: self) }.filter { !$0.keys.isEmpty }
    }
}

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
