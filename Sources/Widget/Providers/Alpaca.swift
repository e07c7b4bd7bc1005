import Formats
import Prices

/// Alpaca, an official source: US listings as traded on IEX, with the user's keys, and the main coins, with none.
///
/// Each market is a provider of its own under the one name, so that a missing or rejected key stops no coin.
package struct Alpaca: Provider {
    enum Market { case shares, coins }

    /// Yahoo gives some other names, such as `TON-USD`, to coins that exchanges do not mean by them.
    private static let coins = [
        "BTC", "ETH", "SOL", "XRP", "DOGE", "ADA", "LTC", "BCH", "LINK", "AVAX", "DOT", "XLM", "AAVE", "ATOM",
    ]
    /// Alpaca sees one exchange's trades, so a price can move far elsewhere while none is made there.
    private static let oldestLiveTrade = 15 * Seconds.minute
    private static let host = "data.alpaca.markets"
    private static let keyHeaders = ["APCA-API-KEY-ID", "APCA-API-SECRET-KEY"]

    let market: Market
    package let name: String = "alpaca"
    package let website: String = "https://alpaca.markets"
    package let batchSize: Int = 100

    package var title: String { market == .shares ? "Alpaca" : "Alpaca (coins)" }
    package var stateName: String { market == .shares ? name : name + "-coins" }
    package var keyNames: [String] { market == .shares ? ["APCA_API_KEY_ID", "APCA_API_SECRET_KEY"] : [] }

    package func quotas(raisedTo requests: Int?) -> [Quota] {
        market == .shares ? [Quota(requests: requests ?? 200, seconds: Seconds.minute)] : []
    }

    /// One malformed name would fail a whole batch.
    package func covers(_ symbol: Symbol) -> Bool {
        market == .shares ? symbol.isUSListing : Self.coins.contains { symbol.key == $0 + "-USD" }
    }

    package func request(for symbols: [Symbol], via connection: Connection) -> Request? {
        request(for: symbols, keys: connection.keys)
    }

    package func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        let reply = try send(request(for: symbols, keys: connection.keys), via: connection)
        if reply.status == 400 { return try quotes(for: symbols, refusedIn: reply, via: connection) }
        let snapshots = market == .shares ? reply.json : reply.json["snapshots"]
        guard snapshots.isObject, snapshots.members.allSatisfy({ $0.value.isObject || $0.value.isNull }) else {
            throw .badReply
        }
        let holidays = Holidays(in: snapshots)
        var answer = Answer()
        answer.mentioned = symbols.filter { snapshots[name(of: $0)].isObject }
        for symbol in symbols {
            do {
                answer.quotes.append(try quote(symbol, snapshots[name(of: symbol)], holidays, at: connection.now))
            } catch .notFound {
                answer.unknown.append(symbol)
            } catch {
                answer.faults.append((symbol, error))
            }
        }
        return answer
    }

    /// IEX stops three hours before after-hours trading does, and has no bar for a day without a trade.
    package func mayBeBettered(_ quote: Quote, at now: Double, extendedHours: Bool) -> Bool {
        let end = quote.hours.map { extendedHours ? $0.lateClose : $0.close } ?? now
        return quote.previousClose == nil || min(now, end) - quote.latestTime >= Self.oldestLiveTrade
    }

    /// One name that Alpaca cannot parse fails the whole batch, with a message such as `invalid symbol: X`.
    private func quotes(for symbols: [Symbol], refusedIn reply: Reply, via connection: Connection) throws(FetchError)
        -> Answer
    {
        let named = (reply.json["message"].string?.parts(around: "symbol").last ?? "").pieces(
            separatedBy: " :,'\"".unicodeScalars.contains)
        let (refused, others) = (
            symbols.filter { named.contains(name(of: $0)) }, symbols.filter { !named.contains(name(of: $0)) }
        )
        guard !refused.isEmpty else { throw .serviceFault(status: reply.status, retryAfter: nil) }
        var answer = others.isEmpty ? Answer() : try quotes(for: others, via: connection)
        answer.unknown += refused
        return answer
    }

    /// `BRK.B` or `BTC/USD`.
    private func name(of symbol: Symbol) -> String {
        symbol.key.parts(around: "-").joined(by: market == .shares ? "." : "/")
    }

    private func request(for symbols: [Symbol], keys: [String]) -> Request {
        let list = symbols.map(name(of:)).joined(by: ",")
        // `us-1` has Kraken's trades. Alpaca's own market is too thin to keep a price current.
        guard market == .shares else { return Request(Self.host, "/v1beta3/crypto/us-1/snapshots", ["symbols": list]) }
        let headers = zip(Self.keyHeaders, keys).map { $0 + ": " + $1 }
        return Request(Self.host, "/v2/stocks/snapshots", ["symbols": list, "feed": "iex"], headers: headers)
    }

    /// Gives only a reply that is a success, or has the status 400.
    private func send(_ request: Request, via connection: Connection) throws(FetchError) -> Reply {
        // Alpaca sends a stray 429 now and then, which a quick retry cures, and which is no reason to stay away long.
        func isStray(_ reply: Reply) -> Bool { reply.status == 429 && reply.values(ofHeader: "Retry-After").isEmpty }
        var reply = try connection.send(request)
        if isStray(reply) {
            connection.pool.clock.sleep(1)
            reply = try connection.send(request)
            if isStray(reply) { throw .busy }
        }
        if reply.json["message"].string?.includes("subscription") == true { throw .notOnPlan }
        do { if reply.status != 400 { try reply.checkStatus(at: connection.now) } } catch {
            throw error.isDenial && market == .shares ? .badKey : error
        }
        return reply
    }

    private func quote(_ symbol: Symbol, _ snapshot: JSON, _ holidays: Holidays, at now: Double) throws(FetchError)
        -> Quote
    {
        guard !snapshot["latestTrade"]["p"].meansNoPrice else { throw .notFound }
        guard let trade = Bar(snapshot["latestTrade"], priceKey: "p") else { throw .badReply }
        // Without the latest daily bar, the one before it may be of any day.
        let bars = ["dailyBar", "prevDailyBar"].map { Bar(snapshot[$0], priceKey: "c") }.prefix { $0 != nil }
            .compactMap { $0 }
        var quote = Quote(symbol: symbol, price: trade.price, time: trade.time, checked: now, source: name)
        if market == .shares { quote.hours = USMarket.hours(on: trade.time) }
        // The condition T marks a trade outside the session. Daily bars leave those out, and so have the last close.
        if snapshot["latestTrade"]["c"].elements.contains(.string("T")), let hours = quote.hours {
            let state: MarketState = trade.time < hours.open ? .pre : .post
            quote.extended = Quote.Extended(
                price: trade.price, state: state, time: trade.time,
                until: min(hours.end(of: state), trade.time + Self.oldestLiveTrade))
            let session = state == .pre ? bar(in: bars, before: trade.time, holidays) : bar(in: bars, on: trade.time)
            guard let session else { throw .badReply }
            quote.price = session.price
            quote.time = min(trade.time, USMarket.hours(on: session.time)?.close ?? trade.time)
        }
        let wouldLookLive = market == .coins || quote.marketState(at: now, extendedHours: false) == .live
        guard !wouldLookLive || now - trade.time < Self.oldestLiveTrade else { throw .oldTrade }
        quote.previousClose = bar(in: bars, before: quote.time, holidays)?.price
        let today = bar(in: bars, on: quote.time)
        quote.setDayRange(low: today?.json["l"].amount, high: today?.json["h"].amount)
        return quote
    }

    private func bar(in bars: [Bar], on time: Double) -> Bar? { bars.first { day(of: $0.time) == day(of: time) } }

    /// The bar of the trading day before `time`. An earlier one would make two days' move look like one.
    private func bar(in bars: [Bar], before time: Double, _ holidays: Holidays) -> Bar? {
        guard market == .shares else { return bar(in: bars, on: time - Seconds.day) }
        let weekday = TradingDay(at: time, hours: USMarket.hours(on: time)).weekdayBefore
        let earliest = holidays.includes(weekday) ? weekday.weekdayBefore : weekday
        return bars.first { day(of: $0.time) >= day(of: earliest.open) && day(of: $0.time) < day(of: time) }
    }

    /// The start of the day by the market's own clock, which for coins is UTC.
    private func day(of time: Double) -> Double {
        market == .shares ? USMarket.midnight(before: time) : Seconds.start(of: Seconds.day, containing: time)
    }
}

/// Tells a holiday from a day on which one share had no trade: in a reply about several, none has a bar for it.
private struct Holidays {
    private let tradedDays: Set<Double>
    private let canTell: Bool

    init(in snapshots: JSON) {
        let days = snapshots.members.map { snapshot in
            ["dailyBar", "prevDailyBar"].compactMap { snapshot.value[$0]["t"].isoTime.map(USMarket.midnight) }
        }
        tradedDays = Set(days.joined())
        canTell = days.count { $0.count == 2 } >= 3
    }

    func includes(_ day: TradingDay) -> Bool { canTell && !tradedDays.contains(USMarket.midnight(before: day.open)) }
}

/// A trade, or a day's trading by its last price and its start.
private struct Bar {
    let json: JSON
    let price: Amount
    let time: Double

    init?(_ json: JSON, priceKey: String) {
        guard let price = json[priceKey].amount?.nonZero, let time = json["t"].isoTime else { return nil }
        self.json = json
        self.price = price
        self.time = time
    }
}
