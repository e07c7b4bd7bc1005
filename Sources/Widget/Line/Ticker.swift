import Formats
import Prices

/// All that the line needs to know of an alert: how to word it.
package protocol FiredAlert: Sendable {
    /// In the ticker's own unit: `above $350.00` or `move 2%`.
    func terms(beside fields: Fields) -> String
    /// As in the alerts file: `above 350`.
    func plainTerms(in style: TickerStyle) -> String
}

/// Everything known about one symbol at one moment.
package struct Ticker: Sendable {
    /// What `{shares}`, `{value}`, `{gain}` and `{gainPercent}` show.
    package struct PositionFields: Sendable {
        /// Nil for a total.
        package let shares: Amount?
        package let value: Amount?
        package let gain: Amount?
        package let gainPercent: Amount?
        /// The currency of the value and the gain.
        package let currency: Currency

        package init(shares: Amount?, value: Amount?, gain: Amount?, gainPercent: Amount?, currency: Currency) {
            self.shares = shares
            self.value = value
            self.gain = gain
            self.gainPercent = gainPercent
            self.currency = currency
        }
    }

    package let symbol: Symbol
    package var label: String
    package let state: MarketState
    /// Nil while the symbol is pending or unknown.
    package private(set) var reading: Reading?
    /// The listing's own reading, kept only if the user wants the price in their own currency.
    private var unconvertedReading: Reading?
    /// Whether its market is open. It stays so while the price is stale, so that an outage does not reorder the line.
    let isTrading: Bool
    package var isPinned: Bool = false
    /// The symbol's own template, which takes the place of the line's.
    package var template: Template?
    /// False for a tick that came too soon after the last roll.
    var mayRoll = true
    /// Nil where no change is known.
    var move: Move?
    package var position: PositionFields?
    /// An alert on the symbol that has fired, and has not been seen yet.
    package var alert: (any FiredAlert)?
    /// For a total whose file cannot be used. The file's mark takes its place.
    package var brokenFile: BrokenFile?
    /// For the holdings' total. It is a function, so that a host with no tooltip does not pay for it.
    package var breakdown: (@Sendable () -> Breakdown)?

    package init(
        _ symbol: Symbol, entry: CacheEntry?, at now: Double, label: String? = nil, decimals: Int? = nil,
        extendedHours: Bool = true
    ) {
        self.symbol = symbol
        self.label = label ?? symbol.defaultLabel
        reading = Reading(entry, at: now, extendedHours: extendedHours, decimals: decimals)
        state = reading?.state ?? (entry == nil ? .pending : .unknown)
        isTrading = entry?.quote?.isTrading(at: now, extendedHours: extendedHours) == true
        move = Move(of: reading, at: now)
    }

    package init(_ total: Total, at now: Double, label: String? = nil, decimals: Int? = nil) {
        symbol = total.symbol
        self.label = label ?? total.symbol.defaultLabel
        reading = Reading(total, decimals: decimals)
        state = total.state
        isTrading = total.state != .closed
        move = Move(of: reading, at: now)
    }

    /// Shows `converted` in place of the listing's reading. With nil that stays, but is marked with its currency.
    package mutating func show(converted: Reading?) { (unconvertedReading, reading) = (reading, converted ?? reading) }

    /// The ticker with the listing's own price, for a table or a script.
    package var unconverted: Ticker {
        guard let unconvertedReading else { return self }
        var ticker = self
        (ticker.reading, ticker.unconvertedReading) = (unconvertedReading, nil)
        return ticker
    }

    /// Whether its price is meant to be in the user's currency. It then always has its sign, with or without a rate.
    var isToBeConverted: Bool { unconvertedReading != nil }

    /// Whether it stands at the left of every page.
    var isLeader: Bool { alert != nil || isPinned }

    /// Whether the line would single it out: as an alert, a pin or a mover.
    package var isNotable: Bool { isLeader || move?.isMover == true }

    package var name: String? { reading?.name }

    /// A row of `--for json`, with the keys that `feed` reads.
    package var json: JSON {
        JSON([
            "symbol": .string(symbol.text),
            "label": .string(label.printable),
            "name": name.map(JSON.string),
            "price": reading.map { JSON($0.price) },
            "previousClose": reading.map { JSON(orNull: $0.change.base) },
            "currency": reading.map { .string($0.currency.code) },
            "kind": reading.map { .string($0.kind.rawValue) },
            "decimals": reading.map { JSON($0.decimals) },
            "time": reading.map { JSON(seconds: $0.tradeTime.rounded(.down)) },
            "checked": reading.map { JSON(seconds: $0.checked.rounded(.down)) },
            "state": .string(state.rawValue),
        ])
    }
}
