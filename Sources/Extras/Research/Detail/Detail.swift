import Formats
import Line
import Posix
import Prices
import Providers

/// What has been fetched about one symbol. A part is nil while it is on its way.
package struct Detail: Sendable {
    package var history: Finding<History>?
    package var statistics: Finding<Statistics>?
    package var about: Finding<String>?
    package var news: Finding<[Headline]>?

    package init() {}

    package var problems: [String] {
        [history?.problem, statistics?.problem, about?.problem, news?.problem].compactMap { $0 }
    }

    package var credits: [Credit] {
        [history?.credits, statistics?.credits, about?.credits, news?.credits].flatMap { $0 ?? [] }
    }

    package func json(_ ticker: Ticker, options: DetailOptions, isFavorite: Bool) -> JSON {
        func figure(_ figure: Statistics.Figure) -> JSON { JSON(orNull: statistics?.value?[figure]) }
        let points = (history?.value?.points ?? []).map { point in
            JSON([
                "time": JSON(seconds: point.time), "close": JSON(orNull: point.close),
                "volume": JSON(Int(point.volume)),
            ])
        }
        let size = statistics?.value?[.marketValue] ?? statistics?.value?[.netAssets]
        let earnings = statistics?.value?.earnings.map { earnings in
            JSON([
                "from": .string(CivilTime(earnings.dates.lowerBound).isoDate),
                "to": .string(CivilTime(earnings.dates.upperBound).isoDate), "estimate": .bool(earnings.isEstimate),
            ])
        }
        return ticker.json.merging(
            JSON([
                "favorite": .bool(isFavorite), "shares": JSON(ticker.position?.shares ?? .zero),
                "open": figure(.open), "high": figure(.high), "low": figure(.low), "volume": figure(.volume),
                "bid": figure(.bid), "mid": JSON(orNull: statistics?.value?.mid),
                "yearLow": figure(.yearLow), "yearHigh": figure(.yearHigh), "marketValue": JSON(orNull: size),
                "priceToEarnings": figure(.priceToEarnings), "dividendYield": figure(.dividendYield),
                "delayMinutes": figure(.delay), "earnings": earnings ?? .null,
                "range": .string(options.range.rawValue),
                "rangePercent": JSON(orNull: ChartSection(ticker: ticker, finding: history, options: options).percent),
                "points": .array(points),
                "about": JSON(orNull: about?.value), "news": news.map { NewsView($0).json } ?? .array([]),
                "problems": .array(problems.map(JSON.string)),
            ]))
    }
}

/// The user's choices for the detail view. Where `averageLength` or `showsVolumeByPrice` is nil, the user has not
/// chosen, and the method of the same name picks a default.
package struct DetailOptions: Sendable {
    package var range: ChartRange = .day
    package var averageLength: Int?
    package var showsVolumeByPrice: Bool?
    package var showsWholeAbout: Bool = false

    package init() {}

    /// The length of moving average that suits a history: long enough to smooth it, but at most half its points.
    package static func usualAverageLength(for history: History?) -> Int {
        [20, 5].first { 2 * $0 <= (history?.closes.count ?? 0) } ?? 0
    }

    package func averageLength(for history: History?) -> Int {
        averageLength ?? (range.isIntraday ? 0 : Self.usualAverageLength(for: history))
    }

    package func showsVolumeByPrice(width: Int) -> Bool { showsVolumeByPrice ?? (!range.isIntraday && width >= 70) }
}
