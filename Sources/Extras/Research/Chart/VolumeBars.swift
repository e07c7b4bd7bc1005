import Providers
import Spans

/// The bars of traded volume: by time under a chart, and by price beside it.
struct VolumeBars {
    let history: History
    let glyphs: Glyphs

    /// A column shows its points' mean and not their sum, since some columns hold one more point than their neighbours.
    func byTime(columns: Int, rows: Int) -> [[Span]] {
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
            return [Span(bars.joined(), .muted)]
        }
    }

    func byPrice(scale: PriceScale, rows: Int, width: Int) -> [[Span]] {
        let volumes = history.volumeByPrice(bands: rows, on: scale)
        guard width > 0, let most = volumes.max(), most > 0 else { return volumes.map { _ in [] } }
        return volumes.map { volume in
            let cells = Int((volume / most * Double(width)).rounded(.up))
            guard cells > 0 else { return [] }
            return [
                .spaces(1), Span(String(repeating: glyphs.isASCII ? "=" : "▆", count: cells), .muted),
            ]
        }
    }
}
