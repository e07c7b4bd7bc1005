import Posix
import Store

/// The providers at hand, with all that talking to them takes.
package struct ProviderPool: Sendable {
    /// The user's choices about providers.
    package struct Options: Sendable {
        /// The providers to ask for prices, in order of preference.
        package let names: [String]
        /// Requests allowed by a paid plan, by provider.
        package let quotas: [(provider: String, requests: Int)]
        package let userAgent: String?
        /// The oldest, in seconds, that a reply from a cache on the way may be.
        package let pollingPeriod: Double

        package init(
            names: [String], quotas: [(provider: String, requests: Int)], userAgent: String?, pollingPeriod: Double
        ) {
            self.pollingPeriod = pollingPeriod
            self.names = names
            self.quotas = quotas
            self.userAgent = userAgent
        }
    }

    package let home: Home
    package let clock: Clock
    package let keys: Keys
    let options: Options
    /// Nil when nothing may be fetched.
    let transport: (any Transport)?
    let states: ProviderStates
    let replies: ReplyStore
    private let catalog: Catalog

    package init(
        _ catalog: Catalog, options: Options, home: Home, environment: Environment, clock: Clock,
        transport: (any Transport)?, states: ProviderStates
    ) {
        self.catalog = catalog
        self.options = options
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
        options.names.flatMap { name in catalog.prices.filter { $0.name == name } }.map { Connection($0, pool: self) }
    }

    /// The providers of prices, and then every other service for which the user has a key.
    package var forResearch: [Connection] {
        let others = catalog.all.filter { !options.names.contains($0.name) }
        return forPrices + others.map { Connection($0, pool: self) }.filter { !$0.keys.isEmpty }
    }
}
