import Posix
import Prices
import Providers
import Spans

/// The times along the bottom of a chart: round hours, or the starts of days, months or years.
///
/// Points are evenly spaced, so nights and weekends take no room.
struct TimeAxis {
    private enum Step {
        case minutes(Int), days(Int), months(Int)

        /// Whether the chart's first point gets a label. With longer steps it may lie mid-week or mid-month.
        var labelsAnyStart: Bool {
            switch self {
            case .minutes, .days(1): true
            case .days, .months: false
            }
        }

        /// Numbers the step-long stretch that a time is in. A label goes where the number changes.
        func stretch(of time: Double) -> Int {
            switch self {
            case .minutes(let count): return Int(time / Seconds.minute) / count
            // The epoch was a Thursday, and weeks start on Mondays.
            case .days(let count): return (Int(time / Seconds.day) + 3) / count
            case .months(let count): return (CivilTime(time).year * 12 + CivilTime(time).month - 1) / count
            }
        }

        /// The label for a stretch whose first point is at `time`. With a step of minutes, nil if that point is five
        /// minutes or more into the stretch, as after a market's lunch break.
        func label(at time: Double) -> String? {
            let date = CivilTime(time)
            switch self {
            case .minutes(let count):
                let start = Double(stretch(of: time) * count) * Seconds.minute
                return time - start < 5 * Seconds.minute ? CivilTime(start).clockText : nil
            case .days(let count): return count == 1 ? "\(date.weekdayName) \(date.day)" : date.dayText
            case .months(let count): return count >= 12 || date.month == 1 ? String(date.year) : date.monthName
            }
        }
    }

    private static let leastGap = 4

    /// The points' times, on the exchange's clock.
    private let times: [Double]
    private let columns: Int

    init(_ history: History, columns: Int) {
        times = history.points.map { $0.time + history.utcOffset(at: $0.time) }
        self.columns = columns
    }

    /// The axis, labelled at the shortest step whose labels have room.
    var line: [Span] {
        steps.lazy.compactMap(line(every:)).first { !$0.isEmpty } ?? firstTime
    }

    private var span: Double { (times.last ?? 0) - (times.first ?? 0) }

    private var steps: [Step] {
        if span < 2 * Seconds.hour { return [15, 30, 60].map(Step.minutes) }
        if span < 1.5 * Seconds.day { return [60, 120, 180, 240, 360, 720].map(Step.minutes) }
        let months = [1, 2, 3, 6, 12, 24, 60, 120, 240].map(Step.months)
        return span < 100 * Seconds.day ? [1, 7, 14].map(Step.days) + months : months
    }

    private var firstTime: [Span] {
        guard let time = times.first else { return [] }
        let date = CivilTime(time)
        return [Span(date.dayText + (times.count > 1 && span < Seconds.day ? " " + date.clockText : ""), .muted)]
    }

    /// The axis labelled at `step`. Nil if the labels would crowd each other.
    private func line(every step: Step) -> [Span]? {
        let stretches = times.map(step.stretch(of:))
        var labels = times.indices.compactMap { index -> (column: Int, text: String)? in
            guard index == 0 ? step.labelsAnyStart : stretches[index] != stretches[index - 1] else { return nil }
            return step.label(at: times[index]).map { (index * (columns - 1) / max(1, times.count - 1), $0) }
        }
        func isCrowded(_ index: Int) -> Bool {
            labels[index].column - labels[index - 1].column < labels[index].text.count + Self.leastGap
        }
        if labels.count > 1, labels[0].column == 0, isCrowded(1) { labels.removeFirst() }
        guard !labels.indices.dropFirst().contains(where: isCrowded) else { return nil }
        return labels.reduce(into: []) { line, label in
            let start = max(0, min(label.column - label.text.count / 2, columns - label.text.count))
            if line.isEmpty || start > line.width + 1 {
                line += [.spaces(start - line.width), Span(label.text, .muted)]
            }
        }
    }
}
