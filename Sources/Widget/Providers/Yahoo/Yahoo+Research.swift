import Formats
import Prices

extension Yahoo {
    package func search(_ text: String, via connection: Connection) throws(FetchError) -> [SearchResult] {
        let reply = try searchReply(for: text, withNews: false, via: connection)
        return reply["quotes"].elements.compactMap { row in
            guard let symbol = row["symbol"].symbol else { return nil }
            return SearchResult(
                symbol: symbol, name: row["longname"].name ?? row["shortname"].name,
                exchange: row["exchDisp"].name ?? row["exchange"].name,
                type: row["typeDisp"].name ?? row["quoteType"].name)
        }
    }

    package func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError)
        -> [Headline]
    {
        let query = NewsQuery(symbol: symbol, name: name)
        // A symbol with a suffix gets only the day's general news, and one that is a word gets news of the word.
        let skipsSymbol = query.hasSuffix && query.shortName != nil
        let bySymbol = skipsSymbol ? [] : try stories(found: symbol.text, about: symbol, query, via: connection)
        guard bySymbol.isEmpty, let name = query.shortName else { return bySymbol }
        return try stories(found: name, about: symbol, query, via: connection)
    }

    /// The headlines that a search for `text` finds, less those that are not about the company.
    private func stories(found text: String, about symbol: Symbol, _ query: NewsQuery, via connection: Connection)
        throws(FetchError) -> [Headline]
    {
        let reply = try searchReply(for: text, withNews: true, via: connection)
        // Stories are tagged with a company's American listings.
        let sameCompany = reply["quotes"].elements.filter { row in
            query.shortName != nil && row["longname"].name.flatMap(NewsQuery.shortened) == query.shortName
        }
        let tags = [symbol] + sameCompany.compactMap { $0["symbol"].symbol }
        return reply["news"].elements.filter { row in
            row["relatedTickers"].elements.compactMap { $0.symbol }.contains(where: tags.contains)
                || query.isMentioned(in: row["title"].tidyText ?? "")
        }.compactMap { row in
            Headline(
                title: row["title"].tidyText, source: row["publisher"].name, time: row["providerPublishTime"].time,
                link: row["link"].string)
        }
    }

    package func history(of symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError) -> History
    {
        try storedChart(symbol, range: range, via: connection).history
    }

    package func statistics(of symbol: Symbol, via connection: Connection) throws(FetchError) -> Statistics {
        let chart = try storedChart(symbol, range: .day, via: connection)
        let figures = chart.checkingUnits(of: chart.statistics)
        // The other figures come only from a call that needs a crumb, and are left out if that call fails.
        let request = Request(Self.host, "/v7/finance/quote", ["symbols": symbol.text])
        var rows: [JSON] = []
        do {
            rows = try YahooCrumb.fetch(request, key: "quoteResponse", keepFor: Seconds.minute, via: connection)
        } catch {
            if connection.isTrial { throw error }
        }
        guard let row = rows.first(where: { $0["symbol"].symbol == symbol }) else { return figures }
        // A fund's `marketCap` rests on a share count that is never updated.
        let isFund = [.etf, .fund].contains(row["quoteType"].string.flatMap(Kind.init(name:)))
        let more = Statistics([
            .open: row["regularMarketOpen"].amount, .high: row["regularMarketDayHigh"].amount,
            .low: row["regularMarketDayLow"].amount, .volume: row["regularMarketVolume"].amount,
            .bid: row["bid"].amount, .ask: row["ask"].amount,
            .yearLow: row["fiftyTwoWeekLow"].amount, .yearHigh: row["fiftyTwoWeekHigh"].amount,
            isFund ? .netAssets : .marketValue: Self.size(isFund ? "netAssets" : "marketCap", in: row),
            .priceToEarnings: row["trailingPE"].amount, .delay: row["exchangeDataDelayedBy"].amount,
            // Not `trailingAnnualDividendYield`, which may divide a dividend in one currency by a price in another.
            .dividendYield: row["dividendYield"].amount,
        ])
        var all = figures.filled(from: chart.checkingUnits(of: more))
        all.earnings = Self.nextEarnings(in: row, at: connection.now)
        return all
    }

    /// Nil once the date has passed. `earningsTimestamp` is of no use, since it can be that of the last report.
    private static func nextEarnings(in row: JSON, at now: Double) -> Statistics.Earnings? {
        let offset = (row["gmtOffSetMilliseconds"].double ?? 0) / 1_000
        guard abs(offset) < Seconds.day, let start = row["earningsTimestampStart"].time else { return nil }
        func date(_ time: Double) -> Double { Seconds.start(of: Seconds.day, containing: time + offset) }
        let last = date(max(start, row["earningsTimestampEnd"].time ?? start))
        guard last >= date(now) else { return nil }
        let isEstimate = row["isEarningsDateEstimate"].bool == true || date(start) < last
        return Statistics.Earnings(dates: date(max(start, now))...last, isEstimate: isEstimate)
    }

    /// For a listing in pence the reply does not name the value's unit, so it is used only if shares times price
    /// agrees.
    private static func size(_ key: String, in row: JSON) -> Amount? {
        guard let value = row[key].amount else { return nil }
        guard let unit = row["currency"].currency, unit.minorUnit != nil else { return value }
        guard let shares = row["sharesOutstanding"].double, let price = row["regularMarketPrice"].double else {
            return nil
        }
        return unit.bearsOut(marketValue: value, shares: shares, price: price) ? value : nil
    }

    package func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String {
        if let kind = symbol.impliedKind, kind != .crypto { throw .notFound }
        let path = "/v10/finance/quoteSummary/" + symbol.text.percentEncoded
        let request = Request(Self.host, path, ["modules": "summaryProfile", "formatted": "false"])
        let result =
            try YahooCrumb.fetch(request, key: "quoteSummary", keepFor: Seconds.week, via: connection).first ?? .null
        let profile = result["summaryProfile"].merging(result["assetProfile"])
        guard let text = profile["longBusinessSummary"].tidyText ?? profile["description"].tidyText else {
            throw .notFound
        }
        return text
    }

    package func request(forSplitsOf symbol: Symbol, since time: Double, via connection: Connection) -> Request? {
        Self.splitsRequest(symbol, since: time, at: connection.now)
    }

    package func splits(of symbol: Symbol, since time: Double, via connection: Connection) throws(FetchError) -> [Split]
    {
        let reply = try connection.send(Self.splitsRequest(symbol, since: time, at: connection.now))
        return try YahooChart(reply, for: symbol, at: connection.now).splits
    }

    private static func splitsRequest(_ symbol: Symbol, since time: Double, at now: Double) -> Request {
        let end = Seconds.start(of: Seconds.day, containing: now) + Seconds.day
        return YahooChart.request(
            symbol, ["interval": "1d", "period1": String(Int(time)), "period2": String(Int(end)), "events": "split"])
    }

    func storedChart(_ symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError)
        -> YahooChart
    {
        try connection.fetch(
            YahooChart.request(symbol, range: range), keepFor: range.isIntraday ? Seconds.minute : 15 * Seconds.minute
        ) {
            reply throws(FetchError) in try YahooChart(reply, for: symbol, at: connection.now)
        }
    }

    private func searchReply(for text: String, withNews: Bool, via connection: Connection) throws(FetchError) -> JSON {
        let request = Request(
            Self.host, "/v1/finance/search", ["q": text, "quotesCount": "10", "newsCount": withNews ? "10" : "0"])
        let seconds = withNews ? 10 * Seconds.minute : Seconds.hour
        return try connection.fetch(request, keepFor: seconds) { reply throws(FetchError) in
            try reply.checkStatus(at: connection.now)
            let json = reply.json
            guard json[withNews ? "news" : "quotes"].array != nil else { throw .badReply }
            return json
        }
    }
}
