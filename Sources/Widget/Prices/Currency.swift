import Formats

/// The unit of a price: an ISO currency, or a minor unit such as London's pence.
package struct Currency: Equatable, Sendable {
    package static let dollar: Currency = Currency(checked: "USD")

    /// The ISO code for no currency, for a price whose source names none.
    package static let unknown: Currency = Currency(checked: "XXX")

    /// Case matters: `GBp` is a hundredth of `GBP`.
    package let code: String

    private init(checked code: String) { self.code = code }

    package init?(_ code: String) {
        guard (3...5).contains(code.utf8.count), code.unicodeScalars.allSatisfy(\.isASCIILetter) else { return nil }
        switch code.asciiUppercased {
        case "GBP" where code == "GBp", "GBX": self.code = "GBp"
        case "ZAC": self.code = "ZAc"
        case let capitals: self.code = capitals
        }
    }

    /// Reads a code that a person typed. It must have three letters, since a longer word is more likely a slip than a
    /// coin.
    package static func typed(_ code: String) -> Currency? {
        guard code.utf8.count == 3, let currency = Currency(code), currency != .unknown else { return nil }
        return currency
    }

    /// For a minor unit: the whole currency, how many units make one of it, and the suffix that marks an amount.
    package var minorUnit: (of: Currency, count: Int32, suffix: String)? {
        switch code {
        case "GBp": (Currency(checked: "GBP"), 100, "p")
        case "ZAc": (Currency(checked: "ZAR"), 100, "c")
        case "ILA": (Currency(checked: "ILS"), 100, " ag")
        case "USX": (.dollar, 100, "¢")
        case "KWF": (Currency(checked: "KWD"), 1000, " fils")
        default: nil
        }
    }

    /// Pounds for pence; any other currency is its own.
    package var major: Currency { minorUnit?.of ?? self }

    /// Converts between units of one currency, such as pounds to pence. Nil if `other` is a different currency.
    package func convert(_ amount: Amount, to other: Currency) -> Amount? {
        guard major == other.major else { return nil }
        return try? amount.scaled(
            by: Amount(whole: other.minorUnit?.count ?? 1), over: Amount(whole: minorUnit?.count ?? 1))
    }

    package var decimals: Int {
        switch code {
        case "JPY", "KRW", "VND", "CLP", "ISK", "PYG", "UGX", "XAF", "XOF": 0
        case "KWD", "BHD", "OMR", "JOD", "TND": 3
        // A hundredth of one of these is real money.
        case "BTC", "ETH", "XAU", "XPD", "XPT": 8
        default: 2
        }
    }

    /// The symbol that names this currency alone, anywhere in the world.
    package var internationalSymbol: String {
        switch code {
        case "USD": "$"
        case "EUR": "€"
        case "GBP": "£"
        case "JPY": "¥"
        case "INR": "₹"
        case "KRW": "₩"
        case "ILS": "₪"
        case "VND": "₫"
        case "PHP": "₱"
        case "CNY": "CN¥"
        case "CAD": "CA$"
        case "AUD": "A$"
        case "NZD": "NZ$"
        case "HKD": "HK$"
        case "MXN": "MX$"
        case "TWD": "NT$"
        case "BRL": "R$"
        default: code
        }
    }

    /// The symbol to use where the reader's own currency has taken the international one.
    var qualifiedSymbol: String {
        switch code {
        case "USD": "US$"
        case "JPY": "JP¥"
        default: code
        }
    }
}

/// The signs and codes that a person may type beside a price.
extension Currency {
    /// Whether the word could name a currency: `EUR`, `€`, `CA$`, or the `p` of pence and the `c` of cents.
    package static func mayBeSign(_ word: String) -> Bool {
        typed(word) != nil || !word.isASCII || word.hasSuffix("$") || ["p", "c"].contains(word.lowercased())
    }

    /// The unit of this currency that the sign names, if it names one. A bare `$` or `¥` names any that is written so.
    package func unit(signed sign: String) -> Currency? {
        if let code = Self.typed(sign) { return code.major == major ? code : nil }
        let minor = minorUnit == nil ? usualMinorUnit : self
        if minor?.minorUnit?.suffix == sign.lowercased() { return minor }
        return major.internationalSymbol.hasSuffix(sign) || major.qualifiedSymbol == sign ? major : nil
    }
}
