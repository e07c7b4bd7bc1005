import Money
import Prices
import Store

/// The cached prices of some symbols, and of what the user has: all that a view reads from disk.
package struct Snapshot: Sendable {
    package let symbols: [Symbol]
    package let portfolios: Portfolios
    let settings: Settings
    let world: World
    /// The symbols, then any others asked for and those that valuing the portfolios takes.
    package private(set) var needed: [Symbol]
    /// The cache's entry for each of `needed`.
    package private(set) var entries: [CacheEntry?]
    private var index: SymbolIndex

    /// `symbols` has no repeats. Without `portfolios`, the holdings and the ledger are read from their files, and without
    /// `cache`, the prices from theirs.
    ///
    /// If `showsOthers` is false, entries beyond `symbols` may lack their names, day ranges and sparklines.
    package init(
        of symbols: [Symbol], alsoNeeding extra: [Symbol] = [], portfolios: Portfolios? = nil,
        showsOthers: Bool = true, cache: QuoteCache.Contents? = nil,
        settings: Settings, in world: World
    ) {
        self.symbols = symbols
        self.portfolios = portfolios ?? Portfolios(in: world.home, on: world.clock)
        self.settings = settings
        self.world = world
        let others = extra + (self.portfolios.holdings?.symbols ?? []) + (self.portfolios.paper?.symbols ?? [])
        needed = others.isEmpty ? symbols : (symbols + others).withoutRepeats
        index = SymbolIndex(needed)
        let cache = cache ?? QuoteCache(home: world.home).contents
        entries = cache.entries(in: index, briefFrom: showsOthers ? .max : symbols.count)
        // Only the quotes tell which rates are needed.
        let rates = rateSymbols.filter { index[$0.key] == nil }.withoutRepeats
        guard !rates.isEmpty else { return }
        entries += cache.entries(in: SymbolIndex(rates))
        needed += rates
        index = SymbolIndex(needed)
    }

    /// With only the portfolios that a line of these symbols shows.
    package init(toDraw symbols: [Symbol], cache: QuoteCache.Contents? = nil, settings: Settings, in world: World) {
        let portfolios = Portfolios(
            toDraw: symbols, withPositions: settings.showsPositions, in: world.home, on: world.clock)
        self.init(of: symbols, portfolios: portfolios, showsOthers: false, cache: cache, settings: settings, in: world)
    }

    package func entry(of symbol: Symbol) -> CacheEntry? { index[symbol.key].flatMap { entries[$0] } }

    package func quote(of symbol: Symbol) -> Quote? { entry(of: symbol)?.quote }

    package func needs(_ symbol: Symbol) -> Bool { index[symbol.key] != nil }

    private func unit(of symbol: Symbol) -> Currency? { entry(of: symbol)?.currency }

    private func currency(of holdings: Portfolio) -> Currency {
        settings.currency ?? holdings.usualCurrency(unit: unit(of:))
    }

    private var rateSymbols: [Symbol] {
        let real = portfolios.holdings.map { $0.rateSymbols(to: currency(of: $0), unit: unit(of:)) }
        return (real ?? []) + (portfolios.paper?.rateSymbols(to: PaperAccount.currency, unit: unit(of:)) ?? [])
    }

    /// The valuation of all the holdings, or of `part` in the same currency. Nil while nothing is held.
    package func holdingsValuation(of part: Portfolio? = nil, at now: Double) -> Valuation? {
        portfolios.holdings.map { valuation(of: part ?? $0, in: currency(of: $0), at: now) }
    }

    /// Nil until there is a ledger.
    package func paperValuation(at now: Double) -> Valuation? {
        portfolios.paper.map { valuation(of: $0, in: PaperAccount.currency, at: now) }
    }

    private func valuation(of portfolio: Portfolio, in currency: Currency, at now: Double) -> Valuation {
        Valuation(portfolio, in: currency, at: now, on: world.clock) { symbol in
            quote(of: symbol).map {
                Reading($0, at: now, extendedHours: settings.extendedHours, decimals: settings[symbol].decimals)
            }
        }
    }

    package func isRefreshDue(at now: Double) -> Bool {
        let rule = RefreshRule(settings: settings, entries: entries, now: now)
        return needed.indices.contains { rule.dueTime(of: needed[$0], entries[$0], now: now) <= now }
    }

    /// When to ask `isRefreshDue` again: when a price falls due, and in a minute at the latest. A price that is due
    /// already may be waiting out a back-off or a quota, and so is looked at as often as the shortest of those ends.
    package func nextLook(after now: Double) -> Double {
        let rule = RefreshRule(settings: settings, entries: entries, now: now)
        let next = needed.indices.reduce(now + Seconds.minute) { next, place in
            let due = rule.dueTime(of: needed[place], entries[place], now: now)
            return min(next, due > now ? due : now + 5)
        }
        // Each batch of a long list falls due at a moment of its own.
        return max(next, now + 1)
    }

    /// When time alone may next change the state of a price.
    package func nextChangeOfState(after now: Double) -> Double {
        entries.reduce(.infinity) { next, entry in
            min(next, entry?.quote?.nextChangeOfState(after: now, extendedHours: settings.extendedHours) ?? .infinity)
        }
    }
}
