/// How far back a chart goes.
package enum ChartRange: String, CaseIterable, Sendable {
    case day = "1d"
    case week = "5d"
    case month = "1mo"
    case halfYear = "6mo"
    case year = "1y"
    case twoYears = "2y"
    case fiveYears = "5y"

    package var isIntraday: Bool { self == .day || self == .week }

    /// Which of four values, one for each length of bar, suits the range.
    package func bar<Value>(fiveMinutes: Value, underAnHour: Value, day: Value, week: Value) -> Value {
        switch self {
        case .day: fiveMinutes
        case .week: underAnHour
        case .month, .halfYear, .year, .twoYears: day
        case .fiveYears: week
        }
    }

    /// Trading days for the intraday ranges, calendar days for the others.
    package var days: Int {
        switch self {
        case .day: 1
        case .week: 5
        case .month: 31
        case .halfYear: 183
        case .year: 366
        case .twoYears: 731
        case .fiveYears: 1_827
        }
    }
}

/// Closing prices in time order.
package struct History: Equatable, Sendable {
    package struct Point: Equatable, Sendable {
        package let time: Double
        /// Nil where the provider has a gap.
        package let close: Amount?
        package let volume: Double

        package init(time: Double, close: Amount?, volume: Double? = nil) {
            self.time = time
            self.close = close == .zero ? nil : close
            self.volume = max(0, volume ?? 0)
        }
    }

    package let points: [Point]
    /// The exchange's clock, which labels the chart: seconds east of Greenwich, from each change on.
    private let offsets: [Offset]

    private struct Offset: Equatable, Sendable {
        let from: Double
        let seconds: Double
    }

    /// `utcOffsets` gives the exchange's offset at each of some times.
    package init(points: [Point], utcOffsets: ([Double]) -> [Double] = { _ in [] }) {
        let sorted = points.sorted { $0.time < $1.time }.drop { $0.close == nil }
        self.points = sorted.lastIndex { $0.close != nil }.map { Array(sorted[...$0]) } ?? []
        let times = self.points.map(\.time)
        offsets = zip(times, utcOffsets(times)).reduce(into: []) { changes, bar in
            if bar.1 != changes.last?.seconds, abs(bar.1) < Seconds.day {
                changes.append(Offset(from: bar.0, seconds: bar.1))
            }
        }
    }

    package func utcOffset(at time: Double) -> Double {
        (offsets.last { $0.from <= time } ?? offsets.first)?.seconds ?? 0
    }

    private func with(points: [Point]) -> History { History(points: points) { $0.map(utcOffset(at:)) } }

    package var closes: [Amount] { points.compactMap(\.close) }

    /// The number of the exchange's calendar day that `time` falls on.
    package func day(of time: Double) -> Int { Int(((time + utcOffset(at: time)) / Seconds.day).rounded(.down)) }

    /// With a gap for each bar that came in pounds for pence, or the other way round.
    ///
    /// Each is judged by the sound one after it, so a listing may lose 99% over the years and keep its chart.
    package func withoutMixedUnits(of currency: Currency, endingNear reference: Amount) -> History {
        var neighbour = reference
        let checked = points.reversed().map { point in
            guard let close = point.close else { return point }
            guard !currency.isMixedUp(close, neighbour) else { return Point(time: point.time, close: nil) }
            neighbour = close
            return point
        }
        return with(points: checked)
    }

    /// Only the range's share, for providers that send more.
    package func trimmed(to range: ChartRange) -> History {
        let days = Set(points.map { day(of: $0.time) }).sorted()
        let first = range.isIntraday ? days.suffix(range.days).first : days.last.map { $0 - range.days }
        return with(points: points.filter { day(of: $0.time) >= (first ?? 0) })
    }
}
