import Formats
import Posix
import Prices
import Providers
import Store

/// The background loop's one step: see who wants what, and fetch what is due.
package struct Refresher {
    private let world: World
    private let makeFetcher: (Settings) -> Fetcher
    private var refresh: Refresh
    private var favoritesAndHoldings: [Symbol] = []
    private var areSettingsBroken = false
    private var inputStamps: [FileStamp?]?
    private var cached: (stamp: FileStamp?, symbols: [Symbol], entries: [CacheEntry?]) = (nil, [], [])
    private var lastFailedWrite = -Double.infinity

    /// Nobody is waiting for it, so it can give a request longer than a command does.
    package init(_ world: World, seconds: Int = 8, isCancelled: @escaping @Sendable () -> Bool = { false }) {
        let states = ProviderStates(home: world.home)
        self.world = world
        makeFetcher = { Fetcher(world, settings: $0, seconds: seconds, states: states, isCancelled: isCancelled) }
        refresh = Refresh(fetcher: makeFetcher(Settings()))
    }

    private var home: Home { world.home }

    /// False once no reader is left.
    package mutating func step() -> Bool {
        let now = world.now
        guard let wanted = WantedSymbols(home: home).symbols(at: now) else { return false }
        reloadInputs(at: now)
        // With nowhere to put prices they would stay due, and be fetched again at every step.
        guard !areSettingsBroken, !Display(home: home).isHidden, abs(now - lastFailedWrite) >= Seconds.minute else {
            return true
        }
        let symbols = Array((favoritesAndHoldings + wanted).withoutRepeats.prefix(Limits.cachedQuotes / 2))
        let cache = QuoteCache(home: home)
        let stamp = cache.file.stamp
        if stamp != cached.stamp || symbols != cached.symbols { cached = (stamp, symbols, cache.entries(for: symbols)) }
        if refresh.run(symbols, entries: cached.entries).cacheError != nil { lastFailedWrite = now }
        return true
    }

    private mutating func reloadInputs(at now: Double) {
        let (favorites, ledger) = (FavoritesFile(home: home), LedgerFile(home: home))
        let stamps = [SettingsFile.file(in: home), Keys.file(in: home), favorites.file, ledger.file].map(\.stamp)
        guard stamps != inputStamps else { return }
        inputStamps = stamps
        let settings = world.settingsFile
        areSettingsBroken = settings.fault != nil
        refresh.fetcher = makeFetcher(settings.settings)
        ledger.repairSummary(at: now)
        favoritesAndHoldings =
            ((try? favorites.load().symbols()) ?? []) + ((try? ledger.holdings(at: now))?.neededSymbols(at: now) ?? [])
    }
}
