import Posix
import Prices
import Refresher
import Settings
import Snapshot
import Store
import World

/// Stands in for the refresher, which is another process and so could not see the demo's in-memory home.
struct DemoSupply: Simulation {
    let tag = "demo"
    let notice = "demo: simulated prices; nothing is saved"

    static func lastTick(at now: Double) -> Double { Seconds.start(of: DemoMarket.tickSeconds, containing: now) }

    func nextArrival(after now: Double) -> Double { Self.lastTick(at: now) + DemoMarket.tickSeconds }

    func prepare(_ symbols: [Symbol], periods: [Period], in world: World) {
        let symbols = (DemoMarket.symbols + symbols).filter { !$0.isSeries }.withoutRepeats
        let tick = Self.lastTick(at: world.now)
        let entries = QuoteCache(home: world.home).entries(for: symbols)
        if entries.contains(where: { ($0?.checked ?? 0) < tick }) { Self.fetch(symbols, at: tick, in: world) }
        let inputs = Inputs(world)
        let settings = inputs.settingsFile.settings
        Fetcher(world, settings: settings).fetchStarts(
            for: Snapshot(toDraw: symbols, settings: settings, from: inputs), alsoOf: periods)
    }

    func adjust(_ settings: inout Settings) {
        settings.providers = [DemoMarket().name]
        settings.interval = DemoMarket.tickSeconds
        // The demo market has exchange rates for only these currencies.
        if !["USD", "EUR", "GBP"].contains(settings.currency?.code) { settings.currency = nil }
        // A highlight outlasts a tick, so that there is always one to see.
        settings.highlightSeconds = settings.highlightSeconds.map { max($0, 2 * DemoMarket.tickSeconds) }
    }

    /// Publishes the prices that the market had at `time`.
    static func fetch(_ symbols: [Symbol], at time: Double, in world: World) {
        let then = World(
            environment: world.environment, clock: Clock(now: { time }, sleep: { _ in }), home: world.home,
            streams: world.streams, network: world.network, simulation: world.simulation)
        _ = Fetcher(then, settings: Inputs(world).settingsFile.settings).fetch(symbols, isForced: true)
    }
}
