import Prices
import Providers
import Spans

/// A line chart with its legend, volume and times.
package struct PriceChart {
    /// Five rows of prices and one of times.
    package static let leastHeight: Int = 6

    package let history: History
    package var glyphs: Glyphs
    /// The price that the day's change is measured from. It is drawn as a dotted level line.
    package var previousClose: Amount?
    /// Points in the moving average; 0 for none.
    package var averageLength: Int = 0
    package var showsVolumeByPrice: Bool = false
    /// Whether the background under the line can be tinted. If not, it stays bare: a fill of dots would blur the line.
    package var canWash: Bool = false
    /// How many decimals the legend is written with, and so how fine its steps may be.
    package var decimals: Int = 2
    /// The name of the time zone, to go after the times.
    package var zone: String?

    package init(_ history: History, glyphs: Glyphs) {
        self.history = history
        self.glyphs = glyphs
    }

    private var scale: PriceScale { PriceScale(history.closes + [previousClose].compactMap { $0 }) }

    private var ink: Style.Ink {
        guard let last = history.closes.last, let start = previousClose ?? history.base else { return .up }
        return last >= start ? .up : .down
    }

    /// The chart is `height` lines tall, but never less than `leastHeight`.
    package func lines(width: Int, height: Int, price: (Amount) -> String) -> [[Span]] {
        guard !history.points.isEmpty else { return [[Span("No prices in this range", .muted)]] }
        let volumeRows = history.hasVolume ? min(max((height - Self.leastHeight) / 3, 0), 2) : 0
        let rows = max(Self.leastHeight, height) - volumeRows - 1
        let legend = legend(rows: rows, price: price)
        let legendWidth = max(legend.map(\.width).max() ?? 0, zone?.count ?? 0)
        let bandWidth = showsVolumeByPrice && history.hasVolume ? width / 9 : 0
        let columns = max(2, width - legendWidth - 1 - (bandWidth > 0 ? bandWidth + 1 : 0))

        let plot = plot(columns: columns, rows: rows)
        let volume = VolumeBars(history: history, glyphs: glyphs)
        let bands = volume.byPrice(scale: scale, rows: rows, width: bandWidth)
        let body = (0..<rows).map { row -> [Span] in
            let right = [Span.spaces(1 + legendWidth - legend[row].width)] + legend[row] + bands[row]
            return plot[row] + (legend[row].isEmpty && bands[row].isEmpty ? [] : right)
        }
        var times = TimeAxis(history, columns: columns).line
        if let zone { times = times.padded(to: columns + 1 + legendWidth - zone.count) + [Span(zone, .muted)] }
        return body + volume.byTime(columns: columns, rows: volumeRows) + [times]
    }

    /// One label for each row: a round price that the row spans, the previous close, or nothing.
    private func legend(rows: Int, price: (Amount) -> String) -> [[Span]] {
        let scale = scale
        func row(of price: Amount) -> Int { Int(height(of: price.double, on: scale, rows: rows).rounded()) / 4 }
        var legend = [[Span]](repeating: [], count: rows)
        let halfARow = 0.5 / Double(rows - 1)
        let round = scale.roundPrices(parts: rows < 9 ? 4 : 6, decimals: decimals, margin: halfARow)
        for level in round.isEmpty ? [scale.high] : round { legend[row(of: level)] = [Span(price(level), .muted)] }
        if let previousClose { legend[row(of: previousClose)] = [Span(price(previousClose))] }
        return legend
    }

    /// How many dots from the top a price lies. The scale runs from the middle of the top row to the middle of the
    /// bottom row, so that it lines up with the legend.
    private func height(of price: Double, on scale: PriceScale, rows: Int) -> Double {
        // The middle of a row's four dots is at 1.5. Just under that rounds to the second dot and not the third.
        1.49 + scale.depth(of: price) * Double(rows * 4 - 4)
    }

    private func trace(_ values: [Double?], columns: Int, rows: Int) -> Canvas {
        let scale = scale
        var canvas = Canvas(columns: columns, rows: rows)
        canvas.connect(
            values.enumerated().compactMap { index, value in
                let across = values.count > 1 ? Double(index) / Double(values.count - 1) : 0.5
                return value.map { (across * Double(columns * 2 - 1), height(of: $0, on: scale, rows: rows)) }
            })
        return canvas
    }

    private func plot(columns: Int, rows: Int) -> [[Span]] {
        let line = trace(history.points.map { $0.close?.double }, columns: columns, rows: rows)
        let average = trace(history.movingAverage(over: averageLength), columns: columns, rows: rows)
        let close = trace([previousClose?.double, previousClose?.double], columns: columns, rows: rows)
        let washes = canWash && history.points.count > 1 ? (0..<columns).map(line.strengths(inColumn:)) : nil
        let ink = ink
        func cell(_ dots: UInt8, ascii: String, _ ink: Style.Ink) -> Span? {
            dots == 0 ? nil : Span(glyphs.isASCII ? ascii : Canvas.braille(dots), ink)
        }
        return (0..<rows).map { row in
            (0..<columns).reduce(into: []) { spans, column in
                var span =
                    cell(line[column, row], ascii: "*", ink) ?? cell(average[column, row], ascii: "~", .accent)
                    ?? cell(close[column, row] & Canvas.leftDots, ascii: ".", .muted) ?? Span(" ")
                if let washes { span.style.wash = washes[column][row] * (ink == .up ? 1 : -1) }
                spans.add(span)
            }
        }
    }
}
