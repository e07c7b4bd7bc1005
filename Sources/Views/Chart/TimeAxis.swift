import Spans

/// The times along the bottom of a chart. Points are evenly spaced, so nights and weekends take no room.
struct TimeAxis {
    private(set) var line: [Span] = []
    /// The inner columns that the labels stand for.
    private(set) var ticks: [Int] = []

    init(_ times: [Double], columns: Int, label: (Double) -> String) {
        let count = min(times.count, max(2, columns / 15 + 1))
        var lastText = ""
        for number in 0..<count {
            let index = count > 1 ? number * (times.count - 1) / (count - 1) : 0
            let column = count > 1 ? index * (columns - 1) / (times.count - 1) : columns / 2
            let text = label(times[index])
            let start = max(0, min(column - text.cellWidth / 2, columns - text.cellWidth))
            guard text != lastText, line.isEmpty || start > line.width else { continue }
            line += [.spaces(start - line.width), Span(text, .muted)]
            if column > 0, column < columns - 1 { ticks.append(column) }
            lastText = text
        }
    }
}
