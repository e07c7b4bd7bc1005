import Formats
import Money
import Posix
import Prices
import Settings
import Store

/// The quotes of some symbols and the user's portfolios, as they were at one moment. It reads no file once it is made.
package struct Snapshot: Sendable {
    package let symbols: [Symbol]
    package let portfolios: Portfolios
    package let settings: Settings
    /// Only for the user's time zone.
    let clock: Clock
    let hidesAmounts: Bool
    /// Every symbol that needs a quote: `symbols`, then any extra ones, then the portfolios' positions and rates.
    package private(set) var needed: [Symbol]
    /// How many of the first of `needed` are wanted for their own sake. The rest serve totals and conversions.
    package let shownCount: Int
    /// The cache's entry for each of `needed`.
    package private(set) var entries: [CacheEntry?]
    private var index: SymbolIndex
    /// Whether some position waits for a check for splits. It never does where there is nobody to ask.
    package private(set) var hasUncheckedPositions: Bool = false

    /// Whether totals go by each part's last trade. Alerts do, since going back to the close when after-hours trading
    /// ends would move a total, and a coin in it would make that look like news.
    package var keepsLastTrades: Bool = false

    /// A snapshot with both portfolios. `symbols` must have no repeats.
    ///
    /// If `showsOthers` is false, entries beyond `symbols` may lack their names, day ranges and sparklines.
    package init(
        of symbols: [Symbol], alsoNeeding extra: [Symbol] = [], showsOthers: Bool = true, settings: Settings,
        from inputs: Inputs
    ) {
        var portfolios = Portfolios()
        portfolios.takeHoldings(from: inputs)
        portfolios.takePaper(from: inputs)
        self.init(symbols, extra, portfolios, showsOthers: showsOthers, cache: nil, settings: settings, from: inputs)
    }

    /// A snapshot with only the portfolios that a line of these symbols shows, so that a line without totals or
    /// positions reads neither. `cache`, if given, is used in place of the cache's file.
    package init(toDraw symbols: [Symbol], cache: QuoteCache.Contents? = nil, settings: Settings, from inputs: Inputs) {
        var portfolios = Portfolios()
        let showsPositions = settings.showsPositions
        if showsPositions || symbols.contains(.holdings) { portfolios.takeHoldings(from: inputs) }
        if (showsPositions && !portfolios.hasHoldings) || symbols.contains(.portfolio) {
            portfolios.takePaper(from: inputs)
        }
        self.init(symbols, [], portfolios, showsOthers: false, cache: cache, settings: settings, from: inputs)
    }

    private init(
        _ symbols: [Symbol], _ extra: [Symbol], _ portfolios: Portfolios, showsOthers: Bool,
        cache: QuoteCache.Contents?,
        settings: Settings, from inputs: Inputs
    ) {
        self.symbols = symbols
        self.portfolios = portfolios
        self.settings = settings
        clock = inputs.world.clock
        hidesAmounts = portfolios.holdings != nil && inputs.display.hidesAmounts
        let others = extra + (portfolios.holdings?.symbols ?? []) + (portfolios.paper?.symbols ?? [])
        needed = others.isEmpty ? symbols : (symbols + others).withoutRepeats
        shownCount = extra.isEmpty ? symbols.count : (symbols + extra).withoutRepeats.count
        index = SymbolIndex(needed)
        let cache = cache ?? QuoteCache(home: inputs.world.home).contents
        let purchased = SymbolIndex(portfolios.holdings?.purchasedSymbols ?? [])
        entries = cache.entries(in: index) { place, key in
            !showsOthers && place >= symbols.count && purchased[key] == nil
        }
        hasUncheckedPositions =
            (portfolios.holdings?.positions.contains(where: mayHaveSplit) == true
                || portfolios.paper?.positions.contains(where: mayHaveSplit) == true)
            && inputs.world.network.listsSplits(among: settings.providers)
        // Only the quotes tell which rates are needed.
        let rates = (rateSymbols + ratesForConversion).filter { index[$0.key] == nil }.withoutRepeats
        guard !rates.isEmpty else { return }
        entries += cache.entries(in: SymbolIndex(rates))
        needed += rates
        index = SymbolIndex(needed)
    }

    package func entry(of symbol: Symbol) -> CacheEntry? { index[symbol.key].flatMap { entries[$0] } }

    package func quote(of symbol: Symbol) -> Quote? { entry(of: symbol)?.quote }

    package func needs(_ symbol: Symbol) -> Bool { index[symbol.key] != nil }

    private func mayHaveSplit(_ position: Position) -> Bool {
        entry(of: position.symbol).map(position.isUnchecked(at:)) == true
    }

    /// Whether the position's worth is in doubt until a provider has said whether it split.
    package func isUnchecked(_ position: Position) -> Bool { hasUncheckedPositions && mayHaveSplit(position) }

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
        Valuation(portfolio, in: currency, at: now, on: clock) { symbol in
            Reading(
                entry(of: symbol), at: now, extendedHours: settings.extendedHours, keepsLastTrade: keepsLastTrades,
                decimals: settings[symbol].decimals)
        }
    }

    /// When time alone may next change the state of a price.
    package func nextChangeOfState(after now: Double) -> Double {
        entries.reduce(.infinity) { next, entry in
            min(next, entry?.quote?.nextChangeOfState(after: now, extendedHours: settings.extendedHours) ?? .infinity)
        }
    }
}

extension Portfolios {
    fileprivate mutating func takeHoldings(from inputs: Inputs) {
        let read = inputs.holdings
        holdings = read.value?.holdings
        holdingsFault = read.fault
    }

    fileprivate mutating func takePaper(from inputs: Inputs) {
        let read = inputs.account
        paper = read.value??.portfolio(at: inputs.world.now, beside: inputs.splits)
        ledgerFault = read.fault
    }
}
