import Formats
import Prices

/// Turns a file's symbol into Yahoo's spelling, in which a symbol without an exchange's suffix is an American listing.
enum YahooSpelling {
    /// What the rest of a row says of where its symbol is listed.
    enum Place {
        /// Nothing but the currencies that the file has a sign of.
        case unsaid(hints: [Currency])
        /// Yahoo's suffixes, of which there are none for an exchange or a country that is not known.
        case exchanges([String])
        case coin(Currency?)
    }

    private static let dollarCoins = ["USDT", "USDC"]
    private static let coinQuotes = dollarCoins + ["USD", "EUR", "GBP", "JPY", "KRW", "CAD", "AUD", "BTC", "ETH"]

    static func spelling(of written: String, at place: Place = .unsaid(hints: [])) throws(Problem)
        -> ImportedFile.Spelling
    {
        guard written.utf8.count <= Limits.textLength, written == written.printable else { throw .notASymbol }
        if let (exchange, name) = written.cut(at: ":") { return try spelling(of: name, on: exchange) }
        if let isin = isin(in: written) { return .init(symbols: [], trust: .unsure, isin: isin) }
        if isCUSIP(written) { throw .cusip }

        // Some brokers write a share class after a space.
        let words = written.words
        let hasClass = words.count == 2 && ["A", "B", "C"].contains(words[1])
        let text = hasClass ? words.joined(by: "-") : written
        guard let symbol = Symbol(text), !symbol.isSeries else { throw isOption(text) ? .option : .notASymbol }
        if let (name, country) = text.cut(at: "."), ["US", "UK"].contains(country) {
            return try spelling(of: name, on: country)
        }
        if isYahoos(symbol) { return .init(symbols: [symbol], trust: .exact) }

        switch place {
        case .unsaid(let hints):
            let stem = listings(symbol.text, at: [""]).first?.text
            let others = listings(symbol.text, at: hints.flatMap(Exchanges.suffixes))
            return .init(symbols: ([symbol] + others).withoutRepeats, trust: .presumed, stem: stem)
        case .coin(let currency):
            let pairs = [currency?.major ?? .dollar, .dollar].compactMap { Symbol(symbol.text + "-" + $0.code) }
            return .init(symbols: pairs.withoutRepeats, trust: .unsure, stem: symbol.text)
        case .exchanges(let suffixes):
            let name = withoutExchangeLetter(text)
            // An Indian symbol may end in a two-letter trading series, such as `-BE`, which Yahoo mostly leaves out.
            let hasSeries = suffixes.contains("NS") && name.utf8.dropLast(2).last == UInt8(ascii: "-")
            let stem = hasSeries ? String(name.dropLast(3)) : name
            let symbols = listings(stem, at: suffixes) + listings(name, at: hasSeries ? ["NS"] : [])
            let trust: ImportedFile.Spelling.Trust = suffixes == [""] && name == text ? .presumed : .unsure
            return .init(symbols: symbols, trust: trust, stem: listings(stem, at: [""]).first?.text)
        }
    }

    /// Reads `EXCHANGE:NAME`, as TradingView and Google write it.
    static func spelling(of name: String, on exchange: String) throws(Problem) -> ImportedFile.Spelling {
        let (name, exchange) = (name.asciiUppercased, exchange.asciiUppercased)
        if let text = Exchanges.exceptions[exchange + ":" + name] { return try exactly(Symbol(text)) }
        if name.hasSuffix(".P") { throw Problem("is a perpetual future") }
        if name.hasSuffix("!") { throw Problem("is a future whose name at Yahoo is not known") }
        if Exchanges.currencyDealers.contains(exchange) { return try currencyPair(name) }
        if Exchanges.coinExchanges.contains(exchange) { return try coinPair(name) }
        guard let suffixes = Exchanges.suffixes(at: exchange, of: name) else {
            // Google's addresses and some brokers put the exchange last.
            if Exchanges.suffixes(at: name, of: exchange) != nil { return try spelling(of: exchange, on: name) }
            // Others name only the country, mostly last.
            let countries = [(exchange, name), (name, exchange)].compactMap { stem, country in
                Exchanges.suffixesByCountry[country].map { Self.listings(stem, at: $0) }
            }
            guard let symbols = countries.first, !symbols.isEmpty else { throw .unknownExchange }
            return .init(symbols: symbols, trust: .unsure)
        }
        let listings = Self.listings(name, at: suffixes)
        return listings.count > 1 ? .init(symbols: listings, trust: .unsure) : try exactly(listings.first)
    }

    private static func currencyPair(_ name: String) throws(Problem) -> ImportedFile.Spelling {
        guard name.utf8.count == 6, name.unicodeScalars.allSatisfy(\.isASCIILetter) else {
            throw Problem("is not a pair of currencies")
        }
        return try exactly(Symbol(name + "=X"))
    }

    private static func coinPair(_ name: String) throws(Problem) -> ImportedFile.Spelling {
        guard name.unicodeScalars.allSatisfy(\.isASCIIAlphanumeric), let quote = coinQuotes.first(where: name.hasSuffix)
        else { throw Problem("is not a coin in a known currency") }
        return try exactly(Symbol(name.dropLast(quote.count) + "-" + (dollarCoins.contains(quote) ? "USD" : quote)))
    }

    private static func exactly(_ symbol: Symbol?) throws(Problem) -> ImportedFile.Spelling {
        guard let symbol else { throw .notASymbol }
        return .init(symbols: [symbol], trust: .exact)
    }

    /// Yahoo has dashes where exchanges have dots, underscores and slashes, and four digits in Hong Kong.
    static func listings(_ name: String, at suffixes: [String]) -> [Symbol] {
        let stem = name.pieces(separatedBy: "._/".unicodeScalars.contains).joined(by: "-")
        guard Symbol(stem)?.isSeries == false else { return [] }
        return suffixes.compactMap { suffix in
            let number = suffix == "HK" ? UInt(stem) : nil
            return Symbol((number.map { String($0).zeroPadded(to: 4) } ?? stem) + (suffix.isEmpty ? "" : "." + suffix))
        }
    }

    /// Whether the listing's currency may be written with a dollar sign, as far as the symbol's suffix tells.
    static func mayBeQuotedInDollars(_ written: String) -> Bool {
        guard let suffix = Symbol(written)?.key.cut(at: ".")?.after else { return true }
        return Exchanges.dollars.compactMap(Currency.init).flatMap(Exchanges.suffixes).contains(suffix)
    }

    /// The ISIN in a cell that may hold another number too, as in `716460 / DE0007164600`.
    static func isin(in cell: String) -> String? {
        cell.asciiUppercased.pieces(separatedBy: " /".unicodeScalars.contains).first {
            isSerialNumber($0, length: 12) && $0.unicodeScalars.prefix(2).allSatisfy(\.isASCIILetter)
        }
    }

    static func isSecurityNumber(_ text: String) -> Bool { isCUSIP(text) || isin(in: text) != nil }

    private static func isCUSIP(_ text: String) -> Bool {
        isSerialNumber(text, length: 9) && text.unicodeScalars.dropFirst().prefix(2).allSatisfy(\.isASCIIDigit)
    }

    private static func isSerialNumber(_ text: String, length: Int) -> Bool {
        let scalars = text.unicodeScalars
        // A long symbol may end in a digit or two. So does a Brazilian ISIN, which is otherwise letters.
        let leastDigits = text.hasPrefix("BR") ? 1 : 3
        return text.utf8.count == length && scalars.allSatisfy(\.isASCIIAlphanumeric)
            && scalars.last?.isASCIIDigit == true && scalars.count(where: \.isASCIIDigit) >= leastDigits
    }

    /// Whether the text has a name, a date or a strike, and a mark for a call or a put.
    private static func isOption(_ text: String) -> Bool {
        let runs = text.asciiUppercased.pieces { !$0.isASCIILetter }
        return text.unicodeScalars.count(where: \.isASCIIDigit) >= 4
            && runs.dropFirst().contains(where: ["C", "P", "CALL", "PUT"].contains)
    }

    /// Whether the text is spelled like `QQQ270115C00295000`: a symbol, a day, C or P, and a strike.
    static func isYahoosOption(_ text: String) -> Bool {
        let terms = String(text.asciiUppercased.suffix(15)).pieces { $0 == "C" || $0 == "P" }
        return text.utf8.count > 15 && Symbol(text) != nil && terms.map(\.utf8.count) == [6, 8]
            && terms.allSatisfy { $0.unicodeScalars.allSatisfy(\.isASCIIDigit) }
    }

    /// An option's quantity counts contracts of 100, while its price and its cost of each are for one share.
    static func unitsPerShare(of text: String) -> Amount { isYahoosOption(text) ? Kind.option.unitsPerShare : .one }

    /// Whether the symbol is already in Yahoo's spelling: it has an exchange's suffix, or is an index, a rate, a future,
    /// an option or a coin's pair.
    private static func isYahoos(_ symbol: Symbol) -> Bool {
        // Not every dot starts an exchange's suffix: London writes `BP.`, and Toronto ends units in `.U` or `.UN`.
        symbol.impliedKind != nil || isYahoosOption(symbol.text)
            || (symbol.stem != symbol.key && !["", "U", "UN"].contains(symbol.key.parts(around: ".").last))
    }

    /// One small letter after capitals, as in `SAPd`, stands for an exchange.
    private static func withoutExchangeLetter(_ text: String) -> String {
        let stem = String(text.dropLast())
        let hasLetter = stem.utf8.count > 1 && stem == stem.asciiUppercased && text != text.asciiUppercased
        return hasLetter ? stem : text
    }
}

extension Symbol {
    /// The symbol without its exchange's suffix, or a coin without its currency.
    var stem: String {
        if let (coin, quoted) = key.cut(at: "-"), Exchanges.currency(quoted) != nil { return coin }
        return key.cut(at: ".")?.before ?? key
    }
}
