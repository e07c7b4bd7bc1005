import Formats
import Prices

/// Turns a file's symbol into Yahoo's spelling, in which a symbol without an exchange's suffix is an American listing.
enum BareSymbol {
    /// Where a file's symbols are taken to be listed when it names neither an exchange nor a currency.
    enum Market {
        case unitedStates, india, anywhere
    }

    static func spelling(of written: String, in market: Market = .unitedStates, currency: Currency? = nil)
        throws(Problem) -> ImportedFile.Spelling
    {
        guard written.utf8.count <= Limits.textLength, written == written.printable else { throw .notASymbol }
        if let (exchange, name) = written.cut(at: ":") { return try PrefixedSymbol.spelling(of: name, at: exchange) }
        if isISIN(written) { return .isin(written.asciiUppercased) }
        if isCUSIP(written) { throw Problem("is a CUSIP, not a symbol") }

        // Some brokers write a share class after a space.
        let words = written.words
        let hasClass = words.count == 2 && ["A", "B", "C"].contains(words[1])
        let text = hasClass ? words.joined(by: "-") : written
        guard let symbol = Symbol(text), !symbol.isSeries else {
            let isOption =
                (words.count > 1 || text.hasPrefix("-")) && text.unicodeScalars.contains(where: \.isASCIIDigit)
            throw isOption && hasOptionKind(text) ? Problem("is an option") : .notASymbol
        }
        if isYahoos(symbol) { return .symbol(symbol) }

        if market == .india { return indian(symbol) }
        guard let currency else {
            return market == .anywhere ? .candidates([symbol], search: symbol.text) : .symbol(symbol)
        }
        let name = withoutExchangeLetter(text)
        if currency == .dollar, name == text, market == .unitedStates { return .symbol(symbol) }
        let listings = Exchanges.suffixes(for: currency).compactMap { listing(name, suffix: $0) }
        return .candidates(currency == .dollar && name == text ? [symbol] : listings, search: name.asciiUppercased)
    }

    /// A symbol that would be taken for an American one must be looked up if its row names another exchange.
    static func spelling(_ spelling: ImportedFile.Spelling, at exchange: String) -> ImportedFile.Spelling {
        let name = exchange.asciiUppercased
        let american = [
            "NASDAQ", "NYS", "NEW YORK", "AMEX", "ARCA", "BATS", "CBOE", "OTC", "PINK", "NMS", "XNAS", "XNYS", "US",
        ]
        guard case .symbol(let symbol) = spelling, !isYahoos(symbol), !name.isEmpty,
            !american.contains(where: name.hasPrefix)
        else { return spelling }
        let listings = (Exchanges.suffixes(at: name, of: symbol.text) ?? []).compactMap {
            listing(symbol.text, suffix: $0)
        }
        return .candidates(listings, search: symbol.text)
    }

    /// Whether the listing's currency may be written with a dollar sign, as far as the symbol's suffix tells.
    static func mayBeQuotedInDollars(_ written: String) -> Bool {
        guard let suffix = Symbol(written)?.key.cut(at: ".")?.after else { return true }
        return Exchanges.dollars.compactMap(Currency.init).flatMap(Exchanges.suffixes).contains(suffix)
    }

    /// Yahoo has dashes where exchanges have dots, underscores and slashes, and four digits in Hong Kong.
    static func listing(_ name: String, suffix: String) -> Symbol? {
        let stem = name.pieces(separatedBy: "._/".unicodeScalars.contains).joined(by: "-")
        guard let plain = Symbol(stem), !plain.isSeries else { return nil }
        if suffix.isEmpty { return plain }
        let number = suffix == "HK" ? UInt(stem) : nil
        return Symbol((number.map { String($0).zeroPadded(to: 4) } ?? stem) + "." + suffix)
    }

    static func isISIN(_ text: String) -> Bool {
        let scalars = text.unicodeScalars
        return text.utf8.count == 12 && scalars.allSatisfy(\.isASCIIAlphanumeric)
            && scalars.prefix(2).allSatisfy(\.isASCIILetter) && endsLikeASerialNumber(text)
    }

    static func isCUSIP(_ text: String) -> Bool {
        text.utf8.count == 9 && text.unicodeScalars.allSatisfy(\.isASCIIAlphanumeric) && endsLikeASerialNumber(text)
            && text.unicodeScalars.dropFirst().prefix(2).allSatisfy(\.isASCIIDigit)
    }

    private static func endsLikeASerialNumber(_ text: String) -> Bool {
        text.unicodeScalars.last?.isASCIIDigit == true && text.unicodeScalars.count(where: \.isASCIIDigit) >= 3
    }

    private static func hasOptionKind(_ text: String) -> Bool {
        let runs = text.asciiUppercased.pieces { !$0.isASCIILetter }
        return runs.dropFirst().contains(where: ["C", "P", "CALL", "PUT"].contains)
    }

    /// Whether the symbol is already in Yahoo's spelling: it has an exchange's suffix, or is an index, a rate, a future
    /// or a coin's pair.
    private static func isYahoos(_ symbol: Symbol) -> Bool {
        if symbol.impliedKind != nil { return true }
        if let (_, quoted) = symbol.key.cut(at: "-"), Exchanges.currency(quoted) != nil { return true }
        // Not every dot starts an exchange's suffix: London writes `BP.`, and Toronto ends units in `.U` or `.UN`.
        let parts = symbol.key.parts(around: ".")
        return parts.count > 1 && !["", "U", "UN"].contains(parts.last)
    }

    /// An Indian symbol may end in a two-letter trading series, such as `-BE`, which Yahoo mostly leaves out.
    private static func indian(_ symbol: Symbol) -> ImportedFile.Spelling {
        let parts = symbol.key.parts(around: "-")
        let hasSeries = parts.count > 1 && parts.last?.utf8.count == 2
        let name = hasSeries ? Array(parts.dropLast()).joined(by: "-") : symbol.key
        let withSeries = hasSeries ? listing(symbol.key, suffix: "NS") : nil
        let listings = [listing(name, suffix: "NS"), listing(name, suffix: "BO"), withSeries]
        return .candidates(listings.compactMap { $0 }, search: name)
    }

    /// One small letter after capitals, as in `SAPd`, stands for an exchange.
    private static func withoutExchangeLetter(_ text: String) -> String {
        let stem = String(text.dropLast())
        let hasLetter = stem.utf8.count > 1 && stem == stem.asciiUppercased && text != text.asciiUppercased
        return hasLetter ? stem : text
    }
}
