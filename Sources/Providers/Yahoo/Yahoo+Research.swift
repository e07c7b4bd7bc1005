import Formats
import Prices

extension Yahoo {
    package func search(_ text: String, via connection: Connection) throws(FetchError) -> [SearchResult] {
        let request = Request(Self.host, "/v1/finance/search", ["q": text, "quotesCount": "10", "newsCount": "0"])
        return try list("quotes", from: request, keepFor: Seconds.hour, via: connection).compactMap { row in
            guard let symbol = row["symbol"].string.flatMap(Symbol.init) else { return nil }
            return SearchResult(
                symbol: symbol, name: row["longname"].name ?? row["shortname"].name,
                exchange: row["exchDisp"].name ?? row["exchange"].name,
                type: row["typeDisp"].name ?? row["quoteType"].name)
        }
    }

    package func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError)
        -> [Headline]
    {
        let request = Request(
            Self.host, "/v1/finance/search", ["q": symbol.text, "quotesCount": "0", "newsCount": "10"])
        let query = NewsQuery(symbol: symbol, name: name)
        // For a small listing Yahoo fills up with the day's general news.
        return try list("news", from: request, keepFor: 10 * Seconds.minute, via: connection).filter { row in
            row["relatedTickers"].elements.contains { $0.string.flatMap(Symbol.init) == symbol }
                || query.isMentioned(in: row["title"].line ?? "")
        }.compactMap { row in
            Headline(
                title: row["title"].line, source: row["publisher"].name, time: row["providerPublishTime"].time,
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
        // Only the call that needs a crumb has the bid and ask, and we can do without those.
        let request = Request(Self.host, "/v7/finance/quote", ["symbols": symbol.text])
        let rows = try? YahooCrumb.fetch(request, key: "quoteResponse", keepFor: Seconds.minute, via: connection)
        guard let row = rows?.first(where: { $0["symbol"].string.flatMap(Symbol.init) == symbol }) else {
            return figures
        }
        let more = Statistics([
            .open: row["regularMarketOpen"].amount, .high: row["regularMarketDayHigh"].amount,
            .low: row["regularMarketDayLow"].amount, .volume: row["regularMarketVolume"].amount,
            .bid: row["bid"].amount, .ask: row["ask"].amount,
            .yearLow: row["fiftyTwoWeekLow"].amount, .yearHigh: row["fiftyTwoWeekHigh"].amount,
        ])
        return figures.filled(from: chart.checkingUnits(of: more))
    }

    package func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String {
        if let kind = symbol.impliedKind, kind != .crypto { throw .notFound }
        let path = "/v10/finance/quoteSummary/" + symbol.text.percentEncoded
        let request = Request(Self.host, path, ["modules": "summaryProfile", "formatted": "false"])
        let result =
            try YahooCrumb.fetch(request, key: "quoteSummary", keepFor: Seconds.week, via: connection).first ?? .null
        let profile = result["summaryProfile"].merging(result["assetProfile"])
        guard let text = profile["longBusinessSummary"].line ?? profile["description"].line else { throw .notFound }
        return text
    }

    private func storedChart(_ symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError)
        -> YahooChart
    {
        try connection.fetch(
            YahooChart.request(symbol, range: range), keepFor: range.isIntraday ? Seconds.minute : 15 * Seconds.minute
        ) {
            reply throws(FetchError) in try YahooChart(reply, for: symbol, at: connection.now)
        }
    }

    private func list(_ key: String, from request: Request, keepFor seconds: Double, via connection: Connection)
        throws(FetchError) -> [JSON]
    {
        try connection.fetch(request, keepFor: seconds) { reply throws(FetchError) in
            try reply.checkStatus(at: connection.now)
            guard let rows = reply.json[key].array else { throw .badReply }
            return rows
        }
    }
}
