import Formats
import Posix
import Prices
import Providers

/// A simulated market that never closes and needs no network.
package struct DemoMarket: Provider {
    package static let tickSeconds: Double = 3
    package static var favorites: [Symbol] { DemoListing.all.prefix(4).map(\.symbol) }
    package static var symbols: [Symbol] { DemoListing.all.map(\.symbol) }

    package let name: String = "demo"
    package let title: String = "the demo market"
    package let website: String = ""
    package let knowsEverySymbol: Bool = true
    package let batchSize: Int = 100

    package init() {}

    package func quotes(for symbols: [Symbol], via connection: Connection) -> Answer {
        let now = connection.now
        let quotes = DemoListing.all.filter { symbols.contains($0.symbol) }.map { listing in
            var quote = Quote(
                symbol: listing.symbol, price: listing.price(at: now), time: now, checked: now, source: name)
            quote.name = listing.name
            quote.kind = listing.kind
            quote.currency = listing.currency
            quote.previousClose = listing.price(at: Self.dayStart(at: now))
            let day = points(of: listing, range: .day, at: now)
            quote.spark = Quote.spark(of: day.map { ($0.time, $0.close?.double ?? 0) })
            quote.setDayRange(low: day.compactMap(\.close).min(), high: day.compactMap(\.close).max())
            return quote
        }
        return Answer(asked: symbols, found: quotes)
    }

    package func search(_ text: String, via connection: Connection) -> [SearchResult] {
        DemoListing.all.filter { ($0.symbol.text + " " + $0.name).lowercased().includes(text.lowercased()) }.map {
            SearchResult(symbol: $0.symbol, name: $0.name, exchange: $0.exchange, type: $0.kind.rawValue)
        }
    }

    package func history(of symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError) -> History
    {
        History(points: points(of: try listing(symbol), range: range, at: connection.now))
    }

    package func histories(of symbols: [Symbol], range: ChartRange, via connection: Connection) -> [Symbol: History] {
        symbols.reduce(into: [:]) { $0[$1] = try? history(of: $1, range: range, via: connection) }
    }

    package func statistics(of symbol: Symbol, via connection: Connection) throws(FetchError) -> Statistics {
        let listing = try listing(symbol)
        let day = points(of: listing, range: .day, at: connection.now)
        let closes = day.compactMap(\.close)
        let year = points(of: listing, range: .year, at: connection.now).compactMap(\.close) + closes
        let price = listing.price(at: connection.now).double
        let isCompany = listing.kind == .equity && listing.currency.minorUnit == nil
        return Statistics([
            .open: closes.first, .high: closes.max(), .low: closes.min(),
            .volume: Amount(day.reduce(0) { $0 + $1.volume }),
            .bid: Amount(price * 0.9999), .ask: Amount(price * 1.0001), .yearLow: year.min(), .yearHigh: year.max(),
            .marketValue: isCompany ? Amount(price * 2e9) : nil, .priceToEarnings: isCompany ? Amount(whole: 24) : nil,
            .dividendYield: isCompany ? Amount(1.25) : nil,
        ])
    }

    package func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String {
        """
        \(try listing(symbol).name) trades here on a simulated market that never closes. Its prices, volumes and \
        headlines are made up from the clock alone, so that tickline can be tried without a network or any set-up. \
        Nothing on this page says anything about the real listing.
        """
    }

    package func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError)
        -> [Headline]
    {
        let subject = NewsQuery(symbol: symbol, name: try listing(symbol).name).phrase
        let stories = [
            (5.0, "\(subject) keeps ticking as the simulated market enters another sleepless day"),
            (190, "Why only the last digits of \(subject) change colour"),
            (420, "Paper traders weigh \(subject) against a pile of imaginary cash"),
            (3_000, "\(subject) in five years of made-up charts"),
        ]
        return stories.enumerated().compactMap { index, story in
            let time = connection.now - story.0 * Seconds.minute
            return Headline(title: story.1, source: "Demo", time: time, link: "https://example.com/demo/\(index + 1)")
        }
    }

    private func listing(_ symbol: Symbol) throws(FetchError) -> DemoListing {
        guard let listing = DemoListing.all.first(where: { $0.symbol == symbol }) else { throw .notFound }
        return listing
    }

    /// The simulated trading day always began six to twelve hours ago, so that there is a chart to see.
    private static func dayStart(at now: Double) -> Double {
        Seconds.start(of: 6 * Seconds.hour, containing: now) - 6 * Seconds.hour
    }

    private func points(of listing: DemoListing, range: ChartRange, at now: Double) -> [History.Point] {
        let step = range.bar(fiveMinutes: 300, underAnHour: 1_800, day: Seconds.day, week: Seconds.week)
        let earliest =
            range == .yearToDate ? CivilTime.newYear(before: now) : now - Double(min(range.days, 5_000)) * Seconds.day
        let start = range == .day ? Self.dayStart(at: now) : (earliest / step).rounded(.up) * step
        return (Array(stride(from: start, to: now, by: step)) + [now]).map { time in
            History.Point(
                time: time, close: listing.price(at: time),
                volume: listing.volume(at: min(time, Seconds.start(of: step, containing: now)), seconds: step))
        }
    }
}
