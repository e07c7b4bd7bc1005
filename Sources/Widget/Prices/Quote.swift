/// The last known price of a symbol. Times are epoch seconds.
package struct Quote: Equatable, Sendable {
    package static let feedSource: String = "feed"

    /// The last change of the price that its decimals show, which the highlight counts from.
    package struct LastMove: Equatable, Sendable {
        /// Where nothing tells how often a price changes.
        package static let usualPace: Double = 15

        package let from: Amount
        package let time: Double
        /// The seconds in which the next move may be expected.
        package let pace: Double

        package init(from: Amount, time: Double, pace: Double = usualPace) {
            self.from = from
            self.time = time
            self.pace = pace
        }
    }

    package var symbol: Symbol
    package var price: Amount
    /// When the last trade was made.
    package var time: Double
    /// When a source last gave a good answer.
    package var checked: Double
    /// A provider's name, or `feed` for a fed price.
    package var source: String
    package var previousClose: Amount?
    /// The provider's own figure for the day, which is worked out from more decimals than it sends.
    package var changePercent: Amount?
    package var currency: Currency = .dollar
    package var name: String?
    package var kind: Kind?
    /// How many decimals the source suggests showing.
    package var decimals: Int?
    /// The state that a feed declares. A provider's quote has none, and its state follows from the hours.
    package var declaredState: MarketState?
    package var hours: TradingHours?
    package var extended: Extended?
    package var lastMove: LastMove?
    /// Set while its price may be a streamed one.
    package var streamed: Streamed?
    /// For a fund, whose price comes hours or days after its time: when it took the place of an earlier one here.
    package var arrival: Double?
    /// Set from when its price may have split unseen, until a check from after that time has answered. It may lie
    /// ahead, where only a later check can tell.
    package var uncheckedSince: Double?
    /// Seconds between refreshes while its market trades, as they were when it was fetched.
    package var period: Double?
    /// The lowest and highest price of its trading day.
    package var dayRange: ClosedRange<Amount>?
    /// Only while some format names a period.
    package var starts: PeriodStarts?
    /// The day so far, as up to eight heights from 0 to 7.
    package var spark: [UInt8] = []

    package init(symbol: Symbol, price: Amount, time: Double, checked: Double, source: String) {
        self.symbol = symbol
        self.price = price
        self.time = time
        self.checked = checked
        self.source = source
    }

    package var effectiveKind: Kind { kind ?? symbol.impliedKind ?? .equity }

    package var unitsPerShare: Amount { kind?.unitsPerShare ?? .one }

    /// The currency to write beside the price, if any.
    package var shownCurrency: Currency? { effectiveKind.shown(currency) }

    package func decimals(for price: Amount, setting: Int?) -> Int {
        setting ?? max(decimals ?? usualDecimals, price.decimals(forSignificantDigits: 3))
    }

    private var usualDecimals: Int {
        switch effectiveKind {
        case .currency: 4
        case .index: 2
        default: currency.decimals
        }
    }

    /// The day's range, widened to include the price, which may be newer than the range.
    package var dayRangeWithPrice: ClosedRange<Amount>? {
        dayRange.map { min($0.lowerBound, price)...max($0.upperBound, price) }
    }

    /// Sets the day's range, unless an end cannot be right, such as a zero or pounds for pence.
    package mutating func setDayRange(low: Amount?, high: Amount?) {
        guard let low, let high, low <= high, low != .zero, high != .zero, !currency.isMixedUp(low, price),
            !currency.isMixedUp(high, price)
        else { return }
        dayRange = low...high
    }

    /// Eight heights for prices in time order, each the last price of an equal slice of the time they span.
    package static func spark(of points: [(time: Double, price: Double)]) -> [UInt8] {
        guard let first = points.first, let last = points.last, last.time > first.time else { return [] }
        let samples = (1...8).map { slice in
            let end = slice == 8 ? last.time : first.time + (last.time - first.time) * Double(slice) / 8
            return (points.last { $0.time <= end } ?? first).price
        }
        guard let low = samples.min(), let high = samples.max(), high > low else { return samples.map { _ in 3 } }
        return samples.map { UInt8((($0 - low) / (high - low) * 7).rounded()) }
    }
}

/// What the cache holds for a symbol that has been asked for.
package indirect enum CacheEntry: Equatable, Sendable {
    case quote(Quote)
    /// No provider knew the symbol at `checked`; ask again `wait` seconds later. `among` lists the providers that were
    /// in use then, if adding another might find it.
    case unknown(Symbol, checked: Double, wait: Double, among: [String]? = nil)

    package var quote: Quote? { if case .quote(let quote) = self { quote } else { nil } }

    /// The same as `quote?.currency`, without copying the quote.
    package var currency: Currency? { if case .quote(let quote) = self { quote.currency } else { nil } }

    /// The same as `quote?.uncheckedSince`, without copying the quote.
    package var uncheckedSince: Double? { if case .quote(let quote) = self { quote.uncheckedSince } else { nil } }

    package var symbol: Symbol {
        switch self {
        case .quote(let quote): quote.symbol
        case .unknown(let symbol, _, _, _): symbol
        }
    }

    package var checked: Double {
        switch self {
        case .quote(let quote): quote.checked
        case .unknown(_, let checked, _, _): checked
        }
    }
}
