import Line
import Money
import Posix
import Prices
import Spans

/// A column of any table of tickers. Each view picks its columns, and a column looks the same in every view.
package enum Column: Sendable {
    case symbol, name, price, change, percent, state, spark, low, range, high, time
    case shares, value, dayGain, gain, gainPercent, averageCost, weight
    case alert, percentAndState, stateOfAlert

    var heading: String {
        switch self {
        case .symbol: "Symbol"
        case .name: "Name"
        case .price: "Price"
        case .change: "Change"
        case .percent, .dayGain: "Day"
        case .spark: "Trend"
        case .low: "Low"
        case .range: "Range"
        case .high: "High"
        case .time: "Traded"
        case .shares: "Shares"
        case .value: "Value"
        case .gain: "Gain"
        case .averageCost: "Avg cost"
        case .weight: "Weight"
        case .alert: "Alert"
        case .stateOfAlert: "State"
        case .state, .gainPercent, .percentAndState: ""
        }
    }

    var alignment: Table.Alignment {
        switch self {
        case .symbol, .state, .spark, .range, .high, .alert, .stateOfAlert: .left
        case .name: .flexible
        default: .right
        }
    }
}

/// One row of a table. A column that has no entry is left blank.
package typealias Cells = [Column: [Span]]

extension Cells {
    static func headings(of columns: [Column]) -> Cells {
        Cells(uniqueKeysWithValues: columns.map { ($0, [Span($0.heading, .muted)]) })
    }

    /// A row whose figures rest on a stale price or rate is grey throughout.
    package func greyed(if state: MarketState) -> Cells { state == .stale ? mapValues(\.greyed) : self }
}

extension Viewport {
    private static let rangeCells = 8

    /// The rows, under the columns' headings.
    package func table(_ columns: [Column], _ rows: [Cells]) -> [[Span]] {
        Table(columns, [Cells.headings(of: columns)] + rows).lines(glyphs: glyphs)
    }

    /// One table row for a ticker. `row` fills the columns about its position, whose sums are in `currency`.
    package func cells(
        _ columns: [Column], of ticker: Ticker, held row: Valuation.Row? = nil, in currency: Currency = .unknown
    ) -> Cells {
        var cells = Cells()
        for column in columns {
            cells[column] = row.flatMap { cell(column, of: $0, ticker, in: currency) } ?? cell(column, of: ticker)
        }
        return cells
    }

    private func cell(_ column: Column, of ticker: Ticker) -> [Span]? {
        let fields = fields(ticker)
        let reading = ticker.reading
        func price(_ amount: Amount?) -> [Span]? {
            amount.map { [Span(numbers.text($0, decimals: reading?.decimals ?? 2), .muted)] }
        }
        return switch column {
        case .symbol: [Span(ticker.symbol.text)]
        case .name: fields[.name]
        case .price: fields[.price]
        case .change: fields[.change]
        case .percent: fields[.arrow] + fields[.percent]
        case .percentAndState: fields[.arrow] + fields[.percent] + fields[.state]
        case .state: status(of: ticker)
        case .spark: spark(of: ticker)
        case .low: price(reading?.quote?.dayRangeWithPrice?.lowerBound)
        case .range: range(of: ticker)
        case .high: price(reading?.quote?.dayRangeWithPrice?.upperBound)
        case .time: reading.map { [Span(CivilTime.brief($0.tradeTime, now: now), .muted)] }
        default: nil
        }
    }

    private func cell(_ column: Column, of row: Valuation.Row, _ ticker: Ticker, in currency: Currency) -> [Span]? {
        switch column {
        case .state: status(of: row, ticker)
        case .shares where row.position.unitsPerShare > .one: [Span(shares(row.position.shares, noun: "contract"))]
        case .shares: [Span(count(row.position.shares))]
        case .value: [Span(money(row.value, in: currency))]
        case .dayGain where row.isCounted: gain(row.dayChange, in: currency)
        case .dayGain: row.lastMove.map { [Span("(" + gain($0, in: currency).text + ")", .muted)] }
        case .gain: gain(row.gain, in: currency)
        case .gainPercent: change(percent: row.gainPercent)
        case .averageCost:
            row.averageCost(in: currency).map { amount, unit in
                let decimals = max(unit.decimals, amount.decimals(forSignificantDigits: 3))
                return [Span(numbers.text(amount, decimals: decimals, currency: unit == .unknown ? nil : unit))]
            }
        default: nil
        }
    }

    /// The bars are shorter than in the status line, so that those of neighbouring rows do not run together.
    private func spark(of ticker: Ticker) -> [Span] {
        guard let reading = ticker.reading, let spark = reading.quote?.spark, !spark.isEmpty else { return [] }
        // Heights of 0 to 7 are scaled to 0 to 5, and rounded.
        let bars = spark.map { glyphs.bar(glyphs.isASCII ? Int($0) : (Int($0) * 5 + 3) / 7) }
        return [Span(bars.joined(), Style(Style.Ink(reading.day.direction), dim: true))]
    }

    /// Where the price stands between the day's low and high.
    private func range(of ticker: Ticker) -> [Span] {
        guard let reading = ticker.reading, let range = reading.quote?.dayRangeWithPrice else { return [] }
        let (low, high) = (range.lowerBound.double, range.upperBound.double)
        let depth = high > low ? min(max((high - reading.price.double) / (high - low), 0), 1) : 0.5
        let after = Int((depth * Double(Self.rangeCells - 1)).rounded())
        return [
            Span(glyphs.rule(Self.rangeCells - 1 - after), .muted), Span(glyphs.isASCII ? "o" : "●"),
            Span(glyphs.rule(after), .muted),
        ]
    }
}

extension Table {
    package init(_ columns: [Column], _ rows: [Cells]) {
        self.init(columns.map(\.alignment), rows: rows.map { row in columns.map { row[$0] ?? [] } })
    }
}
