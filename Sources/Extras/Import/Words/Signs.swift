import Formats
import Prices

/// What stands beside a number, or in its heading, to give its unit.
enum Signs {
    /// Windows writes the euro sign as the byte 0x80, which reaches us as the character of that number.
    private static let codes: [String: String] = [
        "€": "EUR", "\u{80}": "EUR", "EURO": "EUR", "£": "GBP", "PENCE": "GBp", "₹": "INR", "RS": "INR", "R$": "BRL",
        "US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD",
    ]

    /// The signs that several currencies share, in capitals.
    static let shared: Set<String> = ["$", "¥", "KR"]

    /// What may follow a number of shares, in capitals.
    static let pieces: Set<String> = ["ST", "STK", "STCK", "SHARES", "UNITS"]

    /// The currency that a code or a sign names beyond doubt.
    static func currency(_ word: String) -> Currency? {
        word == "p" ? Currency("GBp") : Exchanges.currency(codes[word.asciiUppercased] ?? word)
    }
}
