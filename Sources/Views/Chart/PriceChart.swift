import Prices
import Spans

/// A line chart with its legend, volume and times.
package struct PriceChart {
    package static let volumeRows: Int = 2

    package let history: History
    package var glyphs: Glyphs
    /// Points in the moving average; 0 for none.
    package var averageLength: Int = 0
    package var showsVolumeByPrice: Bool = false
    /// Whether the gradient can be a tint of the background. Otherwise it is drawn in dots.
    package var canWash: Bool = false

    package init(_ history: History, glyphs: Glyphs) {
        self.history = history
        self.glyphs = glyphs
    }

    /// At most `height` lines, or the fewest that hold five grid lines.
    package func lines(width: Int, height: Int, price: (Amount) -> String, time: (Double) -> String) -> [[Span]] {
        guard !history.points.isEmpty else { return [[Span("No prices in this range", .muted)]] }
        let volumeRows = history.hasVolume ? min(max(height - 6, 0), Self.volumeRows) : 0
        // One more than a multiple of four, so that each quarter of the span falls on a row.
        let rowsPerQuarter = max(1, (height - volumeRows - 2) / 4)
        let rows = 4 * rowsPerQuarter + 1
        let scale = PriceScale(history.closes)
        let legend = scale.quarters.enumerated().map { $0 == 2 || scale.low != scale.high ? price($1) : "" }
        let legendWidth = legend.map(\.cellWidth).max() ?? 0
        let bandWidth = showsVolumeByPrice && history.hasVolume ? width / 9 : 0
        let columns = max(2, width - legendWidth - 1 - (bandWidth > 0 ? bandWidth + 1 : 0))

        let axis = TimeAxis(history.points.map(\.time), columns: columns, label: time)
        let plot = plot(columns: columns, rows: rows, scale: scale) { column, row in
            if row % rowsPerQuarter == 0 { return glyphs.isASCII ? "-" : "┈" }
            return axis.ticks.contains(column) && !glyphs.isASCII ? "┊" : " "
        }
        let bands = bandBars(rows: rows, width: bandWidth)
        let body = (0..<rows).map { row -> [Span] in
            let label = row % rowsPerQuarter == 0 ? legend[row / rowsPerQuarter] : ""
            let right = [Span.spaces(1 + legendWidth - label.cellWidth), Span(label, .muted)]
            return plot[row] + (label.isEmpty && bands[row].isEmpty ? [] : right + bands[row])
        }
        return body + volumeBars(columns: columns, rows: volumeRows) + [axis.line]
    }

    private func plot(columns: Int, rows: Int, scale: PriceScale, grid: (Int, Int) -> String) -> [[Span]] {
        func trace(_ values: [Double?]) -> Canvas {
            var canvas = Canvas(columns: columns, rows: rows)
            canvas.connect(
                values.enumerated().compactMap { index, value in
                    let across = values.count > 1 ? Double(index) / Double(values.count - 1) : 0.5
                    // From the middle of the top row to the middle of the bottom one, where the grid lines run.
                    return value.map {
                        (across * Double(columns * 2 - 1), 1.49 + scale.depth(of: $0) * Double(rows * 4 - 4))
                    }
                })
            return canvas
        }
        let line = trace(history.points.map { $0.close?.double })
        let average = trace(history.movingAverage(over: averageLength))
        let isFilled = history.points.count > 1
        let fill = isFilled && !canWash ? line.gradient : Canvas(columns: columns, rows: rows)
        let washes = (0..<columns).map(line.strengths(inColumn:))
        let ink = Style.Ink(history.direction)
        func cell(_ dots: UInt8, ascii: String, _ style: Style) -> Span? {
            dots == 0 ? nil : Span(glyphs.isASCII ? ascii : Canvas.braille(dots), style)
        }
        return (0..<rows).map { row in
            (0..<columns).reduce(into: []) { spans, column in
                let shade = fill[column, row]
                var span =
                    cell(line[column, row], ascii: "*", Style(ink, bold: true))
                    ?? cell(average[column, row], ascii: "~", Style(.accent))
                    ?? cell(shade, ascii: shade.nonzeroBitCount > 2 ? ":" : ".", Style(ink, dim: true))
                    ?? Span(grid(column, row), Style(.muted, dim: true))
                if isFilled, canWash { span.style.wash = washes[column][row] * (ink == .up ? 1 : -1) }
                spans.add(span)
            }
        }
    }

    /// Each column has the mean of its points, since some columns hold one more point than their neighbours.
    private func volumeBars(columns: Int, rows: Int) -> [[Span]] {
        let points = history.points
        let volumes = (0..<columns).map { column -> Double in
            guard points.count > 1 else { return column == columns / 2 ? points[0].volume : 0 }
            func index(_ edge: Int) -> Int {
                Int((Double(edge) / Double(columns) * Double(points.count - 1)).rounded())
            }
            let start = index(column)
            let slice = points[start..<max(start + 1, index(column + 1) + (column == columns - 1 ? 1 : 0))]
            return slice.reduce(0) { $0 + $1.volume } / Double(slice.count)
        }
        guard let most = volumes.max(), most > 0 else { return [] }
        return (0..<rows).reversed().map { row in
            let bars = volumes.map { volume -> String in
                let eighths = Int((volume / most * Double(rows * 8)).rounded(.up)) - row * 8
                guard eighths > 0 else { return " " }
                guard glyphs.isASCII else { return glyphs.bar(eighths - 1) }
                return eighths > 4 ? "|" : "."
            }
            return [Span(bars.joined(), Style(.muted, dim: true))]
        }
    }

    private func bandBars(rows: Int, width: Int) -> [[Span]] {
        let volumes = history.volumeByPrice(bands: rows)
        guard width > 0, let most = volumes.max(), most > 0 else { return volumes.map { _ in [] } }
        return volumes.map { volume in
            let cells = Int((volume / most * Double(width)).rounded(.up))
            guard cells > 0 else { return [] }
            return [
                .spaces(1), Span(String(repeating: glyphs.isASCII ? "=" : "▆", count: cells), Style(.muted, dim: true)),
            ]
        }
    }
}
