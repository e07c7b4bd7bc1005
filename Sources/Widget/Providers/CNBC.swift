import Formats
import Posix
import Prices

/// CNBC's quote service: unofficial and keyless, with prices but no hours or history.
package struct CNBC: Provider {
    package let name: String = "cnbc"
    package let title: String = "CNBC"
    package let website: String = "https://www.cnbc.com/markets/"
    /// The largest batch that is known to work.
    package let batchSize: Int = 12

    private static let knownNames = [
        "^GSPC": ".SPX", "^DJI": ".DJI", "^IXIC": ".IXIC", "^NDX": ".NDX", "^RUT": ".RUT", "^VIX": ".VIX",
        "^FTSE": ".FTSE", "^GDAXI": ".GDAXI", "^FCHI": ".FCHI", "^N225": ".N225", "^HSI": ".HSI",
        "^TNX": "US10Y", "^TYX": "US30Y",
        "BTC-USD": "BTC.CM=", "ETH-USD": "ETH.CM=", "SOL-USD": "SOL.CM=", "XRP-USD": "XRP.CM=",
        "EURUSD=X": "EUR=", "GBPUSD=X": "GBP=", "AUDUSD=X": "AUD=", "USDJPY=X": "JPY=", "JPY=X": "JPY=",
        "GC=F": "@GC.1", "SI=F": "@SI.1", "CL=F": "@CL.1", "NG=F": "@NG.1", "BZ=F": "@LCO.1",
    ]
    private static let countries = ["DE": "DE", "AS": "NL", "MI": "IT", "PA": "FR", "L": "GB", "SW": "CH", "MC": "ES"]

    /// CNBC's name for the symbol. Nil unless the mapping is known: a wrong instrument is worse than an old price.
    package static func name(of symbol: Symbol) -> String? {
        if let known = knownNames[symbol.key] { return known }
        if symbol.isUSListing { return symbol.key.escaping { $0 == "-" ? "." : nil } }
        guard let (root, exchange) = symbol.key.cut(at: "."), root.unicodeScalars.allSatisfy(\.isASCIIAlphanumeric)
        else {
            return nil
        }
        return countries[exchange].map { root + "-" + $0 }
    }

    package func covers(_ symbol: Symbol) -> Bool { Self.name(of: symbol) != nil }

    package func request(for symbols: [Symbol], via connection: Connection) -> Request? { Self.request(symbols) }

    package func quotes(for symbols: [Symbol], via connection: Connection) throws(FetchError) -> Answer {
        let reply = try connection.send(Self.request(symbols))
        let found = try Self.rows(in: reply, for: symbols, at: connection.now)
        return Answer(
            asked: symbols, found: found.compactMap { quote($0.symbol, $0.row, at: connection.now) },
            rows: found.map { ($0.symbol, !$0.row["last"].meansNoPrice) })
    }

    package func statistics(of symbol: Symbol, via connection: Connection) throws(FetchError) -> Statistics {
        try connection.fetch(Self.request([symbol]), keepFor: Seconds.minute) { reply throws(FetchError) in
            guard let row = try Self.rows(in: reply, for: [symbol], at: connection.now).first?.row,
                quote(symbol, row, at: connection.now) != nil
            else { throw .notFound }
            let keys: [Statistics.Figure: String] = [
                .open: "open", .high: "high", .low: "low", .volume: "volume", .yearLow: "yrloprice",
                .yearHigh: "yrhiprice", .priceToEarnings: "pe", .dividendYield: "dividendyield",
            ]
            var figures = keys.mapValues { Self.number(row[$0]) }
            if symbol.isUSListing { figures[.marketValue] = Self.shortNumber(row["mktcapView"]) }
            return Statistics(figures)
        }
    }

    private static func request(_ symbols: [Symbol]) -> Request {
        Request(
            "quote.cnbc.com", "/quote-html-webservice/restQuote/symbolType/symbol",
            [
                "symbols": symbols.compactMap(name(of:)).joined(separator: "|"), "requestMethod": "itv", "noform": "1",
                "partnerId": "2", "fund": "1", "exthrs": "1", "output": "json",
            ])
    }

    private static func rows(in reply: Reply, for symbols: [Symbol], at now: Double) throws(FetchError) -> [(
        symbol: Symbol, row: JSON
    )] {
        try reply.checkStatus(at: now)
        let result = reply.json["FormattedQuoteResult"]["FormattedQuote"]
        guard let rows = result.isObject ? [result] : result.array else { throw .badReply }
        return symbols.compactMap { symbol in
            // Code 1 marks a symbol that CNBC does not know.
            rows.first { $0["symbol"].string == name(of: symbol) && $0["code"].integer != 1 }.map { (symbol, $0) }
        }
    }

    private func quote(_ symbol: Symbol, _ row: JSON, at now: Double) -> Quote? {
        guard let price = Self.number(row["last"])?.nonZero, let time = Self.time(of: row, symbol: symbol, now: now),
            let currency = Self.currency(of: row, symbol: symbol)
        else { return nil }
        var quote = Quote(symbol: symbol, price: price, time: time, checked: now, source: name)
        quote.currency = currency
        quote.name = row["name"].name
        quote.setDayRange(low: Self.number(row["low"]), high: Self.number(row["high"]))
        quote.previousClose =
            (Self.number(row["change"]).map { price - $0 } ?? Self.number(row["previous_day_closing"]))?.nonZero
        // CNBC's market status stays at POST_MKT all weekend, so only the last trade tells when those hours end.
        let extended = row["ExtendedMktQuote"]
        if let latest = Self.number(extended["last"])?.nonZero, let stamp = extended["last_time"].string,
            stamp.count > 10,
            let traded = CivilTime.parse(iso: stamp), traded > time
        {
            let state: MarketState = extended["type"].string == "PRE_MKT" ? .pre : .post
            quote.extended = Quote.Extended(price: latest, state: state, time: traded, until: traded + Seconds.hour)
        }
        return quote
    }

    private static func currency(of row: JSON, symbol: Symbol) -> Currency? {
        if symbol.impliedKind == .currency { return Currency(String(symbol.key.dropLast(2).suffix(3))) }
        let given = row["currencyCode"].currency
        // Whether "GBP" means pounds or pence for a London share is not known.
        if symbol.key.hasSuffix(".L"), given?.code == "GBP" { return nil }
        return given ?? (symbol.impliedKind == nil ? symbol.impliedCurrency : .dollar)
    }

    /// The time of the last trade. A finished day has only a date, which is taken as about its closing time.
    private static func time(of row: JSON, symbol: Symbol, now: Double) -> Double? {
        guard let text = row["last_time"].string, let parsed = CivilTime.parse(iso: text) else { return nil }
        guard text.count == 10 else { return parsed }
        // In UTC, Europe has closed by 16:45 all year, and Tokyo and Hong Kong by about 08:00.
        let isEuropean = symbol.key.includes(".") || ["^FTSE", "^GDAXI", "^FCHI"].contains(symbol.key)
        if isEuropean { return parsed + 16.75 * Seconds.hour }
        return ["^N225", "^HSI"].contains(symbol.key) ? parsed + 8 * Seconds.hour : USMarket.time(text)
    }

    /// Reads a number such as `4.905T`.
    private static func shortNumber(_ json: JSON) -> Amount? {
        json.string.flatMap { Amount($0.escaping { ["M": "e6", "B": "e9", "T": "e12", ",": ""][$0] }) }
    }

    private static func number(_ json: JSON) -> Amount? {
        guard let text = json.string else { return json.amount }
        return text == "UNCH" ? .zero : Amount(text.escaping { $0 == "," || $0 == "%" ? "" : nil })
    }
}
