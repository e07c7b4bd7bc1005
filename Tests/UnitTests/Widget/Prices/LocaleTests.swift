import Foundation
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct LocaleTests {
    @Test(arguments: [
        ("en_US", "USD", "$1,234,567.50"), ("en_GB.UTF-8", "GBP", "£1,234,567.50"), ("en_IN", "INR", "₹12,34,567.50"),
        ("de_DE.UTF-8", "USD", "1.234.567,50 $"), ("de_DE@euro", "EUR", "1.234.567,50 €"),
        ("de_CH", "CHF", "CHF 1’234’567.50"),
        ("fr_FR", "EUR", "1 234 567,50 €"), ("ro_RO", "RON", "1.234.567,50 RON"), ("cs_CZ", "CZK", "1 234 567,50 Kč"),
        ("pt-br", "BRL", "R$ 1.234.567,50"), ("ja_JP", "CNY", "CN¥1,234,567.50"), ("zh_CN", "JPY", "JP¥1,234,567.50"),
        ("ar_AE", "AED", "1,234,567.50 AED"), ("ms_MY", "MYR", "RM 1,234,567.50"), ("en_CA", "USD", "US$1,234,567.50"),
        ("en_CA", "CAD", "$1,234,567.50"), ("cs_CS", "CZK", "1 234 567,50 Kč"), ("xx_YY", "USD", "$1,234,567.50"),
        ("POSIX", "USD", "$1,234,567.50"), ("zh_TW", "USD", "US$1,234,567.50"), ("@|.", "USD", "$1,234,567.50"),
    ])
    func examples(locale: String, currency: String, expected: String) throws {
        #expect(
            NumberStyle(locale: locale).text(try amount("1234567.5"), decimals: 2, currency: Currency(currency))
                == expected)
    }

    @Test func percentagesBadgesAndASCII() throws {
        #expect(NumberStyle(locale: "de_DE").percentText(try amount("-1.5")) == "1,50%")
        #expect(
            ["de_DE", "en_IN", "ar_AE", "C"].map { NumberStyle(locale: $0).badgeSymbol } == ["€", "₹", "AED", "$"])
        #expect(
            NumberStyle(locale: "de_CH").ascii.text(try amount("1234"), decimals: 0, currency: Currency("EUR"))
                == "EUR 1'234")
    }

    @Test func everyLocaleAgreesWithNumberFormatter() throws {
        /// Whether the symbol leads, and the number with plain spaces.
        func parts(_ text: String) -> (leads: Bool, number: String) {
            let scalars = text.unicodeScalars.filter { $0.properties.generalCategory != .format }
            let plain = scalars.map { $0.properties.isWhitespace ? " " : $0 == "،" ? "," : String($0) }.joined()
            return (plain.first?.isNumber == false, plain.trimmingCharacters(in: CharacterSet.decimalDigits.inverted))
        }
        // Cape Verde's decimal mark is its currency's sign, which we do not use.
        // For the others, Foundation's own two formatters disagree, and the table follows `FormatStyle`.
        for locale in Locale.availableIdentifiers where !locale.contains(/_CV$|^kea|^ff_Latn_|^en_BG|POSIX/) {
            let (style, formatter) = (NumberStyle(locale: locale), NumberFormatter())
            formatter.locale = Locale(identifier: locale + "@numbers=latn")
            formatter.numberStyle = .currency
            formatter.currencyCode = "INR"
            // On Linux the formatter loses a second group size, so it is compared only below where that shows.
            for number in ["0.5", "1234.5", "98765.25"] + (style.groupSize == 3 ? ["1234567890.75"] : []) {
                let expected = parts(try #require(formatter.string(from: NSDecimalNumber(string: number))))
                #expect(
                    parts(style.text(try amount(number), decimals: 2, currency: Currency("INR"))) == expected,
                    "\(locale)")
            }
        }
    }

    @Test func noTwoCurrenciesShareASymbol() {
        let currencies = Locale.commonISOCurrencyCodes.compactMap(Currency.init)
        for locale in Locale.availableIdentifiers {
            let symbols = currencies.map(NumberStyle(locale: locale).symbol(for:))
            #expect(
                Set(symbols).count == currencies.count, "\(locale)"
            )
            #expect(
                symbols.allSatisfy { (1...3).contains($0.count) }, "\(locale)"
            )
            #expect(!symbols.joined().unicodeScalars.contains { (0x590...0x8FF).contains($0.value) }, "\(locale)")
        }
    }
}
