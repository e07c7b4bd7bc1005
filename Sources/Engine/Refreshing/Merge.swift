import Prices
import Providers
import Store

/// Puts one provider's quotes into the cache, unless they would make it less true.
struct Merge {
    let fetcher: Fetcher
    private var pool: ProviderPool { fetcher.pool }
    let provider: any Provider
    let pace: Double
    let rule: RefreshRule
    /// Whether a provider that the user prefers also covers the symbol.
    let isFallback: (Symbol) -> Bool

    /// Gives the symbols that need no other provider.
    func publish(_ quotes: [Quote], report: inout RefreshReport) -> [Symbol] {
        guard !quotes.isEmpty else { return [] }
        do {
            var settled: [Symbol] = []
            try QuoteCache(home: pool.home).update { cache in
                let now = pool.clock.now()
                for quote in quotes {
                    let old = cache[quote.symbol]?.quote
                    if let old, old.source == Quote.feedSource,
                        rule.dueTime(of: old.symbol, .quote(old), now: now) > now
                    {
                        settled.append(quote.symbol)
                    } else if let reason = objection(to: quote, old: old, now: now) {
                        report.rejections.append((quote.symbol, "\(provider.title)'s price \(reason)"))
                    } else {
                        let merged = merged(quote, old: old, now: now)
                        cache.put(.quote(merged))
                        report.priced.append(merged)
                        settled.append(quote.symbol)
                    }
                }
            }
            return settled
        } catch {
            report.cacheError = error
            return quotes.map(\.symbol)
        }
    }

    private func objection(to quote: Quote, old: Quote?, now: Double) -> String? {
        if quote.time > now + Seconds.day { return "is dated in the future" }
        guard let old else { return nil }
        // No trade can be later than a closed exchange's last, whatever time a feed that has stopped gave its price.
        let isLastWord =
            old.source == Quote.feedSource && quote.sessionHours != nil
            && quote.state(at: now, extendedHours: false) == .closed
        if !isLastWord, quote.isOutdated(by: old, at: now) { return "is older than the one we have" }
        return isFallback(quote.symbol) && quote.hasOtherUnit(than: old) ? "seems to be in another unit" : nil
    }

    private func merged(_ fetched: Quote, old: Quote?, now: Double) -> Quote {
        var quote = fetched
        if let old, old.price == quote.price { quote.time = max(quote.time, old.time) }
        quote.time = min(quote.time, now)
        if !fetcher.settings.extendedHours { quote.extended = nil }
        if let old {
            quote.inheritFacts(from: old)
            // The same listing keeps its name through a failover.
            if isFallback(quote.symbol) { quote.name = old.name ?? quote.name }
        }
        // However slowly a quota lets us ask, a trading price is not passed off as live for hours.
        let isTrading = quote.marketState(at: now, extendedHours: true) != .closed
        quote.period = max(rule.tradingPeriod(of: quote), isTrading ? min(pace, 5 * Seconds.minute) : pace)
        return quote.succeeding(
            old, at: now, extendedHours: fetcher.settings.extendedHours,
            decimals: fetcher.settings[quote.symbol].decimals)
    }

    /// Notes that nobody knows these symbols. Each is asked for again after five minutes, doubling to six hours.
    static func markUnknown(_ symbols: [Symbol], pool: ProviderPool, report: inout RefreshReport) {
        guard !symbols.isEmpty else { return }
        do {
            try QuoteCache(home: pool.home).update { cache in
                for symbol in symbols where cache[symbol]?.quote == nil {
                    var wait = 5 * Seconds.minute
                    if case .unknown(_, _, let last) = cache[symbol] {
                        wait = min(max(wait, 2 * last), 6 * Seconds.hour)
                    }
                    cache.put(.unknown(symbol, checked: pool.clock.now(), wait: wait))
                }
            }
        } catch {
            report.cacheError = error
        }
    }
}
