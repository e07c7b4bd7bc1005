import Line
import Posix
import Prices
import Providers
import Spans
import Views

/// The labelled numbers about a symbol. Those that the provider lacks are left out.
struct Figures {
    let ticker: Ticker
    let finding: Finding<Statistics>?

    /// The figures in as few rows as fit the width, read down each column. If `limit` rows cannot hold them all, the
    /// last figures are left out.
    func lines(on viewport: Viewport, limit: Int = .max) -> [[Span]] {
        let all = pairs(on: viewport)
        for count in stride(from: all.count, to: 0, by: -1) {
            let layouts = (0..<min(limit, count)).lazy.map {
                table(of: all.prefix(count), rowCount: $0 + 1, on: viewport)
            }
            if let lines = layouts.first(where: { $0.allSatisfy { $0.width <= viewport.width } }) { return lines }
        }
        return []
    }

    private func table(of pairs: ArraySlice<(label: String, value: String)>, rowCount: Int, on viewport: Viewport)
        -> [[Span]]
    {
        let rows = (0..<rowCount).map { row in
            stride(from: row, to: pairs.count, by: rowCount).flatMap { index in
                [[Span((index == row ? "" : " ") + pairs[index].label, .muted)], [Span(pairs[index].value)]]
            }
        }
        return Table(pairs.flatMap { _ in [.left, .right] }, rows: rows).lines(glyphs: viewport.glyphs)
    }

    private func pairs(on viewport: Viewport) -> [(label: String, value: String)] {
        guard !ticker.symbol.isTotal else { return [] }
        let figures = finding?.value
        let quote = ticker.reading?.quote
        let numbers = viewport.numbers
        func price(_ amount: Amount) -> String { numbers.text(amount, decimals: ticker.reading?.decimals ?? 2) }
        let dash = viewport.glyphs.isASCII ? "-" : "–"
        let year = figures?[.yearLow].flatMap { low in figures?[.yearHigh].map { price(low) + dash + price($0) } }
        func size(_ amount: Amount) -> String { numbers.shortText(amount, currency: quote?.shownCurrency?.major) }
        let earnings = figures?.earnings.map { earnings in
            let days = [earnings.dates.lowerBound, earnings.dates.upperBound].map { CivilTime($0).dayText }
            return days[0] != days[1] ? days.joined(separator: dash) : (earnings.isEstimate ? "about " : "") + days[0]
        }
        let pairs: [(String, String?)] = [
            ("Delay", figures?[.delay].map { numbers.text($0, decimals: 0) + " min" }),
            ("Close", quote.flatMap { $0.price == ticker.reading?.price ? nil : price($0.price) }),
            ("Previous close", quote?.plausibleClose.map(price)), ("Open", figures?[.open].map(price)),
            ("High", (quote?.dayRangeWithPrice?.upperBound ?? figures?[.high]).map(price)),
            ("Low", (quote?.dayRangeWithPrice?.lowerBound ?? figures?[.low]).map(price)),
            ("Earnings", earnings), ("Volume", figures?[.volume].map { numbers.text($0, decimals: 0) }),
            ("52-week", year), ("Market value", figures?[.marketValue].map(size)),
            ("Net assets", figures?[.netAssets].map(size)),
            ("P/E", figures?[.priceToEarnings].map { numbers.text($0, decimals: 1) }),
            ("Yield", figures?[.dividendYield].map { numbers.percentText($0) }),
            ("Bid", figures?[.bid].map(price)), ("Mid", figures?.mid.map(price)),
        ]
        return pairs.compactMap { label, value in value.map { (label, $0) } }
    }
}
