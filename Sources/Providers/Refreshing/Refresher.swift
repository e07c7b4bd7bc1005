import Formats
import Posix
import Prices
import Store

/// The background loop's one step: see who wants what, and fetch what is due.
package struct Refresher {
    private var refresh: Refresh
    private var favoritesAndHoldings: [Symbol] = []
    private var areSettingsBroken = false
    private var inputStamps: [FileStamp?]?
    private var cached: (stamp: FileStamp?, symbols: [Symbol], entries: [CacheEntry?]) = (nil, [], [])
    private var lastFailedWrite = -Double.infinity

    package init(pool: ProviderPool) { refresh = Refresh(pool: pool) }

    private var home: Home { refresh.pool.home }

    /// False once no reader is left.
    package mutating func step() -> Bool {
        let now = refresh.pool.clock.now()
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
        let settings = SettingsFile(home: home) { Catalog.standard.priceNames }
        areSettingsBroken = settings.fault != nil
        refresh.pool.adopt(settings.settings)
        ledger.repairSummary(at: now)
        favoritesAndHoldings =
            ((try? favorites.load().symbols()) ?? []) + ((try? ledger.holdings(at: now))?.neededSymbols(at: now) ?? [])
    }
}
