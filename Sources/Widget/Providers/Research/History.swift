import Posix
import Prices

/// Closing prices in time order.
package struct History: Equatable, Sendable {
    package struct Point: Equatable, Sendable {
        package let time: Double
        /// Nil where the provider has a gap.
        package let close: Amount?
        package let volume: Double
        let open: Amount?

        package init(time: Double, open: Amount? = nil, close: Amount?, volume: Double? = nil) {
            self.open = open
            self.time = time
            self.close = close == .zero ? nil : close
            self.volume = max(0, volume ?? 0)
        }
    }

    package let points: [Point]
    /// The price at the range's start, where that is not the first point's: the last close of the year before for the
    /// year to date, and the first bar's open for bars of a week or more.
    package let start: Amount?
    /// When the listing first traded, if the provider says.
    package var firstTrade: Double?
    /// The exchange's offset from UTC, which labels the chart. There is one entry for each clock change.
    private let offsets: [Offset]

    private struct Offset: Equatable, Sendable {
        let from: Double
        let seconds: Double
    }

    /// `utcOffsets` gives the exchange's offset at each of some times.
    package init(points: [Point], start: Amount? = nil, utcOffsets: ([Double]) -> [Double] = { _ in [] }) {
        self.start = start?.nonZero
        let sorted = points.sorted { $0.time < $1.time }.drop { $0.close == nil }
        self.points = sorted.lastIndex { $0.close != nil }.map { Array(sorted[...$0]) } ?? []
        let times = self.points.map(\.time)
        var changes: [Offset] = []
        for (time, seconds) in zip(times, utcOffsets(times)) where abs(seconds) < Seconds.day {
            if seconds != changes.last?.seconds { changes.append(Offset(from: time, seconds: seconds)) }
        }
        offsets = changes
    }

    package func utcOffset(at time: Double) -> Double {
        (offsets.last { $0.from <= time } ?? offsets.first)?.seconds ?? 0
    }

    private func with(points: [Point], start: Amount?) -> History {
        History(points: points, start: start) { $0.map(utcOffset(at:)) }
    }

    package var closes: [Amount] { points.compactMap(\.close) }

    /// The price at the range's start, from which a chart's percentage and the colour of its line both count.
    package var base: Amount? { start ?? closes.first }

    /// The number of the exchange's calendar day that `time` falls on.
    package func day(of time: Double) -> Int { Int(((time + utcOffset(at: time)) / Seconds.day).rounded(.down)) }

    /// With a gap for each bar that came in pounds for pence, or the other way round.
    ///
    /// Each bar is compared with the next sound one, so a listing may lose 99% over the years and keep its chart.
    package func withoutMixedUnits(of currency: Currency, endingNear reference: Amount) -> History {
        var neighbour = reference
        let checked = points.reversed().map { point in
            guard let close = point.close else { return point }
            guard !currency.isMixedUp(close, neighbour) else { return Point(time: point.time, close: nil) }
            neighbour = close
            return point
        }
        return with(points: checked, start: start.flatMap { currency.isMixedUp($0, neighbour) ? nil : $0 })
    }

    /// Only the points within `range`, for providers that send more.
    package func trimmed(to range: ChartRange, at now: Double) -> History {
        let days = Set(points.map { day(of: $0.time) }).sorted()
        let usual = range.isIntraday ? days.suffix(range.days).first : days.last.map { $0 - range.days }
        let first = range == .yearToDate ? Int(CivilTime.newYear(before: now) / Seconds.day) : usual ?? 0
        let lastYearsClose = points.last { day(of: $0.time) < first && $0.close != nil }?.close
        let kept = points.filter { day(of: $0.time) >= first }
        let firstOpen = range.hasLongBars ? kept.first?.open : nil
        return with(points: kept, start: range == .yearToDate ? lastYearsClose : firstOpen)
    }

    /// On the day of a split, a chart may still have the old prices, though the quote's previous close is restated. This
    /// restates them too. It is for bars of a day or less, whose last before today ends at that close.
    package func restated(like quote: Quote) -> History {
        let today = day(of: quote.time)
        guard let lastClose = points.last(where: { $0.close != nil && day(of: $0.time) < today })?.close,
            let close = quote.plausibleClose, close.leaps(from: lastClose)
        else { return self }
        func scaled(_ price: Amount?) -> Amount? { try? price?.scaled(by: close, over: lastClose) }
        let restated = points.map { point in
            day(of: point.time) < today
                ? Point(time: point.time, close: scaled(point.close), volume: point.volume) : point
        }
        return with(points: restated, start: scaled(start))
    }

    /// The history with `price` as its last close, if that is a later price of the same day.
    package func continued(to price: Amount, at time: Double) -> History {
        guard let last = points.last, time >= last.time, day(of: time) == day(of: last.time) else { return self }
        return with(
            points: points.dropLast() + [Point(time: last.time, close: price, volume: last.volume)], start: start)
    }
}
