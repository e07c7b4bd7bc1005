import Alerts
import Prices
import Settings
import Snapshot
import Store
import World

/// The one way for a price into the cache, wherever it came from.
package struct Publisher {
    package enum Arrival {
        case polled(Quote, Poll)
        case fed(FeedRow)
        /// One symbol's ticks since it was last published, in order, and the provider that sent them.
        case streamed(Symbol, [StreamedPrice], source: String)
        /// None of our providers knows the symbol. `isCertain` if a provider that covers every listing has denied it.
        case unknown(Symbol, isCertain: Bool)
        /// All the symbol's known splits, after a check that began at that time.
        case checked(Symbol, [Split], at: Double)
        case started(Symbol, PeriodStarts)

        package var symbol: Symbol {
            switch self {
            case .polled(let quote, _): quote.symbol
            case .fed(let row): row.symbol
            case .streamed(let symbol, _, _), .unknown(let symbol, _), .checked(let symbol, _, _),
                .started(let symbol, _):
                symbol
            }
        }
    }

    package enum Verdict {
        case published(CacheEntry)
        /// The cache has something better, so no other provider need be asked.
        case notNeeded
        /// The arrival is not believed. The reason is worded to follow "the price".
        case refused(String)

        var isPublished: Bool { if case .published = self { true } else { false } }
    }

    private let inputs: Inputs
    private let settings: Settings

    /// `inputs` must be following the files, since an alert may be set between one publication and the next.
    package init(_ inputs: Inputs, settings: Settings) {
        self.inputs = inputs
        self.settings = settings
    }

    private var world: World { inputs.world }

    /// The watch for the alerts, after reading anew any of its files that have changed.
    private var alertWatch: AlertWatch? {
        inputs.update([.alerts, .alertStates, .display])
        if !inputs.watchedAlerts.isEmpty {
            inputs.update([.favorites, .holdings, .ledger, .splits, .splitChecks])
        }
        return inputs.alertWatch
    }

    /// Judges each arrival in turn against what the cache holds, shows those that pass to the alerts, and saves them.
    package func publish(_ arrivals: [Arrival]) throws -> [Verdict] {
        let writes = Self.withoutOverwriting(arrivals)
        let mustSeeEachPrice = writes.count > 1 && alertWatch?.totals.isEmpty == false
        return try (writes.count <= 1 || mustSeeEachPrice ? writes : [arrivals]).flatMap(save)
    }

    /// The verdicts that `publish` would give, with nothing saved.
    func rehearse(_ arrivals: [Arrival]) -> [Verdict] {
        let entries = QuoteCache(home: world.home).entries(for: arrivals.map(\.symbol))
        return zip(arrivals, entries).map { judge($0, old: $1, at: world.now) }
    }

    /// Splits the arrivals so that no write has a symbol twice, and an alert on a total sees each of its prices.
    private static func withoutOverwriting(_ arrivals: [Arrival]) -> [[Arrival]] {
        var writes: [[Arrival]] = []
        var symbols: Set<Symbol> = []
        for arrival in arrivals {
            if writes.isEmpty || symbols.contains(arrival.symbol) {
                writes.append([])
                symbols = []
            }
            writes[writes.count - 1].append(arrival)
            symbols.insert(arrival.symbol)
        }
        return writes
    }

    private func save(_ arrivals: [Arrival]) throws -> [Verdict] {
        var verdicts: [Verdict] = []
        var watch: AlertWatch?
        var needsCourier = false
        defer { if needsCourier { Courier(home: world.home).call(starting: world.startCommand) } }
        try QuoteCache(home: world.home).update { cache in
            let now = world.now
            watch = alertWatch
            for arrival in arrivals {
                let old = cache[arrival.symbol]
                let verdict = judge(arrival, old: old, at: now)
                verdicts.append(verdict)
                guard case .published(let entry) = verdict else { continue }
                cache.put(entry)
                guard !arrival.symbol.isTotal, watch?.watches(arrival.symbol) == true else { continue }
                let path = path(of: arrival, from: old, to: entry, at: now).map(CacheEntry.quote)
                watch?.note(path.compactMap(sighting(of:)), after: old.flatMap(sighting(of:)))
            }
        } beforeSaving: { cache in
            guard var watch else { return }
            for total in sightings(ofTotals: watch.totals, in: cache) { watch.note([total]) }
            needsCourier = try watch.check(numbers: settings.numberStyle(in: world.environment), at: world.now)
        }
        return verdicts
    }

    private func sighting(of entry: CacheEntry) -> Sighting? {
        Sighting(settings.ticker(entry.symbol, entry: entry, at: world.now))
    }

    /// The totals at the prices that are about to be saved, each with its worth at those that they replace.
    private func sightings(ofTotals totals: [Symbol], in cache: QuoteCache.Contents) -> [Sighting] {
        guard !totals.isEmpty else { return [] }
        var old = Snapshot(toDraw: totals, settings: settings, from: inputs)
        var new = Snapshot(toDraw: totals, cache: cache, settings: settings, from: inputs)
        (old.keepsLastTrades, new.keepsLastTrades) = (true, true)
        // The old quotes are valued as of when they were published, since they may be stale by now.
        let published = old.entries.compactMap { $0?.checked }.max() ?? world.now
        return zip(new.tickers(at: world.now), old.tickers(at: published)).compactMap { ticker, earlier in
            var sighting = new.sighting(of: ticker, at: world.now)
            sighting?.earlierWorth = earlier.reading.map { Sighting.Worth($0.price, at: published) }
            return sighting
        }
    }

    /// Every quote from `old` to `new`, for the alerts, since one tick may touch a level and the next leave it again.
    private func path(of arrival: Arrival, from old: CacheEntry?, to new: CacheEntry, at now: Double) -> [Quote] {
        guard let end = new.quote else { return [] }
        guard let start = old?.quote else { return [end] }
        switch arrival {
        case .streamed(_, let ticks, _): return quotes(after: ticks, from: start, at: now)
        case .polled(_, let poll):
            // Ticks that are older than the poll will be dropped when their turn comes, so alerts must see them now.
            let overtaken = poll.waitingTicks.filter { $0.time <= end.time }
            return quotes(after: overtaken, from: start, at: now) + [end]
        case .fed, .unknown, .checked, .started: return [end]
        }
    }

    /// The quote after each tick that can be trusted.
    private func quotes(after ticks: [StreamedPrice], from start: Quote, at now: Double) -> [Quote] {
        ticks.reduce(into: []) { quotes, tick in
            if let next = (quotes.last ?? start).taking(tick, at: now, extendedHours: settings.extendedHours) {
                quotes.append(next)
            }
        }
    }

    private func judge(_ arrival: Arrival, old entry: CacheEntry?, at now: Double) -> Verdict {
        let old = entry?.quote
        let quote: Quote
        switch arrival {
        case .unknown(let symbol, let isCertain):
            let providers = isCertain ? nil : settings.providers
            return old == nil
                ? .published(.unknown(symbol, checked: now, wait: Self.wait(after: entry), among: providers))
                : .notNeeded
        case .fed(let row):
            quote = row.quote(after: old)
        case .streamed(_, let ticks, let source):
            guard let old, old.source == source else { return .notNeeded }
            quote = quotes(after: ticks, from: old, at: now).last ?? old
            guard quote != old else { return .notNeeded }
        case .checked(_, let splits, let time):
            guard var checked = old?.adjusted(for: splits) else { return .notNeeded }
            if checked.uncheckedSince ?? .infinity <= time { checked.uncheckedSince = nil }
            return .published(.quote(checked))
        case .started(_, let starts):
            guard var started = old else { return .notNeeded }
            started.starts = starts
            return .published(.quote(started))
        case .polled(let fetched, let poll):
            if let old, poll.yields(to: old, at: now) { return .notNeeded }
            if let reason = poll.reasonToRefuse(fetched, old: old, at: now) { return .refused(reason) }
            quote = poll.quote(fetched, after: old, extendedHours: settings.extendedHours, at: now)
        }
        if let fault = quote.unitFault { return .refused(fault) }
        let decimals = settings[quote.symbol].decimals
        return .published(
            .quote(
                quote.succeeding(
                    old, at: now, extendedHours: settings.extendedHours, decimals: decimals,
                    tickSeconds: settings.tickSeconds)))
    }

    /// An unknown symbol is asked for again after five minutes, doubling to fifteen.
    private static func wait(after entry: CacheEntry?) -> Double {
        let first = 5 * Seconds.minute
        guard case .unknown(_, _, let last, _) = entry else { return first }
        return min(max(first, 2 * last), Quote.closedPeriod)
    }
}
