import Money
import Prices
import Store

/// The cached prices of some symbols, and of what the user has: all that a view reads from disk.
package struct Snapshot: Sendable {
    package let symbols: [Symbol]
    package let possessions: Possessions
    let settings: Settings
    /// The symbols, then any others asked for and those that valuing the possessions takes.
    package private(set) var needed: [Symbol]
    /// One for each of `needed`.
    package private(set) var entries: [CacheEntry?]
    private var index: SymbolIndex

    /// `symbols` has no repeats. Without `possessions`, all of them are read.
    package init(
        of symbols: [Symbol], alsoNeeding extra: [Symbol] = [], possessions: Possessions? = nil,
        showsOthers: Bool = true,
        settings: Settings, in world: World
    ) {
        self.symbols = symbols
        self.possessions = possessions ?? Possessions(in: world.home, at: world.now)
        self.settings = settings
        let others = extra + (self.possessions.holdings?.assets.symbols ?? []) + (self.possessions.paper?.symbols ?? [])
        needed = others.isEmpty ? symbols : (symbols + others).withoutRepeats
        index = SymbolIndex(needed)
        let cache = QuoteCache(home: world.home).contents
        entries = cache.entries(in: index, briefFrom: showsOthers ? .max : symbols.count)
        // Only the quotes tell which rates are needed.
        let rates = rateSymbols.filter { index[$0.key] == nil }.withoutRepeats
        guard !rates.isEmpty else { return }
        entries += cache.entries(in: SymbolIndex(rates))
        needed += rates
        index = SymbolIndex(needed)
    }

    /// With only the possessions that a line of these symbols shows.
    package init(toDraw symbols: [Symbol], settings: Settings, in world: World) {
        let possessions = Possessions(
            toDraw: symbols, withPositions: settings.showsPositions, in: world.home, at: world.now)
        self.init(of: symbols, possessions: possessions, showsOthers: false, settings: settings, in: world)
    }

    package func entry(of symbol: Symbol) -> CacheEntry? { index[symbol.key].flatMap { entries[$0] } }

    package func quote(of symbol: Symbol) -> Quote? { entry(of: symbol)?.quote }

    package func needs(_ symbol: Symbol) -> Bool { index[symbol.key] != nil }

    private func unit(of symbol: Symbol) -> Currency? { entry(of: symbol)?.currency }

    private func currency(of holdings: Holdings) -> Currency {
        settings.currency ?? holdings.usualCurrency(unit: unit(of:))
    }

    private var rateSymbols: [Symbol] {
        let real = possessions.holdings.map { $0.assets.rateSymbols(to: currency(of: $0), unit: unit(of:)) }
        return (real ?? []) + (possessions.paper?.rateSymbols(to: PaperAccount.currency, unit: unit(of:)) ?? [])
    }

    /// Of all the holdings or of `part`, which is valued in the same currency. Nil while there are none.
    package func holdingsValuation(of part: Holdings? = nil, at now: Double) -> Valuation? {
        possessions.holdings.map { valuation(of: (part ?? $0).assets, in: currency(of: $0), at: now) }
    }

    /// Nil until there is a ledger.
    package func paperValuation(at now: Double) -> Valuation? {
        possessions.paper.map { valuation(of: $0, in: PaperAccount.currency, at: now) }
    }

    private func valuation(of assets: Assets, in currency: Currency, at now: Double) -> Valuation {
        Valuation(assets, in: currency) { symbol in
            quote(of: symbol).map {
                Reading($0, at: now, extendedHours: settings.extendedHours, decimals: settings[symbol].decimals)
            }
        }
    }

    package func isRefreshDue(at now: Double) -> Bool {
        let rule = RefreshRule(settings: settings, entries: entries, now: now)
        return needed.indices.contains { rule.dueTime(of: needed[$0], entries[$0], now: now) <= now }
    }
}
