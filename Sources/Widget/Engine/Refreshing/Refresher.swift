import Alerts
import Formats
import Money
import Posix
import Prices
import Providers
import Store

/// The background loop's one step: see who wants what, and fetch what is due.
package struct Refresher {
    /// What the refresher has read from the user's files.
    private struct Inputs {
        /// Nil while the settings are broken.
        let fetcher: Fetcher?
        let favorites: [Symbol]
        let portfolios: Portfolios
        /// The alerts' symbols. Nil if no alert needs a fetched price.
        let watched: [Symbol]?
        let time: Double
    }

    private(set) var hasFetchedAPrice = false
    /// When there is next something to do, unless one of `watchedPaths` changes.
    package private(set) var nextStep: Double = 0
    private let world: World
    private let stream: StreamLink
    private let makeFetcher: (Settings) -> Fetcher
    private var inputFiles: ChangingFiles
    private var inputs: Inputs?
    private var cacheFile: ChangingFiles
    /// The last snapshot, which is reused until the inputs, the cache or the wanted symbols change.
    private var cached: (snapshot: Snapshot, wanted: [Symbol]?)?
    private var costlyProviders: Set<String> = []
    private var lastFailedWrite = -Double.infinity
    private var lastTidying = -Double.infinity

    /// Nobody is waiting for the refresher, so it gives a request more `seconds` than a command does.
    package init(
        _ world: World, stream: StreamLink = StreamLink(), seconds: Int = 8,
        isCancelled: @escaping @Sendable () -> Bool = { false }
    ) {
        let home = world.home
        let states = ProviderStates(home: home)
        self.world = world
        self.stream = stream
        makeFetcher = { Fetcher(world, settings: $0, seconds: seconds, states: states, isCancelled: isCancelled) }
        inputFiles = ChangingFiles([
            SettingsFile.file(in: home), Keys.file(in: home), world.favoritesFile.file, world.holdingsFile.file,
            world.ledgerFile.file, world.alertsFile.file,
        ])
        cacheFile = ChangingFiles([QuoteCache(home: home).file])
    }

    var watchedPaths: [String] {
        let others = [Display.file(in: world.home).path, WantedSymbols(home: world.home).folder]
        return inputFiles.paths + cacheFile.paths + others.compactMap { $0 }
    }

    /// False once neither a reader nor an alert is left.
    package mutating func step() -> Bool {
        let now = world.now
        let wanted = WantedSymbols(home: world.home).symbols(at: now)
        // Unchanged files are read again too, since sold-out positions drop out with time.
        let isOld = abs(now - (inputs?.time ?? -.infinity)) >= 5 * Seconds.minute
        if inputFiles.haveChanged() || isOld {
            inputs = readInputs(at: now)
            cached = nil
        }
        guard wanted != nil || inputs?.watched != nil else { return false }
        // While the cache cannot be written, prices stay due, and would be fetched again at every step.
        let canWrite = abs(now - lastFailedWrite) >= Seconds.minute
        guard let inputs, let fetcher = inputs.fetcher, canWrite, !Display(home: world.home).isHidden else {
            stream.set(StreamPlan())
            nextStep = (canWrite ? now : lastFailedWrite) + Seconds.minute
            return true
        }

        if abs(now - lastTidying) >= Seconds.day { tidyCache(for: inputs, wanted: wanted, settings: fetcher.settings) }
        let snapshot = snapshot(of: inputs, wanted: wanted, settings: fetcher.settings)
        // Half of the cache is left for fed prices, and for symbols that commands look up.
        let symbols = Array(snapshot.needed.prefix(Limits.cachedQuotes / 2))
        let entries = Array(snapshot.entries.prefix(symbols.count))
        var streamPlan = StreamPlan(entries: entries, settings: fetcher.settings, now: now)
        streamPlan.isUrgent = inputs.watched != nil
        stream.set(streamPlan)
        let plan = RefreshPlan(symbols, entries: entries, settings: fetcher.settings, now: now, isForced: false)
        var refresh = Refresh(plan, fetcher: fetcher, costlyProviders: costlyProviders, stream: stream)
        refresh.run()
        // A back-off counts from the end of the request that failed.
        nextStep = snapshot.nextLook(after: now) + (plan.due.isEmpty ? 0 : world.now - now)
        costlyProviders = refresh.costlyProviders
        if !refresh.report.priced.isEmpty { hasFetchedAPrice = true }
        if let error = refresh.report.cacheError {
            world.home.log.note("saving prices", "failed: \(error)")
            lastFailedWrite = now
        }
        return true
    }

    private func readInputs(at now: Double) -> Inputs {
        let file = world.settingsFile
        let favorites = (try? world.favoritesFile.load().symbols()) ?? []
        let alerts = (try? world.alertsFile.alerts(at: now)) ?? []
        return Inputs(
            fetcher: file.fault == nil ? makeFetcher(file.settings) : nil, favorites: favorites,
            portfolios: Portfolios(in: world.home, on: world.clock),
            watched: alerts.contains(where: \.needsRefresher) ? world.symbols(watchedBy: alerts) : nil,
            time: now)
    }

    /// `wanted` is nil while there is no reader, and then only the alerts' prices are fetched.
    private mutating func snapshot(of inputs: Inputs, wanted: [Symbol]?, settings: Settings) -> Snapshot {
        if !cacheFile.haveChanged(), let cached, cached.wanted == wanted { return cached.snapshot }
        let snapshot =
            wanted.map { everything(in: inputs, wanted: $0, settings: settings) }
            ?? Snapshot(toDraw: inputs.watched ?? [], settings: settings, in: world)
        cached = (snapshot, wanted)
        return snapshot
    }

    private func everything(in inputs: Inputs, wanted: [Symbol], settings: Settings) -> Snapshot {
        Snapshot(
            of: inputs.favorites, alsoNeeding: (inputs.watched ?? []) + wanted, portfolios: inputs.portfolios,
            showsOthers: false, settings: settings, in: world)
    }

    /// Only the refresher can tell a symbol that nothing wants from a favorite on a machine that was off for a week.
    private mutating func tidyCache(for inputs: Inputs, wanted: [Symbol]?, settings: Settings) {
        lastTidying = world.now
        let inUse = everything(in: inputs, wanted: wanted ?? [], settings: settings)
        world.home.log.attempt("saving prices") {
            try QuoteCache(home: world.home).dropUnused(at: world.now, sparing: inUse.needs)
        }
    }
}
