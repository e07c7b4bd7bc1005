import Line
import Prices
import Providers
import Spans

/// What `config.jsonc` says, with defaults for the rest. Nil is a default that depends on the occasion.
package struct Settings: Sendable {
    package struct ForSymbol: Equatable, Sendable {
        package var label: String?
        package var decimals: Int?
        package var isPinned: Bool = false
    }

    package var format: Template?
    package var separator: String = "  "
    package var theme: Theme = Theme()
    package var animate: Bool = true
    package var priceTag: Bool = true
    package var locale: String?
    package var interval: Double?
    package var highlightSeconds: Double?
    package var rollSeconds: Double = 0.25
    package var rotateSeconds: Double = 8
    package var extendedHours: Bool = true
    package var providers: [String] = ["yahoo", "cnbc"]
    /// Requests allowed by a paid plan, by provider.
    package var quotas: [(provider: String, requests: Int)] = []
    package var userAgent: String?
    var symbols: [(symbol: Symbol, settings: ForSymbol)] = []

    package init() {}

    package subscript(symbol: Symbol) -> ForSymbol { symbols.last { $0.symbol == symbol }?.settings ?? ForSymbol() }

    package func ticker(_ symbol: Symbol, entry: CacheEntry?, at now: Double) -> Ticker {
        let own = self[symbol]
        var ticker = Ticker(
            symbol, entry: entry, at: now, label: own.label, decimals: own.decimals, extendedHours: extendedHours)
        ticker.isPinned = own.isPinned
        return ticker
    }

    package func refreshRule(for entries: [CacheEntry?], at now: Double) -> RefreshRule {
        RefreshRule(interval: interval, extendedHours: extendedHours, entries: entries, now: now)
    }

    /// `quote` as it enters the cache in place of `old`.
    package func quote(_ quote: Quote, succeeding old: Quote?, at now: Double) -> Quote {
        quote.succeeding(old, at: now, extendedHours: extendedHours, decimals: self[quote.symbol].decimals)
    }
}
