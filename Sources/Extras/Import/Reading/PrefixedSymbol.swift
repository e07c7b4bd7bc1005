import Formats
import Prices

/// Turns `EXCHANGE:NAME`, as TradingView and Google write it, into Yahoo's spelling.
enum PrefixedSymbol {
    private static let dollarCoins = ["USDT", "USDC"]
    private static let coinQuotes = dollarCoins + ["USD", "EUR", "GBP", "JPY", "KRW", "CAD", "AUD", "BTC", "ETH"]

    static func spelling(of name: String, at exchange: String) throws(Problem) -> ImportedFile.Spelling {
        let (name, exchange) = (name.asciiUppercased, exchange.asciiUppercased)
        if let text = Exchanges.exceptions[exchange + ":" + name] { return try spelling(Symbol(text)) }
        if name.hasSuffix(".P") { throw Problem("is a perpetual future") }
        if name.hasSuffix("!") { throw Problem("is a future whose name at Yahoo is not known") }
        if Exchanges.currencyDealers.contains(exchange) { return try currencyPair(name) }
        if Exchanges.coinExchanges.contains(exchange) { return try coinPair(name) }
        guard let suffixes = Exchanges.suffixes(at: exchange, of: name) else {
            // Google's addresses and some brokers put the exchange last.
            if Exchanges.suffixes(at: name, of: exchange) != nil { return try spelling(of: exchange, at: name) }
            throw Problem("is at an exchange that is not known")
        }
        let listings = BareSymbol.listings(name, at: suffixes)
        return listings.count > 1 ? .init(listings, .unsure) : try spelling(listings.first)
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
        return .init([symbol], .exact)
    }
}
