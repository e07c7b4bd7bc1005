import Prices

/// The figures under a chart. A figure that the provider lacks is nil.
package struct Statistics: Equatable, Sendable {
    package enum Figure: CaseIterable, Sendable {
        case open, high, low, volume, bid, ask, yearLow, yearHigh
        /// The whole company's worth, in the whole currency: pounds for a listing in pence.
        case marketValue
        /// What a fund holds, in the whole currency. It stands in place of a market value.
        case netAssets
        case priceToEarnings
        /// In percent.
        case dividendYield
        /// How many minutes late the exchange's prices are.
        case delay

        fileprivate var isNearThePrice: Bool { [.open, .high, .low, .bid, .ask, .yearLow].contains(self) }
    }

    /// When a company next reports.
    package struct Earnings: Equatable, Sendable {
        /// The first and last possible dates at the exchange, each as the time at which it starts in UTC.
        package let dates: ClosedRange<Double>
        package let isEstimate: Bool
    }

    private var figures: [Figure: Amount]
    package var earnings: Earnings?

    /// Services write zero for what they do not know.
    package init(_ figures: [Figure: Amount?]) { self.figures = figures.compactMapValues { $0 == .zero ? nil : $0 } }

    package subscript(figure: Figure) -> Amount? { figures[figure] }

    package var mid: Amount? {
        guard let bid = self[.bid], let ask = self[.ask] else { return nil }
        return bid.midpoint(to: ask)
    }

    /// Without the prices that came in pounds for pence, or the other way round. The year's high is always kept, since
    /// a listing may truly have lost 99% in a year.
    package func withoutMixedUnits(of currency: Currency, near reference: Amount) -> Statistics {
        var checked = self
        checked.figures = figures.filter { !$0.key.isNearThePrice || !currency.isMixedUp($0.value, reference) }
        return checked
    }

    /// With the figures that only `other` has.
    package func filled(from other: Statistics) -> Statistics {
        var filled = self
        filled.figures.merge(other.figures) { mine, _ in mine }
        return filled
    }
}
