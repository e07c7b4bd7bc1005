import Formats
import Posix
import Prices

/// One chart result, which is also what a spark reply has for each symbol.
package struct YahooChart {
    private let meta: JSON
    private let result: JSON

    package init(_ result: JSON) {
        self.result = result
        meta = result["meta"]
    }

    package init(_ reply: Reply, for symbol: Symbol, at now: Double) throws(FetchError) {
        let chart = reply.json["chart"]
        if reply.status == 404, chart["error"].isObject { throw .notFound }
        try reply.checkStatus(at: now)
        self.init(chart["result"][0])
        guard self.symbol == symbol else { throw .badReply }
    }

    static func request(_ symbol: Symbol, range: ChartRange) -> Request {
        request(symbol, ["range": range.rawValue, "interval": interval(of: range)])
    }

    static func interval(of range: ChartRange) -> String {
        range.bar(fiveMinutes: "5m", underAnHour: "15m", day: "1d", week: "1wk")
    }

    static func request(_ symbol: Symbol, _ query: KeyValuePairs<String, String>) -> Request {
        Request(Yahoo.host, "/v8/finance/chart/" + symbol.text.percentEncoded, query)
    }

    package var symbol: Symbol? { meta["symbol"].symbol }

    /// Whether it is a listing that has no price, as when delisted.
    var isUnpriced: Bool { symbol != nil && meta["regularMarketPrice"].meansNoPrice }

    private var isOfOneDay: Bool { meta["range"].string == "1d" }
    private var todaysOffset: Double { meta["gmtoffset"].double ?? 0 }
    private var bars: JSON { result["indicators"]["quote"][0] }

    private var points: [History.Point] {
        let closes = bars["close"]
        let opens = bars["open"]
        let volumes = bars["volume"]
        return result["timestamp"].elements.enumerated().compactMap { index, stamp in
            stamp.time.map {
                History.Point(
                    time: $0, open: opens[index].amount, close: closes[index].amount, volume: volumes[index].double)
            }
        }
    }

    package var history: History {
        // Today's offset is an hour out for bars from before a clock change.
        let zone = meta["exchangeTimezoneName"].string.flatMap { TimeZone(named: $0) }
        let points = points
        let range = meta["range"].string.flatMap(ChartRange.init(rawValue:))
        let firstOpen = range?.hasLongBars == true ? points.first { $0.close != nil }?.open : nil
        let start = range == .yearToDate ? meta["chartPreviousClose"].amount : firstOpen
        var history = checkingUnits(
            of: History(points: points, start: start) { times in
                zone?.offsets(at: times) ?? times.map { _ in todaysOffset }
            })
        history.firstTrade = meta["firstTradeDate"].double
        return history
    }

    var splits: [Split] {
        result["events"]["splits"].members.map(\.value).compactMap { split in
            Split(
                time: split["date"].time, newShares: split["numerator"].amount, oldShares: split["denominator"].amount)
        }.sorted { $0.time < $1.time }
    }

    private func checkingUnits(of history: History) -> History {
        minorUnitReference.map { history.withoutMixedUnits(of: $0.currency, endingNear: $0.price) } ?? history
    }

    /// For a listing in pence or the like: a recent price that is likely to be in that unit.
    private var minorUnitReference: (currency: Currency, price: Amount)? {
        guard let currency = meta["currency"].currency, currency.minorUnit != nil else {
            return nil
        }
        if let statedPreviousClose { return (currency, statedPreviousClose) }
        // Either the price or the last bar may be in the wrong unit, so take the one that most bars agree with.
        let history = History(points: points)
        let candidates = [meta["regularMarketPrice"].amount] + history.closes.suffix(5).reversed()
        let scored = candidates.compactMap { $0 }.map { price in
            (price: price, agreeingBars: history.withoutMixedUnits(of: currency, endingNear: price).closes.count)
        }
        return scored.max { $0.agreeingBars < $1.agreeingBars }.map { (currency, $0.price) }
    }

    func checkingUnits(of figures: Statistics) -> Statistics {
        minorUnitReference.map { figures.withoutMixedUnits(of: $0.currency, near: $0.price) } ?? figures
    }

    package var statistics: Statistics {
        Statistics([
            .open: isOfOneDay ? bars["open"].elements.lazy.compactMap(\.amount).first : nil,
            .high: meta["regularMarketDayHigh"].amount, .low: meta["regularMarketDayLow"].amount,
            .volume: meta["regularMarketVolume"].amount,
            .yearLow: meta["fiftyTwoWeekLow"].amount, .yearHigh: meta["fiftyTwoWeekHigh"].amount,
        ])
    }

    package func quote(at now: Double) -> Quote? {
        guard let symbol, let price = meta["regularMarketPrice"].amount?.nonZero,
            let time = meta["regularMarketTime"].time
        else { return nil }
        var quote = Quote(symbol: symbol, price: price, time: time, checked: now, source: Yahoo().name)
        quote.kind = meta["instrumentType"].string.map { Kind(name: $0) ?? .other }
        let named = meta["currency"].currency
        quote.currency = named ?? (quote.effectiveKind.isMoney ? symbol.impliedCurrency : .dollar)
        quote.name = meta["longName"].name ?? meta["shortName"].name
        quote.decimals = meta["priceHint"].decimals
        quote.changePercent = meta["regularMarketChangePercent"].amount
        quote.hours = hours
        quote.previousClose = previousClose(of: quote)
        if isOfOneDay {
            let bars = checkingUnits(of: History(points: points)).points
            quote.spark = Quote.spark(of: bars.compactMap { point in point.close.map { (point.time, $0.double) } })
        }
        quote.setDayRange(low: meta["regularMarketDayLow"].amount, high: meta["regularMarketDayHigh"].amount)
        quote.extended = extended(after: quote, at: now)
        return quote
    }

    /// Yahoo gives the latest price no time, so the clock must tell which hours it is from.
    private func extended(after quote: Quote, at now: Double) -> Quote.Extended? {
        guard let hours = quote.hours, let latest = meta["fulldayPrice"].amount?.nonZero else { return nil }
        if let state = hours.extendedState(at: now) {
            return Quote.Extended(price: latest, state: state, time: now, until: hours.end(of: state))
        }
        // Until the next opening, a price other than the close can only be where the last after-hours ended.
        let end = quote.tradingDay.open + hours.lateClose - hours.open
        let hasOpenedSince = quote.time < hours.open && hours.open <= now
        guard hours.lateClose > hours.close, now >= end, !hasOpenedSince, latest != quote.price else { return nil }
        return Quote.Extended(price: latest, state: .post, time: end, until: end)
    }

    private var hours: TradingHours? {
        let periods = meta["currentTradingPeriod"]
        guard let open = periods["regular"]["start"].time, let close = periods["regular"]["end"].time else {
            return nil
        }
        // Indices and London list extended periods in which nothing is quoted.
        let extended = meta["hasPrePostMarketData"].bool == true ? periods : .null
        return TradingHours(
            open: open, close: close, earlyOpen: extended["pre"]["start"].time, lateClose: extended["post"]["end"].time)
    }

    private var statedPreviousClose: Amount? {
        // `chartPreviousClose` is from before the whole chart, so it is yesterday's only in a chart of one day.
        meta["previousClose"].amount?.nonZero
            ?? (isOfOneDay ? meta["chartPreviousClose"].amount?.nonZero : nil)
    }

    private func previousClose(of quote: Quote) -> Amount? {
        if let statedPreviousClose { return statedPreviousClose }
        let barClose = closeOfPriorBar(to: quote)
        guard let percent = quote.changePercent?.double else { return barClose }
        // Yahoo's percentage is right where the bars can be wrong, but a bar that agrees with it is more exact.
        if let barClose, abs((quote.price.double / barClose.double - 1) * 100 - percent) < 0.001 { return barClose }
        return Amount(quote.price.double / (1 + percent / 100)).flatMap { withoutNoise($0, like: quote).nonZero }
    }

    private func closeOfPriorBar(to quote: Quote) -> Amount? {
        guard meta["dataGranularity"].string == "1d" else { return nil }
        let history = history
        var earlier = history.points.filter {
            $0.close != nil && history.day(of: $0.time) < history.day(of: quote.time)
        }
        // A fund's price can be stamped the morning after the day that it is for.
        if quote.kind == .fund, earlier.last == history.points.last,
            earlier.last?.close.map({ withoutNoise($0, like: quote) }) == quote.price
        {
            earlier = earlier.dropLast()
        }
        guard let bar = earlier.last, quote.time - bar.time < Quote.longestHoliday else { return nil }
        return bar.close.flatMap { withoutNoise($0, like: quote).nonZero }
    }

    /// Bars are single-precision floats: 20.079999923706055 is 20.08.
    private func withoutNoise(_ amount: Amount, like quote: Quote) -> Amount {
        amount.rounded(to: max(quote.decimals(for: quote.price, setting: nil), quote.price.exactDecimals))
    }
}
