import Alerts
import Formats
import Money
import Posix
import Prices
import Providers
import Settings
import Snapshot
import Store
import World

/// The background loop's one step: see who wants what, and fetch what is due.
package struct Refresher {
    private(set) var hasFetchedAPrice = false
    /// When there is next something to do, unless a file changes. Zero before the first step.
    package private(set) var nextStep: Double = 0
    let inputs: Inputs
    private let stream: StreamLink
    private let splitRota: SplitRota
    private let makeFetcher: (Settings) -> Fetcher
    /// Nil before the first step, and while the settings are broken.
    private var fetcher: Fetcher?
    /// Whether the fetcher was made from settings that the user wrote, and whether they have changed since.
    private var settings = (areWritten: false, haveChanged: true)
    private var absenceOfSettings = Absence()
    private var absenceOfAlerts = Absence()
    /// The last snapshot, which is reused for some minutes, unless a file or what is asked for changes.
    private var cached: (snapshot: Snapshot, demand: Demand, time: Double)?
    private var costlyProviders: Set<String> = []
    private var lastFailedWrite = -Double.infinity
    private var lastTidying = -Double.infinity

    /// Nobody is waiting for the refresher, so it gives a request more `seconds` than a command does.
    ///
    /// `runAside` runs the checks for splits. By default the step waits for them.
    package init(
        _ world: World, stream: StreamLink = StreamLink(), seconds: Int = 8,
        isCancelled: @escaping @Sendable () -> Bool = { false },
        runAside: @escaping (@escaping @Sendable () -> Void) -> Void = { $0() }
    ) {
        let states = ProviderStates(home: world.home)
        inputs = Inputs(following: world)
        self.stream = stream
        splitRota = SplitRota(runningAside: runAside)
        makeFetcher = { Fetcher(world, settings: $0, seconds: seconds, states: states, isCancelled: isCancelled) }
    }

    private var world: World { inputs.world }

    /// Who wants prices.
    private struct Demand: Equatable {
        /// What the readers want beyond the favorites. Nil if there is no reader.
        let drawn: [Symbol]?
        /// The alerts' symbols. Nil if no alert needs a fetched price.
        let watched: [Symbol]?
    }

    /// Runs a round for whatever is due. Returns false once no reader or alert needs prices.
    package mutating func step() -> Bool {
        let now = world.now
        takeSettings(at: now)
        if inputs.hasChanged([.holdings]) || nextStep == 0 {
            inputs.noteAgesOfHoldings()
            cached = nil
        }
        if inputs.hasChanged([.favorites, .alerts, .prices] + Inputs.Part.state) { cached = nil }
        let alerts = absenceOfAlerts.hasLasted(inputs.presentAlertList == nil, at: now) ? [] : inputs.watchedAlerts
        let wishes = WantedSymbols(home: world.home).wishes(at: now)
        let demand = Demand(
            drawn: wishes?.symbols,
            watched: alerts.contains(where: \.needsRefresher) ? inputs.symbols(watchedBy: alerts) : nil)
        guard demand.drawn != nil || demand.watched != nil else { return false }
        if !inputs.display.isHidden, inputs.alerts.needsCourier(at: now) {
            Courier(home: world.home).call(starting: world.startCommand)
        }
        // While the cache cannot be written, prices stay due, and would be fetched again at every step.
        let canWrite = abs(now - lastFailedWrite) >= Seconds.minute
        guard let fetcher, canWrite, !inputs.display.isHidden else {
            stream.set(StreamPlan())
            nextStep = (canWrite ? now : lastFailedWrite) + Seconds.minute
            return true
        }

        if abs(now - lastTidying) >= Seconds.day { tidyCache(for: demand, settings: fetcher.settings) }
        let snapshot = snapshot(for: demand, settings: fetcher.settings)
        // Half of the cache is left for fed prices, and for symbols that commands look up.
        let symbols = Array(snapshot.needed.prefix(Limits.cachedQuotes / 2))
        let entries = Array(snapshot.entries.prefix(symbols.count))
        var streamPlan = StreamPlan(entries: entries, settings: fetcher.settings, now: now)
        streamPlan.isUrgent = demand.watched != nil
        stream.set(streamPlan)
        let plan = RoundPlan(
            symbols, entries: entries, shownCount: snapshot.shownCount, settings: fetcher.settings, now: now,
            isForced: false)
        var round = Round(plan, fetcher: fetcher, inputs: inputs, costlyProviders: costlyProviders, stream: stream)
        round.run()
        // A back-off counts from the end of the request that failed.
        nextStep = snapshot.nextLook(after: now) + (plan.due.isEmpty ? 0 : world.now - now)
        inputs.update(SplitWatch.parts)
        nextStep = min(nextStep, splitRota.step(entries: entries, watch: inputs.splitWatch, fetcher: fetcher))
        if let wishes, fetcher.fetchStarts(for: snapshot, alsoOf: wishes.periods) { nextStep = min(nextStep, now + 1) }
        costlyProviders = round.costlyProviders
        if !round.report.priced.isEmpty { hasFetchedAPrice = true }
        if let error = round.report.cacheError {
            world.home.log.note("saving prices", "failed: \(error)")
            lastFailedWrite = now
        }
        return true
    }

    private mutating func takeSettings(at now: Double) {
        if inputs.hasChanged([.settings, .keys]) || fetcher == nil { settings.haveChanged = true }
        let file = inputs.settingsFile
        let isAway = file.isBlank && settings.areWritten
        guard absenceOfSettings.hasLasted(isAway, at: now) || !isAway, settings.haveChanged else { return }
        fetcher = file.fault == nil ? makeFetcher(file.settings) : nil
        settings = (areWritten: !file.isBlank, haveChanged: false)
        cached = nil
    }

    /// While there is no reader, only the alerts' prices are fetched.
    private mutating func snapshot(for demand: Demand, settings: Settings) -> Snapshot {
        // A file that failed to load may do so now, and what was sold on paper drops out with time.
        if let cached, cached.demand == demand, abs(world.now - cached.time) < 5 * Seconds.minute {
            return cached.snapshot
        }
        let snapshot =
            demand.drawn == nil
            ? Snapshot(toDraw: demand.watched ?? [], settings: settings, from: inputs)
            : everything(for: demand, settings: settings)
        cached = (snapshot, demand, world.now)
        return snapshot
    }

    private func everything(for demand: Demand, settings: Settings) -> Snapshot {
        Snapshot(
            of: inputs.favorites.value?.symbols() ?? [], alsoNeeding: (demand.watched ?? []) + (demand.drawn ?? []),
            showsOthers: false, settings: settings, from: inputs)
    }

    /// Only the refresher can tell a symbol that nothing wants from a favorite on a machine that was off for a week.
    private mutating func tidyCache(for demand: Demand, settings: Settings) {
        lastTidying = world.now
        let inUse = everything(for: demand, settings: settings)
        world.home.log.attempt("saving prices") {
            try QuoteCache(home: world.home).dropUnused(at: world.now, sparing: inUse.needs)
        }
    }
}

/// Tells a file that has been deleted from one that is away for a moment, as while a dotfile manager makes its links.
private struct Absence {
    private var start: Double?

    /// Whether it has been absent at every look for a minute.
    mutating func hasLasted(_ isAbsent: Bool, at now: Double) -> Bool {
        start = isAbsent ? start ?? now : nil
        return abs(now - (start ?? now)) >= Seconds.minute
    }
}
