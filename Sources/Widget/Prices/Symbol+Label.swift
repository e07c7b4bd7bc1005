import Formats

/// What people call a symbol.
extension Symbol {
    /// For a table or a notice, which may be all that tells the user what to type.
    package var defaultLabel: String { isPlain ? text : knownName ?? text }

    /// For the line, where room is short. Two symbols may share one.
    package var shortLabel: String {
        guard !isPlain, !isSeries else { return defaultLabel }
        if let knownName { return knownName }
        if text.hasPrefix("^") { return String(text.dropFirst()) }
        return currencyPair ?? coin ?? withoutExchange ?? text
    }

    /// Whether its price is itself a percentage, which a move shown alone would be taken for.
    package var isYield: Bool { ["^IRX", "^FVX", "^TNX", "^TYX"].contains(key) }

    /// Whether it is only letters and digits, as most are, and so is its own label.
    private var isPlain: Bool { text.withBytes { $0.allSatisfy { Unicode.Scalar($0).isASCIIAlphanumeric } } }

    /// `EUR/USD` for `EURUSD=X`, and `USD/JPY` for `JPY=X`.
    private var currencyPair: String? {
        guard let (codes, kind) = text.cut(at: "="), kind == "X" else { return nil }
        if codes.utf8.count == 3 { return "USD/" + codes }
        return codes.utf8.count == 6 ? String(codes.prefix(3)) + "/" + codes.suffix(3) : nil
    }

    /// `BTC` for `BTC-USD`. One that is priced in another coin keeps its symbol, since no sign would tell the unit.
    private var coin: String? {
        guard let (name, code) = text.cut(at: "-"), let currency = Currency(code), currency.internationalSymbol != code
        else { return nil }
        // Yahoo tells namesakes apart by a serial number, as in SUI20947-USD.
        let digits = name.unicodeScalars.reversed().prefix(while: \.isASCIIDigit).count
        return digits >= 4 && digits < name.utf8.count ? String(name.dropLast(digits)) : name
    }

    /// `HSBA` for `HSBA.L`. A code of digits, as in `7203.T`, keeps its exchange, or it would read as a price.
    private var withoutExchange: String? {
        guard let code = text.cut(at: ".")?.before, code.unicodeScalars.count(where: \.isASCIIDigit) < 3,
            code.unicodeScalars.contains(where: \.isASCIILetter)
        else { return nil }
        return code
    }

    private var knownName: String? {
        switch key {
        case "^GSPC": "S&P 500"
        case "^DJI": "Dow"
        case "^IXIC": "Nasdaq"
        case "^NDX": "Nasdaq 100"
        case "^RUT": "Russell 2000"
        case "^VIX": "VIX"
        case "^GSPTSE": "TSX"
        case "^FTSE": "FTSE 100"
        case "^GDAXI": "DAX"
        case "^FCHI": "CAC 40"
        case "^SSMI": "SMI"
        case "^STOXX50E": "Euro Stoxx 50"
        case "^N225": "Nikkei 225"
        case "^HSI": "Hang Seng"
        case "^KS11": "KOSPI"
        case "^AXJO": "ASX 200"
        case "^NSEI": "Nifty 50"
        case "^BSESN": "Sensex"
        case "^IRX": "US 3M"
        case "^FVX": "US 5Y"
        case "^TNX": "US 10Y"
        case "^TYX": "US 30Y"
        case "DX-Y.NYB": "DXY"
        case "GC=F": "Gold"
        case "SI=F": "Silver"
        case "HG=F": "Copper"
        case "CL=F": "Oil"
        case "BZ=F": "Brent"
        case "NG=F": "Nat gas"
        case "@PORTFOLIO": "Portfolio"
        case "@HOLDINGS": "Holdings"
        default: nil
        }
    }
}
