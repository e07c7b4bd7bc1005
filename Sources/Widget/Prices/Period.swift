/// A stretch of time up to now, over which a template can show the change.
package enum Period: String, CaseIterable, Sendable {
    case week, month, year, ytd
}

/// The prices from which a quote's periods count. They are fetched once a trading day.
package struct PeriodStarts: Equatable, Sendable {
    package let fetched: Double
    /// The quote's trading day, and its previous close, when they were fetched.
    package let day: TradingDay
    package let close: Amount?
    /// A price for each period that was asked for, which is nil if the listing is younger than that.
    package let prices: [Period: Amount?]

    package init(fetched: Double, day: TradingDay, close: Amount?, prices: [Period: Amount?]) {
        self.fetched = fetched
        self.day = day
        self.close = close
        self.prices = prices
    }
}

extension Quote {
    /// Its starts, unless a new day has moved them, or a split has restated its close since they were fetched.
    package var currentStarts: PeriodStarts? {
        guard let starts, !regularDay.isAfter(starts.day) else { return nil }
        // A close that is merely corrected moves by less than 5%.
        let isRestated =
            previousClose != starts.close && previousClose.flatMap { starts.close?.leaps(from: $0, by: 5) } == true
        return isRestated ? nil : starts
    }

    /// Like the day's change and a chart, it is that of the last price in regular hours.
    package func change(over period: Period) -> Change? {
        currentStarts?.prices[period]?.map { Change(from: $0, to: price) }
    }
}
