import Posix
import Prices
import Providers
import Settings

/// What the stream should carry, as a pure function of the cache and the time.
package struct StreamPlan: Sendable {
    /// The symbols that trade now and whose ticks would be taken. With none, there is no connection.
    let symbols: [Symbol]
    /// `live`, `pre` or `post` for each symbol.
    let sessions: [MarketState]
    let settings: Settings
    /// Whether ticks must be read as they come, as alerts need: a poll may overtake an unread tick, and then no alert
    /// would see it.
    var isUrgent: Bool = false

    /// `entries` are those of the wanted symbols, the most wanted first.
    package init(entries: [CacheEntry?] = [], settings: Settings = Settings(), now: Double = 0) {
        // A fund is priced once a day, and would only take up a place.
        let quotes = entries.lazy.compactMap { $0?.quote }.filter {
            $0.source == YahooStream.source && $0.effectiveKind != .fund
                && $0.isTrading(at: now, extendedHours: settings.extendedHours)
        }
        let chosen = settings.reasonNotToStream == nil ? Array(quotes.prefix(YahooStream.mostSymbols)) : []
        symbols = chosen.map(\.symbol)
        sessions = chosen.map { $0.sessionHours?.extendedState(at: now) ?? .live }
        self.settings = settings
    }

    /// A plan for one symbol that is always trading, whatever the cache holds.
    init(_ symbol: Symbol, settings: Settings) {
        symbols = [symbol]
        sessions = [.live]
        self.settings = settings
    }
}

/// What the refresher's two threads share: the one that polls, and the one that streams.
package struct StreamLink: Sendable {
    private let latestPlan = Guarded(StreamPlan())
    /// Open while the plan has something to stream.
    let gate: Gate = Gate()
    /// Each symbol's unpublished ticks, in order. Written by the streaming thread.
    let waitingTicks: Guarded<[Symbol: [StreamedPrice]]> = Guarded([:])

    package init() {}

    var plan: StreamPlan { latestPlan.value }

    /// Replaces the plan. The polling thread calls this, since it knows the settings and the wanted symbols.
    func set(_ plan: StreamPlan) {
        latestPlan.update { $0 = plan }
        gate.set(isOpen: !plan.symbols.isEmpty)
    }
}
