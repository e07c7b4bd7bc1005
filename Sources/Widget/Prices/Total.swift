/// What the holdings or the paper portfolio are worth at one moment.
///
/// Unlike a quote, it is never stored and has no hours or age of its own: its state comes from its parts.
package struct Total: Sendable {
    package let symbol: Symbol
    package let name: String
    package let worth: Amount
    package let currency: Currency
    package private(set) var state: MarketState
    /// The last trade in any part or, while the total is stale, in the oldest stale part.
    package let time: Double
    /// When a source last answered for any part.
    package let checked: Double
    /// The worth before the day's moves. Nil if a part has no previous close.
    package var worthBeforeDay: Amount?
    /// If set, the worth before the moves after hours, which are then shown apart from the day's, as a share's are.
    package var worthAtClose: Amount?
    package var lastMove: Quote.LastMove?
    /// Any doubt makes it stale, whatever its prices' age.
    package var doubt: Doubt? {
        didSet { if doubt != nil { state = .stale } }
    }

    /// Why a total may be wrong though its prices are fresh. The line shows the word.
    package enum Doubt: String, Sendable {
        /// A part may have split without our knowing.
        case unchecked
        /// It lacks something whose value is not known.
        case partial
    }

    package init(
        symbol: Symbol, name: String, worth: Amount, currency: Currency, state: MarketState, time: Double,
        checked: Double
    ) {
        self.symbol = symbol
        self.name = name
        self.worth = worth
        self.currency = currency
        self.state = state
        self.time = time
        self.checked = checked
    }
}
