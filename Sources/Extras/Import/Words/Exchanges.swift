import Formats
import Prices

/// Where things are listed: Yahoo's suffix for each exchange, by the names that other programs have for it.
enum Exchanges {
    /// Each row is Yahoo's suffixes, the likeliest first, and then the names that TradingView, Google, brokers and
    /// ISO 10383 give the exchange. An American listing has no suffix.
    private static let table: [(suffixes: [String], names: String)] = [
        ([""], "US NASDAQ NYSE AMEX OTC NYSEARCA NYSEAMERICAN NYSEMKT ARCA BATS CBOE OTCMKTS PINK MUTF NMS NSQ NSY"),
        ([""], "NASDAQGS NASDAQGM NASDAQCM NYS NEWYORK XNAS XNYS ARCX XASE"),
        (["TO"], "TSX XTSE TORONTO"), (["V"], "TSXV CVE XTSX"), (["NE"], "NEO NEOE"), (["CN"], "CNSX XCNQ"),
        (["SA"], "BMFBOVESPA BVMF B3"), (["MX"], "BMV XMEX"), (["L"], "UK LSE LON XLON LSEETF LONDON"),
        (["DE"], "XETR ETR XETRA XET IBIS IBIS2"), (["F"], "FWB FRA XFRA FRANKFURT"), (["VI"], "VIE XWBO"),
        (["SW"], "SIX SWX XSWX XVTX EBS"), (["MI"], "MIL BIT XMIL MTA BVME"), (["MC"], "BME XMAD"),
        (["PA"], "EPA XPAR SBF EURONEXTPARIS"), (["AS"], "AMS XAMS AEB EAM EURONEXTAMSTERDAM"), (["BR"], "EBR XBRU"),
        (["LS"], "ELI XLIS"), (["PA", "AS", "BR", "LS", "IR"], "EURONEXT"), (["ST"], "OMXSTO STO XSTO FNSE"),
        (["OL"], "OSL XOSL"), (["CO"], "OMXCOP CPH XCSE"), (["HE"], "OMXHEX HEL XHEL"), (["WA"], "GPW WSE XWAR"),
        (["IS"], "BIST IST"), (["TA"], "TASE TLV"), (["JO"], "JSE XJSE"), (["T"], "TSE TYO XTKS TSEJ"),
        (["HK"], "HKEX HKG SEHK XHKG"), (["SS"], "SSE SHA"), (["SZ"], "SZSE SHE"), (["TW"], "TWSE TPE"),
        (["KS", "KQ"], "KRX"), (["KQ"], "KOSDAQ"), (["NS"], "NSE XNSE"), (["BO"], "BSE BOM XBOM"),
        (["SI"], "SGX XSES"), (["AX"], "ASX XASX"), (["NZ"], "NZX NZE XNZE"),
    ]

    /// How the longer names of American exchanges start, as in `Nasdaq Global Select`.
    static let americanPrefixes: [String] = ["NASDAQ", "NYS", "NEW YORK", "AMEX", "CBOE", "OTC", "US"]

    /// The usual exchanges of each currency, the likeliest first.
    private static let suffixesByCurrency: [String: [String]] = [
        "USD": [""], "CAD": ["TO", "V", "NE"], "BRL": ["SA"], "MXN": ["MX"], "GBP": ["L"], "CHF": ["SW"],
        "EUR": ["DE", "PA", "AS", "MI", "MC", "BR", "HE", "VI", "LS", "IR"], "SEK": ["ST"], "NOK": ["OL"],
        "DKK": ["CO"], "PLN": ["WA"], "CZK": ["PR"], "HUF": ["BD"], "TRY": ["IS"], "ILS": ["TA"], "ZAR": ["JO"],
        "JPY": ["T"], "HKD": ["HK"], "CNY": ["SS", "SZ"], "CNH": ["SS", "SZ"], "TWD": ["TW", "TWO"],
        "KRW": ["KS", "KQ"], "INR": ["NS", "BO"], "SGD": ["SI"], "AUD": ["AX"], "NZD": ["NZ"],
    ]

    /// The home exchange of each country, by the code that also starts its ISINs.
    static let suffixesByCountry: [String: [String]] = [
        "US": [""], "CA": ["TO", "V"], "BR": ["SA"], "GB": ["L"], "UK": ["L"], "CH": ["SW"], "DE": ["DE"],
        "FR": ["PA"], "NL": ["AS"], "IT": ["MI"], "ES": ["MC"], "BE": ["BR"], "FI": ["HE"], "AT": ["VI"], "PT": ["LS"],
        "SE": ["ST"], "NO": ["OL"], "DK": ["CO"], "JP": ["T"], "HK": ["HK"], "IN": ["NS", "BO"], "AU": ["AX"],
        "NZ": ["NZ"], "SG": ["SI"],
    ]

    /// The currencies that are written with a dollar sign.
    static let dollars: Set<String> = [
        "USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP", "UYU", "DOP", "JMD", "TTD", "BBD",
        "BSD", "BMD", "KYD", "XCD", "BZD", "GYD", "FJD", "BND", "NAD",
    ]

    static let currencyDealers: Set<String> = ["FX", "FX_IDC", "OANDA", "CURRENCY"]
    static let coinExchanges: Set<String> = [
        "BINANCE", "BINANCEUS", "BITFINEX", "BITGET", "BITSTAMP", "BYBIT", "COINBASE", "CRYPTO", "GATEIO", "GEMINI",
        "KRAKEN", "KUCOIN", "MEXC", "OKX", "UPBIT",
    ]

    /// Indices and commodities, which follow no rule. Yahoo has no spot prices, so the nearest future stands in.
    static let exceptions: [String: String] = [
        "SP:SPX": "^GSPC", "TVC:SPX": "^GSPC", "CBOE:SPX": "^GSPC", "DJ:DJI": "^DJI", "TVC:DJI": "^DJI",
        "NASDAQ:IXIC": "^IXIC", "TVC:IXIC": "^IXIC", "NASDAQ:NDX": "^NDX", "TVC:NDX": "^NDX", "TVC:RUT": "^RUT",
        "CBOE:VIX": "^VIX", "TVC:VIX": "^VIX", "TVC:UKX": "^FTSE", "FTSE:UKX": "^FTSE", "XETR:DAX": "^GDAXI",
        "EURONEXT:PX1": "^FCHI", "TVC:CAC40": "^FCHI", "TVC:SX5E": "^STOXX50E", "TVC:NI225": "^N225",
        "TVC:HSI": "^HSI", "HSI:HSI": "^HSI", "NSE:NIFTY": "^NSEI", "NSE:BANKNIFTY": "^NSEBANK",
        "BSE:SENSEX": "^BSESN", "TVC:DXY": "DX-Y.NYB", "TVC:US10Y": "^TNX", "TVC:GOLD": "GC=F", "TVC:SILVER": "SI=F",
        "TVC:USOIL": "CL=F", "TVC:UKOIL": "BZ=F", "OANDA:XAUUSD": "GC=F", "OANDA:XAGUSD": "SI=F",
        "CME_MINI:ES1!": "ES=F", "CME_MINI:NQ1!": "NQ=F", "CBOT_MINI:YM1!": "YM=F", "COMEX:GC1!": "GC=F",
        "COMEX:SI1!": "SI=F", "COMEX:HG1!": "HG=F", "NYMEX:CL1!": "CL=F", "NYMEX:NG1!": "NG=F",
        "INDEXSP:.INX": "^GSPC", "INDEXDJX:.DJI": "^DJI", "INDEXNASDAQ:.IXIC": "^IXIC", "INDEXNASDAQ:NDX": "^NDX",
        "INDEXRUSSELL:RUT": "^RUT", "INDEXCBOE:VIX": "^VIX", "INDEXFTSE:UKX": "^FTSE", "INDEXDB:DAX": "^GDAXI",
        "INDEXEURO:PX1": "^FCHI", "INDEXSTOXX:SX5E": "^STOXX50E", "INDEXNIKKEI:NI225": "^N225",
        "INDEXHANGSENG:HSI": "^HSI", "INDEXNSE:NIFTY_50": "^NSEI", "INDEXBOM:SENSEX": "^BSESN",
    ]

    private static let suffixesByName = Dictionary(
        table.flatMap { row in row.names.words.map { ($0, row.suffixes) } }, uniquingKeysWith: { first, _ in first })

    /// Nil for an exchange that is not known. `TSE` is Tokyo, whose symbols start with a digit, and otherwise Toronto.
    static func suffixes(at exchange: String, of symbol: String) -> [String]? {
        let words = exchange.asciiUppercased.pieces(separatedBy: " -.".unicodeScalars.contains)
        if words == ["TSE"], symbol.unicodeScalars.first?.isASCIIDigit == false { return ["TO"] }
        return suffixesByName[words.joined(by: "")]
    }

    static func suffixes(for currency: Currency) -> [String] { suffixesByCurrency[currency.major.code] ?? [] }

    static var currencies: [Currency] { suffixesByCurrency.keys.compactMap(Currency.init) }

    /// The currency with this code, if it has exchanges here. Any other three letters beside a number or in a heading
    /// may well be an ordinary word.
    static func currency(_ code: String) -> Currency? {
        Currency(code).flatMap { suffixes(for: $0).isEmpty ? nil : $0 }
    }
}
