import Formats
import Posix
import Prices

/// Tiingo: US listings, with a key.
package struct Tiingo: Provider {
    package let name: String = "tiingo"
    package let title: String = "Tiingo"
    package let website: String = "https://www.tiingo.com"
    package let keyNames: [String] = ["TIINGO_API_KEY"]
    package let batchSize: Int = 100
    /// The free plan forbids durable storage of its data.
    package let allowsStoring: Bool = false

    package func quotas(raisedTo requests: Int?) -> [Quota] {
        let hourly = requests ?? 50
        return [Quota(requests: hourly, seconds: Seconds.hour), Quota(requests: 20 * hourly, seconds: Seconds.day)]
    }

    package func covers(_ symbol: Symbol) -> Bool { symbol.isUSListing }

    package func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        let list = symbols.map { $0.text.lowercased() }.joined(separator: ",")
        let reply = try connection.send(request("/iex/?tickers=" + list, via: connection))
        let found: [JSON]
        do { found = try Self.rows(in: try Self.json(in: reply, at: connection.now)) } catch .notFound { found = [] }
        let rows = found.compactMap { row in
            row["ticker"].symbol.map { ($0, !Self.priceKeys.allSatisfy { row[$0].meansNoPrice }) }
        }
        return Answer(asked: symbols, found: found.compactMap { quote($0, at: connection.now) }, rows: rows)
    }

    private func quote(_ row: JSON, at now: Double) -> Quote? {
        guard let symbol = row["ticker"].symbol,
            let price = Self.priceKeys.lazy.compactMap({ row[$0].amount?.nonZero }).first,
            let time = row["timestamp"].isoTime
        else { return nil }
        var quote = Quote(symbol: symbol, price: price, time: time, checked: now, source: name)
        quote.previousClose = row["prevClose"].amount?.nonZero
        quote.setDayRange(low: row["low"].amount, high: row["high"].amount)
        return quote
    }

    package func statistics(of symbol: Symbol, via connection: Connection) throws(FetchError) -> Statistics {
        let rows = try Self.rows(in: try get("/iex/", ["tickers": symbol.text.lowercased()], via: connection))
        guard let row = rows.first(where: { $0["ticker"].symbol == symbol }) else {
            throw .notFound
        }
        let keys: [Statistics.Figure: String] = [
            .open: "open", .high: "high", .low: "low", .volume: "volume", .bid: "bidPrice", .ask: "askPrice",
        ]
        return Statistics(keys.mapValues { row[$0].amount })
    }

    package func search(_ text: String, via connection: Connection) throws(FetchError) -> [SearchResult] {
        // A ticker repeats across countries, and only the American one is the listing that we would fetch.
        try Self.rows(in: try get("/tiingo/utilities/search", ["query": text], via: connection)).compactMap { row in
            guard let symbol = row["ticker"].symbol, row["countryCode"].string ?? "US" == "US",
                row["isActive"].bool != false
            else { return nil }
            return SearchResult(symbol: symbol, name: row["name"].name, exchange: "US", type: row["assetType"].name)
        }
    }

    package func history(of symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError) -> History
    {
        // A week more than the range reaches back past any weekend and holiday.
        let start = CivilTime(connection.now - Double(range.days + 7) * Seconds.day).isoDate
        let step = range.bar(fiveMinutes: "5min", underAnHour: "15min", day: "daily", week: "weekly")
        let json =
            range.isIntraday
            ? try get(
                "/iex/\(symbol.text)/prices", ["startDate": start, "resampleFreq": step, "columns": "close,volume"],
                via: connection)
            : try get(
                "/tiingo/daily/\(symbol.text)/prices", ["startDate": start, "resampleFreq": step], via: connection)
        let points = try Self.rows(in: json).compactMap { row in
            row["date"].isoTime.map { time in
                // Adjusted closes come first, or a split would look like a crash.
                History.Point(
                    time: time, open: row["adjOpen"].amount, close: row["adjClose"].amount ?? row["close"].amount,
                    volume: row["adjVolume"].double ?? row["volume"].double)
            }
        }
        // Daily bars are stamped with midnight in Greenwich.
        return History(points: points) { range.isIntraday ? $0.map(USMarket.utcOffset(at:)) : [] }
            .trimmed(to: range, at: connection.now)
    }

    package func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String {
        let json = try get("/tiingo/daily/" + symbol.text, via: connection)
        guard json["ticker"].symbol == symbol else { throw .badReply }
        guard let text = json["description"].tidyText else { throw .notFound }
        return text
    }

    package func headlines(about symbol: Symbol, name: String?, via connection: Connection) throws(FetchError)
        -> [Headline]
    {
        // The free plan has no news, and asking again for each symbol would spend the quota.
        var news = connection
        news.stateName += "-news"
        let json = try news.attempt(isUrgent: false, recordsEveryOutcome: true) { () throws(FetchError) in
            try get("/tiingo/news", ["tickers": symbol.text.lowercased(), "limit": "10"], via: connection)
        }
        return try Self.rows(in: json).compactMap { row in
            Headline(
                title: row["title"].tidyText, source: row["source"].name, time: row["publishedDate"].isoTime,
                link: row["url"].string)
        }
    }

    /// The keys that may hold the price, best first.
    private static let priceKeys = ["tngoLast", "last", "mid"]

    private func request(_ path: String, _ query: KeyValuePairs<String, String> = [:], via connection: Connection)
        -> Request
    {
        Request("api.tiingo.com", path, query, headers: ["Authorization: Token " + (connection.keys.first ?? "")])
    }

    private func get(_ path: String, _ query: KeyValuePairs<String, String> = [:], via connection: Connection)
        throws(FetchError) -> JSON
    {
        try connection.fetch(request(path, query, via: connection), keepFor: 0) { reply throws(FetchError) in
            try Self.json(in: reply, at: connection.now)
        }
    }

    private static func rows(in json: JSON) throws(FetchError) -> [JSON] {
        guard let rows = json.array else { throw .badReply }
        return rows
    }

    /// One status covers several errors, and an error can come with 200, so the text decides.
    private static func json(in reply: Reply, at now: Double) throws(FetchError) -> JSON {
        let json = reply.json
        let bare =
            json.isNull && reply.body.starts(with: "Error".utf8)
            ? String(decoding: reply.body.prefix(200), as: UTF8.self) : ""
        let detail = (json["detail"].string ?? bare).lowercased()
        if reply.status == 401 || detail.includes("token") { throw .badKey }
        if detail.includes("permission") { throw .notOnPlan }
        if detail.includes("not found") { throw .notFound }
        if detail.includes("run over"), detail.includes("month") { throw .monthlyCap }
        try reply.checkStatus(at: now)
        if detail.includes("allocation") || detail.includes("run over") {
            throw .refused(status: reply.status, retryAfter: nil)
        }
        guard detail.isEmpty, !json.isNull else { throw .badReply }
        return json
    }
}
