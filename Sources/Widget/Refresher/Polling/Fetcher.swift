import Line
import Prices
import Providers
import Settings
import Snapshot
import Store
import World

/// The providers of a `World`, set up as the settings say.
package struct Fetcher: Sendable {
    package let world: World
    package let settings: Settings
    package let pool: ProviderPool
    /// If false, prices are only reported, and neither the cache nor the alerts hear of them.
    package var savesPrices: Bool = true

    /// `seconds` limits each request. The default is as long as somebody at a prompt will wait.
    ///
    /// Fetchers that share `states` keep each other's back-offs even where those cannot be saved.
    package init(
        _ world: World, settings: Settings, seconds: Int = 5, states: ProviderStates? = nil,
        isCancelled: @escaping @Sendable () -> Bool = { false }
    ) {
        self.world = world
        self.settings = settings
        pool = ProviderPool(
            world.network.catalog(), names: settings.providers, quotas: settings.quotas, userAgent: settings.userAgent,
            pollingPeriod: min(settings.interval ?? .infinity, Schedule.defaultInterval),
            home: world.home, environment: world.environment, clock: world.clock,
            transport: world.network.connect?(seconds, isCancelled), states: states ?? ProviderStates(home: world.home))
    }

    package var researcher: Researcher { Researcher(pool: pool) }

    /// For each ticker that is pending or stale, why a provider's last answer could not be used, if that is known.
    package func refusals(of tickers: [Ticker]) -> [Symbol: String] {
        let states = pool.forPrices.map(\.state)
        var refusals: [Symbol: String] = [:]
        for ticker in tickers where ticker.state == .pending || ticker.state == .stale {
            refusals[ticker.symbol] = states.lazy.compactMap { $0.misses[ticker.symbol.key]?.reason }.first
        }
        return refusals
    }

    /// Fetches what a snapshot needs, and then the rates that the first prices turn out to need.
    package func fetch(_ snapshot: Snapshot, isForced: Bool) -> FetchReport {
        var report = fetch(snapshot.needed, isForced: isForced)
        let later = Snapshot(of: snapshot.symbols, settings: settings, from: Inputs(world))
        let rates = later.needed.filter { !snapshot.needs($0) }
        guard !rates.isEmpty else { return report }
        report.add(fetch(rates, isForced: isForced))
        return report
    }

    /// Runs a single round, for a command that fetches prices itself.
    package func fetch(_ symbols: [Symbol], isForced: Bool) -> FetchReport {
        let entries = QuoteCache(home: world.home).entries(for: symbols)
        let plan = RoundPlan(symbols, entries: entries, settings: settings, now: world.now, isForced: isForced)
        let inputs = Inputs(following: world)
        var round = Round(plan, fetcher: self, inputs: inputs)
        round.run()
        checkAwaitedSplits(of: symbols, inputs: inputs)
        return round.report
    }
}

/// What a round achieved.
package struct FetchReport: Sendable {
    package var priced: [Quote] = []
    /// Symbols that no provider knows.
    package var unknown: [Symbol] = []
    package var failures: [(provider: String, error: FetchError)] = []
    /// Symbols that were passed over or whose price was turned down, and why.
    package var rejections: [(symbol: Symbol, reason: String)] = []
    /// Set if prices came and could not be saved.
    package var cacheError: (any Error)?

    package init() {}

    package mutating func add(_ other: FetchReport) {
        priced += other.priced
        unknown += other.unknown
        failures += other.failures
        rejections += other.rejections
        cacheError = cacheError ?? other.cacheError
    }

    /// Why `symbol` got no price.
    package func cause(for symbol: Symbol) -> String {
        if let rejection = rejections.first(where: { $0.symbol == symbol }) { return rejection.reason }
        if let cacheError { return "\(cacheError)" }
        if unknown.contains(symbol) { return "no provider knows it" }
        return failures.first.map(Self.wording(of:)) ?? "no provider gave a price"
    }

    /// The failure's message, after the provider's name unless the fault is on the user's machine.
    package static func wording(of failure: (provider: String, error: FetchError)) -> String {
        let isLocal = [.offline, .noCurl, .badGateway].contains(failure.error)
        return (isLocal ? "" : failure.provider + ": ") + failure.error.message
    }
}
