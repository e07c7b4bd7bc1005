import Line
import Posix
import Prices
import Spans

/// One of the overview's columns, in the order in which they stand.
enum OverviewColumn: CaseIterable {
    case symbol, name, price, change, percent, state, spark, low, range, high, shares, value, gain, gainPercent, time

    /// Those that are always there.
    static let essential: [OverviewColumn] = [.symbol, .price, .state]
    /// Those that are worth setting the columns closer for.
    static let wanted: [[OverviewColumn]] = [[.percent], [.value], [.gain], [.spark], [.range]]
    /// The others, the most useful first. Those that stand together come and go together.
    static let extra: [[OverviewColumn]] = [[.name], [.gainPercent], [.change], [.shares], [.low, .high], [.time]]

    var heading: String {
        switch self {
        case .symbol: "Symbol"
        case .name: "Name"
        case .price: "Price"
        case .change: "Change"
        case .percent: "Day"
        case .spark: "Trend"
        case .low: "Low"
        case .range: "Range"
        case .high: "High"
        case .shares: "Shares"
        case .value: "Value"
        case .gain: "Gain"
        case .time: "Traded"
        case .state, .gainPercent: ""
        }
    }

    var alignment: Table.Column {
        switch self {
        case .symbol, .state, .spark, .range, .high: .left
        case .name: .flexible
        default: .right
        }
    }
}

extension Overview.Row {
    private static let rangeCells = 8

    /// `currency` is that of its section's sums.
    func cell(_ column: OverviewColumn, in currency: Currency, on viewport: Viewport) -> [Span] {
        let fields = viewport.fields(ticker)
        let reading = ticker.reading
        func price(_ amount: Amount?) -> [Span] {
            amount.map { [Span(viewport.numbers.text($0, decimals: reading?.decimals ?? 2), .muted)] } ?? []
        }
        let spans: [Span] =
            switch column {
            case .symbol:
                fields.flag + fields[.label]
                    + (isFavorite && position != nil ? [Span(" " + viewport.glyphs.star, .accent)] : [])
            case .name: [Span(ticker.label == ticker.symbol.text ? ticker.name ?? "" : ticker.symbol.text, .muted)]
            case .price: fields[.price]
            case .change: fields[.change]
            case .percent: fields[.arrow] + fields[.percent]
            case .state: position.map { viewport.status(of: $0, ticker) } ?? viewport.status(of: ticker)
            case .spark: spark(glyphs: viewport.glyphs)
            case .low: price(reading?.quote.dayRangeWithPrice?.lowerBound)
            case .range: range(glyphs: viewport.glyphs)
            case .high: price(reading?.quote.dayRangeWithPrice?.upperBound)
            case .shares: position.map { [Span(viewport.count($0.position.shares))] } ?? []
            case .value: position.map { [Span(viewport.money($0.value, in: currency))] } ?? []
            case .gain: viewport.gain(position?.gain, in: currency)
            case .gainPercent: viewport.change(percent: position?.gainPercent)
            case .time: reading.map { [Span(CivilTime.brief($0.quote.time, now: viewport.now), .muted)] } ?? []
            }
        return (position?.state ?? ticker.state) == .stale ? spans.greyed : spans
    }

    /// Lower than in the line, so that those of neighbouring rows do not run together.
    private func spark(glyphs: Glyphs) -> [Span] {
        guard let reading = ticker.reading, !reading.quote.spark.isEmpty else { return [] }
        let bars = reading.quote.spark.map { glyphs.bar(glyphs.isASCII ? Int($0) : (Int($0) * 5 + 3) / 7) }
        return [Span(bars.joined(), Style(Style.Ink(reading.day), dim: true))]
    }

    /// Where the price stands between the day's low and high.
    private func range(glyphs: Glyphs) -> [Span] {
        guard let reading = ticker.reading, let range = reading.quote.dayRangeWithPrice else { return [] }
        let (low, high) = (range.lowerBound.double, range.upperBound.double)
        let depth = high > low ? min(max((high - reading.price.double) / (high - low), 0), 1) : 0.5
        let after = Int((depth * Double(Self.rangeCells - 1)).rounded())
        return [
            Span(glyphs.rule(Self.rangeCells - 1 - after), .muted), Span(glyphs.isASCII ? "o" : "●"),
            Span(glyphs.rule(after), .muted),
        ]
    }
}
