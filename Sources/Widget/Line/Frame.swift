import Prices
import Spans

/// A file that could not be used, which the line marks as `!config` and the like.
package enum BrokenFile: String, Sendable {
    case config, favorites, holdings, ledger
    /// The holdings file can be read, but has a row from before a split.
    case split

    package var mark: String { "!" + rawValue }
}

/// What there is to show at one moment, before any host's markup.
package struct Frame: Sendable {
    package struct Group: Sendable {
        /// Empty for the favorites above the first heading.
        package let name: String
        package let symbols: [Symbol]

        package init(name: String, symbols: [Symbol]) {
            self.name = name
            self.symbols = symbols
        }
    }

    /// The page that is showing, with its marks and padding.
    package let spans: [Span]
    /// How many pages take turns.
    package let pageCount: Int
    /// The tickers of every page, for a host that lists them in a tooltip or a menu.
    package let tickers: [Ticker]
    package let problem: BrokenFile?
    /// The word that marks prices as not real.
    package let tag: String?
    package let style: TickerStyle
    package let template: Template?
    package let now: Double
    /// The groups of favorites that the tickers belong to, in order.
    package var groups: [Group] = []
    /// Sentences on why prices are stale. It is a function, so that a host with no tooltip does not pay for it.
    package var causesOfStalePrices: @Sendable () -> [String] = { [] }
}
