import Formats
import Prices

/// Yahoo Finance: unofficial, keyless, and the source of our spelling of symbols.
package struct Yahoo: Provider {
    static let host = "query1.finance.yahoo.com"
    private static let otherHost = "query2.finance.yahoo.com"

    package let name: String = "yahoo"
    package let title: String = "Yahoo Finance"
    package let website: String = "https://finance.yahoo.com"
    package let knowsEverySymbol: Bool = true
    package let listsSplits: Bool = true
    package let batchSize: Int = 20

    package static func page(of symbol: Symbol) -> WebAddress? {
        symbol.isSeries ? nil : WebAddress("https://finance.yahoo.com/quote/\(symbol.text.percentEncoded)")
    }

    package func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        var answer: Answer
        do {
            answer = try onEitherHost { host throws(FetchError) in try spark(symbols, host: host, via: connection) }
        } catch  where error.isServiceFault || error.isDenial {
            answer = try charts(symbols, via: connection)
            answer.batchFault = error
        }
        try addClosesOfFunds(to: &answer.quotes, via: connection)
        return answer
    }

    /// A fund has no bars within a day, and so may come without a previous close. Its month's chart has one, but costs
    /// a request. So a stored chart serves until the fund has a new price, and a batch fetches at most five.
    private func addClosesOfFunds(to quotes: inout [Quote], via connection: Connection) throws(FetchError) {
        var store = connection
        store.isFromStoreOnly = true
        var requestsLeft = 5
        for (index, fund) in quotes.enumerated() where fund.kind == .fund && fund.previousClose == nil {
            quotes[index].previousClose = try? close(of: fund, via: store)
            guard quotes[index].previousClose == nil, requestsLeft > 0 else { continue }
            requestsLeft -= 1
            do { quotes[index].previousClose = try close(of: fund, via: connection) } catch {
                if error.isRefusal { throw error }
                if error.isNetwork { requestsLeft = 0 }
            }
        }
    }

    /// The fund's previous close, from its month's chart. Nil if that chart ends at another price or time.
    private func close(of fund: Quote, via connection: Connection) throws(FetchError) -> Amount? {
        guard let month = try storedChart(fund.symbol, range: .month, via: connection).quote(at: connection.now),
            month.price == fund.price, abs(month.time - fund.time) < Seconds.hour
        else { return nil }
        return month.previousClose
    }

    private func onEitherHost<Result>(_ ask: (String) throws(FetchError) -> Result) throws(FetchError) -> Result {
        do { return try ask(Self.host) } catch  where error.isNetwork || error.isServiceFault {
            return try ask(Self.otherHost)
        }
    }

    package func request(for symbols: [Symbol], via connection: Connection) -> Request? {
        request(for: symbols, host: Self.host, via: connection)
    }

    private func request(for symbols: [Symbol], host: String, range: ChartRange = .day, via connection: Connection)
        -> Request
    {
        let list = symbols.map(\.text.percentEncoded).joined(separator: ",")
        let bars = "range=\(range.rawValue)&interval=\(YahooChart.interval(of: range))"
        // Yahoo's edge may serve one address for five minutes. So the address changes with each polling period, but is
        // the same on every machine within one, so that a shared gateway can still cache.
        let period = Seconds.start(of: connection.pool.pollingPeriod, containing: connection.pollTime ?? connection.now)
        return Request(host, "/v7/finance/spark?symbols=\(list)&\(bars)&_=\(Int(period))")
    }

    /// Nil if Yahoo says that it knows none of the symbols.
    private func sparkResults(_ request: Request, via connection: Connection) throws(FetchError) -> [JSON]? {
        let reply = try connection.send(request)
        let spark = reply.json["spark"]
        if reply.status == 404, spark["error"].isObject { return nil }
        try reply.checkStatus(at: connection.now)
        guard let results = spark["result"].array else { throw .badReply }
        return results
    }

    package func histories(of symbols: [Symbol], range: ChartRange, via connection: Connection) throws(FetchError)
        -> [Symbol: History]
    {
        let results = try sparkResults(
            request(for: symbols, host: Self.host, range: range, via: connection), via: connection)
        if results?.isEmpty == true { throw .noPrices }
        let charts = (results ?? []).map { YahooChart($0["response"][0]) }
        return Dictionary(charts.compactMap { chart in chart.symbol.map { ($0, chart.history) } }) { first, _ in first }
    }

    private func spark(_ symbols: [Symbol], host: String, via connection: Connection) throws(FetchError) -> Answer {
        guard let results = try sparkResults(request(for: symbols, host: host, via: connection), via: connection) else {
            return Answer(asked: symbols, found: [], rows: [])
        }
        // A success with no rows is not how Yahoo denies a symbol, so it counts as a row with no price for each.
        if results.isEmpty { return Answer(asked: symbols, found: [], rows: symbols.map { ($0, false) }) }
        let charts = results.map { YahooChart($0["response"][0]) }
        guard charts.contains(where: { $0.symbol != nil }) else { throw .badReply }
        let rows = zip(results, charts).compactMap { result, chart in
            (result["symbol"].symbol ?? chart.symbol).map { ($0, !chart.isUnpriced) }
        }
        return Answer(asked: symbols, found: charts.compactMap { $0.quote(at: connection.now) }, rows: rows)
    }

    /// One request a symbol, for when the batch call is broken or closed to us. A fault in one symbol's reply skips
    /// only that one.
    private func charts(_ symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        var answer = Answer()
        for symbol in symbols {
            do throws(FetchError) {
                let reply = try connection.send(YahooChart.request(symbol, range: .day))
                let chart = try YahooChart(reply, for: symbol, at: connection.now)
                if chart.isUnpriced { throw FetchError.notFound }
                guard let quote = chart.quote(at: connection.now) else { throw FetchError.badReply }
                answer.quotes.append(quote)
            } catch .notFound {
                answer.unknown.append(symbol)
            } catch  where error.isServiceFault {
                answer.faults.append((symbol, error))
            } catch {
                if error.isRefusal || answer.quotes.isEmpty { throw error }
                break
            }
        }
        // If every symbol failed, and no request has worked in the last minute, the service itself is down.
        let hasJustWorked = connection.now - (connection.state.lastSuccess ?? 0) < Seconds.minute
        if let fault = answer.faults.first, answer.faults.count == symbols.count, !hasJustWorked {
            throw fault.error
        }
        return answer
    }
}
