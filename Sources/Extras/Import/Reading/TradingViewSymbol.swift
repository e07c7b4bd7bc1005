import Formats
import Prices

/// Turns TradingView's `EXCHANGE:NAME` into Yahoo's spelling.
enum TradingViewSymbol {
    private static let americanExchanges: Set = ["NASDAQ", "NYSE", "AMEX", "OTC"]
    static let suffixes: [String: [String]] = [
        "TSX": ["TO"], "TSXV": ["V"], "BMFBOVESPA": ["SA"], "LSE": ["L"], "XETR": ["DE"], "FWB": ["F"], "SIX": ["SW"],
        "MIL": ["MI"], "BME": ["MC"], "OMXSTO": ["ST"], "OSL": ["OL"], "EURONEXT": ["PA", "AS", "BR", "LS", "IR"],
        "TSE": ["T"], "HKEX": ["HK"], "SSE": ["SS"], "SZSE": ["SZ"], "TWSE": ["TW"], "NSE": ["NS"], "BSE": ["BO"],
        "ASX": ["AX"], "KRX": ["KS", "KQ"],
    ]
    private static let currencyDealers: Set = ["FX", "FX_IDC", "OANDA"]
    private static let coinExchanges: Set = [
        "BINANCE", "BINANCEUS", "BITFINEX", "BITGET", "BITSTAMP", "BYBIT", "COINBASE", "CRYPTO", "GATEIO", "GEMINI",
        "KRAKEN", "KUCOIN", "MEXC", "OKX", "UPBIT",
    ]
    private static let dollarCoins = ["USDT", "USDC"]
    private static let coinQuotes = dollarCoins + ["USD", "EUR", "GBP", "JPY", "KRW", "CAD", "AUD", "BTC", "ETH"]

    /// Indices and commodities, which follow no rule. Yahoo has no spot prices, so the nearest future stands in.
    private static let exceptions: [String: String] = [
        "SP:SPX": "^GSPC", "TVC:SPX": "^GSPC", "CBOE:SPX": "^GSPC", "DJ:DJI": "^DJI", "TVC:DJI": "^DJI",
        "NASDAQ:IXIC": "^IXIC", "TVC:IXIC": "^IXIC", "NASDAQ:NDX": "^NDX", "TVC:NDX": "^NDX", "TVC:RUT": "^RUT",
        "CBOE:VIX": "^VIX", "TVC:VIX": "^VIX", "TVC:UKX": "^FTSE", "FTSE:UKX": "^FTSE", "XETR:DAX": "^GDAXI",
        "EURONEXT:PX1": "^FCHI", "TVC:CAC40": "^FCHI", "TVC:SX5E": "^STOXX50E", "TVC:NI225": "^N225",
        "TVC:HSI": "^HSI", "HSI:HSI": "^HSI", "NSE:NIFTY": "^NSEI", "NSE:BANKNIFTY": "^NSEBANK",
        "BSE:SENSEX": "^BSESN", "TVC:DXY": "DX-Y.NYB", "TVC:US10Y": "^TNX", "TVC:GOLD": "GC=F", "TVC:SILVER": "SI=F",
        "TVC:USOIL": "CL=F", "TVC:UKOIL": "BZ=F", "OANDA:XAUUSD": "GC=F", "OANDA:XAGUSD": "SI=F",
        "CME_MINI:ES1!": "ES=F", "CME_MINI:NQ1!": "NQ=F", "CBOT_MINI:YM1!": "YM=F", "COMEX:GC1!": "GC=F",
        "COMEX:SI1!": "SI=F", "COMEX:HG1!": "HG=F", "NYMEX:CL1!": "CL=F", "NYMEX:NG1!": "NG=F",
    ]

    static func spelling(of name: String, at exchange: String) throws(Problem) -> ImportedFile.Spelling {
        let (name, exchange) = (name.asciiUppercased, exchange.asciiUppercased)
        if let text = exceptions[exchange + ":" + name] { return try spelling(Symbol(text)) }
        if name.hasSuffix(".P") { throw Problem("is a perpetual future") }
        if name.hasSuffix("!") { throw Problem("is a future whose name at Yahoo is not known") }
        if americanExchanges.contains(exchange) { return try spelling(BareSymbol.listing(name, suffix: nil)) }
        if currencyDealers.contains(exchange) { return try currencyPair(name) }
        if coinExchanges.contains(exchange) { return try coinPair(name) }
        guard let suffixes = suffixes[exchange] else { throw Problem("is at an exchange that is not known") }
        let listings = suffixes.compactMap { BareSymbol.listing(name, suffix: $0) }
        return listings.count > 1 ? .candidates(listings, search: nil) : try spelling(listings.first)
    }

    private static func currencyPair(_ name: String) throws(Problem) -> ImportedFile.Spelling {
        guard name.utf8.count == 6, name.unicodeScalars.allSatisfy(\.isASCIILetter) else {
            throw Problem("is not a pair of currencies")
        }
        return try spelling(Symbol(name + "=X"))
    }

    private static func coinPair(_ name: String) throws(Problem) -> ImportedFile.Spelling {
        guard name.unicodeScalars.allSatisfy(\.isASCIIAlphanumeric), let quote = coinQuotes.first(where: name.hasSuffix)
        else { throw Problem("is not a coin in a known currency") }
        return try spelling(Symbol(name.dropLast(quote.count) + "-" + (dollarCoins.contains(quote) ? "USD" : quote)))
    }

    private static func spelling(_ symbol: Symbol?) throws(Problem) -> ImportedFile.Spelling {
        guard let symbol else { throw .notASymbol }
        return .symbol(symbol)
    }
}
