import Posix
import Store

/// Everything that talking to providers takes.
package struct ProviderPool: Sendable {
    package let home: Home
    package let clock: Clock
    package let isOffline: Bool
    package private(set) var settings: Settings
    package private(set) var keys: Keys
    let transport: any Transport
    let states: ProviderStates
    let replies: ReplyStore
    private let environment: Environment
    private let isDemo: Bool

    package init(
        home: Home, environment: Environment, clock: Clock, settings: Settings, transport: any Transport,
        isDemo: Bool = false
    ) {
        self.home = home
        self.environment = environment
        self.clock = clock
        self.settings = settings
        self.transport = transport
        self.isDemo = isDemo
        isOffline = environment.isOffline && !isDemo
        keys = Keys(home: home, environment: environment, names: Catalog.standard.keyNames)
        states = ProviderStates(home: home)
        replies = ReplyStore(home: home)
    }

    /// Takes up new settings, and reads the keys again.
    package mutating func adopt(_ settings: Settings) {
        self.settings = settings
        keys = Keys(home: home, environment: environment, names: Catalog.standard.keyNames)
    }

    /// The providers of prices, in order of preference.
    package var forPrices: [Connection] {
        let chosen = settings.providers.compactMap { name in Catalog.standard.prices.first { $0.name == name } }
        return (isDemo ? [DemoMarket()] : chosen).map { Connection($0, pool: self) }
    }

    /// Those, and then every other service that has a key.
    package var forResearch: [Connection] {
        let others = isDemo ? [] : Catalog.standard.all.filter { !settings.providers.contains($0.name) }
        return forPrices + others.map { Connection($0, pool: self) }.filter { $0.key != nil }
    }
}
