import Posix
import Prices

/// A period counts from where its chart does, so that the line agrees with `show`.
extension Period {
    package var range: ChartRange {
        switch self {
        case .week: .week
        case .month: .month
        case .year: .year
        case .ytd: .yearToDate
        }
    }

    /// The period's starting price in the quote's terms. Nil if the listing is younger than the period.
    package func start(in chart: History, of quote: Quote, at now: Double) -> Amount? {
        // The week's range is five trading days, which span seven of the calendar.
        let beginning = self == .ytd ? CivilTime.newYear(before: now) : now - Double(max(7, range.days)) * Seconds.day
        // A chart's first bar comes after any weekend or holiday that the period begins with.
        guard let first = chart.points.first, chart.firstTrade ?? first.time - Seconds.week <= beginning else {
            return nil
        }
        return chart.restated(like: quote).base
    }
}
