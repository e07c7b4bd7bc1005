import Formats
import Prices

/// Alpha Vantage: end-of-day prices of US listings, one a request, with a key.
package struct AlphaVantage: Provider {
    package let name: String = "alphavantage"
    package let title: String = "Alpha Vantage"
    package let website: String = "https://www.alphavantage.co"
    package let keyNames: [String] = ["ALPHAVANTAGE_API_KEY"]

    package func quotas(raisedTo requests: Int?) -> [Quota] {
        [Quota(requests: requests ?? 25, seconds: Seconds.day), Quota(requests: 1, seconds: 1)]
    }

    package func covers(_ symbol: Symbol) -> Bool { symbol.isUSListing }

    package func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        var answer = Answer()
        for symbol in symbols {
            do {
                let reply = try send(
                    request(["function": "GLOBAL_QUOTE", "symbol": symbol.text], connection), via: connection)
                let row = try Self.globalQuote(in: try Self.json(in: reply, at: connection.now), for: symbol)
                guard let price = row["05. price"].lenientAmount?.nonZero,
                    let time = row["07. latest trading day"].string.flatMap(USMarket.time)
                else {
                    answer.faults.append((symbol, .badReply))
                    continue
                }
                var quote = Quote(symbol: symbol, price: price, time: time, checked: connection.now, source: name)
                quote.previousClose = row["08. previous close"].lenientAmount?.nonZero
                answer.quotes.append(quote)
            } catch .notFound {
                answer.unknown.append(symbol)
            }
        }
        return answer
    }

    package func search(_ text: String, via connection: Connection) throws(FetchError) -> [SearchResult] {
        let json = try get(["function": "SYMBOL_SEARCH", "keywords": text], keepFor: Seconds.week, via: connection)
        return json["bestMatches"].elements.compactMap { row in
            // Only US and London symbols have a known spelling at Yahoo, where `.LON` is `.L`.
            let given = row["1. symbol"].string ?? ""
            let isLondon = given.hasSuffix(".LON")
            guard let symbol = Symbol(isLondon ? String(given.dropLast(2)) : given), isLondon || symbol.isUSListing
            else { return nil }
            return SearchResult(
                symbol: symbol, name: row["2. name"].name, exchange: row["4. region"].name, type: row["3. type"].name)
        }
    }

    package func history(of symbol: Symbol, range: ChartRange, via connection: Connection) throws(FetchError) -> History
    {
        // A reply has 100 bars, which would not reach back to the opening if they included extended hours.
        let intraday: KeyValuePairs = [
            "function": "TIME_SERIES_INTRADAY", "symbol": symbol.text, "interval": "5min", "extended_hours": "false",
        ]
        let daily: KeyValuePairs = ["function": "TIME_SERIES_DAILY", "symbol": symbol.text]
        let (query, seconds) = range == .day ? (intraday, Seconds.hour) : (daily, 12 * Seconds.hour)
        let json = try get(query, keepFor: seconds, via: connection)
        guard json["Meta Data"]["2. Symbol"].symbol == symbol,
            let bars = json.members.first(where: { $0.key.hasPrefix("Time Series") })?.value
        else { throw .badReply }
        let points = bars.members.compactMap { bar in
            USMarket.time(bar.key).map { time in
                History.Point(
                    time: time, close: bar.value["4. close"].lenientAmount,
                    volume: bar.value["5. volume"].lenientAmount?.double)
            }
        }
        return History(points: points) { $0.map(USMarket.utcOffset(at:)) }
            .trimmed(to: range, at: connection.now)
    }

    package func description(of symbol: Symbol, via connection: Connection) throws(FetchError) -> String {
        let json = try get(["function": "OVERVIEW", "symbol": symbol.text], keepFor: Seconds.week, via: connection)
        guard json["Symbol"].symbol == symbol, let text = json["Description"].tidyText, text != "None"
        else {
            throw .notFound
        }
        return text
    }

    private func request(_ query: KeyValuePairs<String, String>, _ connection: Connection) -> Request {
        var request = Request("www.alphavantage.co", "/query", query)
        request.secretParameter = "&apikey=" + (connection.keys.first ?? "").percentEncoded
        return request
    }

    /// Asks once more if told to slow down. The quota of one a second does the waiting.
    private func send(_ request: Request, via connection: Connection) throws(FetchError) -> Reply {
        let reply = try connection.send(request)
        return Self.complaint(in: reply.json).map(Self.asksToSlowDown) == true ? try connection.send(request) : reply
    }

    private func get(_ query: KeyValuePairs<String, String>, keepFor seconds: Double, via connection: Connection)
        throws(FetchError) -> JSON
    {
        try connection.fetch(
            request(query, connection), keepFor: seconds,
            send: { request throws(FetchError) in try send(request, via: connection) },
            decode: { reply throws(FetchError) in try Self.json(in: reply, at: connection.now) })
    }

    private static func complaint(in json: JSON) -> String? {
        (json["Information"].string ?? json["Note"].string ?? json["Error Message"].string)?.lowercased()
    }

    private static func asksToSlowDown(_ text: String) -> Bool {
        text.includes("per second") || text.includes("sparingly")
    }

    /// Errors come with status 200, and their texts overlap, so the order of these tests matters.
    private static func json(in reply: Reply, at now: Double) throws(FetchError) -> JSON {
        try reply.checkStatus(at: now)
        let json = reply.json
        guard json.isObject else { throw .badReply }
        guard let text = complaint(in: json) else { return json }
        if asksToSlowDown(text) { throw .refused(status: reply.status, retryAfter: Seconds.minute) }
        if text.includes("per day") {
            let untilMidnight = Seconds.start(of: Seconds.day, containing: now) + Seconds.day - now
            throw .refused(status: reply.status, retryAfter: max(Seconds.hour, untilMidnight))
        }
        if text.includes("premium") { throw .notOnPlan }
        if text.includes("demo") || text.includes("apikey") { throw .badKey }
        throw json["Error Message"].isNull ? .badReply : .notFound
    }

    private static func globalQuote(in json: JSON, for symbol: Symbol) throws(FetchError) -> JSON {
        let row = json["Global Quote"]
        if row == .object([]) { throw .notFound }
        guard row["01. symbol"].symbol == symbol else { throw .badReply }
        return row
    }
}
