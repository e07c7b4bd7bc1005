import Foundation
import Line
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct NumberTests {
    @Test(arguments: [
        ("AAPL", "336.64", "USD", "$336.64"), ("AAPL", "1.005", "USD", "$1.01"), ("AAPL", "-2.675", "USD", "-$2.68"),
        ("AAPL", "999.995", "USD", "$1,000.00"), ("X", "0.5", "USD", "$0.500"), ("X", "0.0000957", "USD", "$0.0000957"),
        ("X", "9.57e-12", "USD", "$0.00000000000957"), ("X", "1e14", "USD", "$100,000,000,000,000.00"),
        ("^GSPC", "6910.39", "USD", "6,910.39"), ("^N225", "38000.5", "JPY", "38,000.50"),
        ("EURUSD=X", "1.0847", "USD", "1.0847"),
        ("HSBA.L", "1545.2", "GBp", "1,545.20p"), ("VUSA.L", "85.2", "GBP", "£85.20"),
        ("7203.T", "3102", "JPY", "¥3,102"),
        ("SHOP.TO", "12", "CAD", "CA$12.00"), ("NESN.SW", "12", "CHF", "CHF 12.00"),
    ])
    func price(name: String, price: String, currency: String, expected: String) throws {
        #expect(
            Fields(ticker(try quote(name, price, currency: currency)), style: TickerStyle(), now: monday)[.price].text
                == expected)
    }

    @Test func aSettingBeatsAHintWhichBeatsTheCurrency() throws {
        var yen = try quote("7203.T", "0.004", currency: "JPY")
        yen.decimals = 2
        #expect(yen.decimals(for: try amount("3102"), setting: nil) == 2)
        #expect(yen.decimals(for: yen.price, setting: nil) == 5)
        #expect(yen.decimals(for: yen.price, setting: 0) == 0)
    }

    @Test(arguments: [
        ("999999.4", "$999,999"), ("999999.5", "$1.00M"), ("999994999", "$999.99M"), ("999996000", "$1.00B"),
        ("999995000000", "$1.00T"), ("3670000000000", "$3.67T"), ("999999000000000", "$1,000.00T"),
    ])
    func roundingCarriesALargeSumIntoTheNextUnit(sum: String, expected: String) throws {
        #expect(NumberStyle().shortText(try amount(sum), currency: .dollar) == expected)
    }

    @Test func zeroHasNoSign() throws {
        #expect(NumberStyle().text(try amount("-0.004"), decimals: 2) == "0.00")
        #expect(NumberStyle().signedText(try amount("0.004"), decimals: 2, currency: .dollar) == "$0.00")
    }

    @Test func percentagesRoundInDecimal() throws {
        #expect(try amount("100.125").percent(from: amount("100"))?.text == "0.13")
        #expect(try amount("-5").percent(from: amount("-10"))?.text == "50")
        #expect(try amount("5").percent(from: .zero) == nil)
        #expect(try amount("9e14").percent(from: amount("1e-18")) == nil)
    }

    @Test(arguments: [
        "", "-", ".", "abc", "1,5", "1e", "inf", "nan", "0x10", "1e308", "1e-320", "1e15", "1e99999", "1.2.3",
    ])
    func notAnAmount(text: String) { #expect(Amount(text) == nil) }

    @Test func roundingAndSubtractionAgreeWithDecimal() throws {
        var random = Seeded(state: 1)
        for _ in 0..<2_000 {
            let texts = (0..<2).map { _ in "\(random.int(-99_999_999...99_999_999))e-\(random.int(0...9))" }
            let decimals = random.int(0...8)
            var exact = try #require(Decimal(string: texts[0])) - #require(Decimal(string: texts[1]))
            var rounded = Decimal()
            NSDecimalRound(&rounded, &exact, decimals, .plain)
            #expect(try Decimal(string: (amount(texts[0]) - amount(texts[1])).rounded(to: decimals).text) == rounded)
        }
    }

    @Test(arguments: [
        ("brk.b", "BRK-B"), ("BRK/A", "BRK-A"), ("bt-a.l", "BT-A.L"), ("m&m.ns", "M&M.NS"), ("7203.t", "7203.T"),
        ("@Temp", "@Temp"),
    ])
    func spelling(typed: String, expected: String) { #expect(Symbol(typed)?.text == expected) }

    @Test(arguments: [
        "", "^", "@", "..", "-x", "A B", "A/B/C", "A\u{1B}", "$(id)", "ÄPFEL", String(repeating: "A", count: 33),
    ])
    func notASymbol(text: String) { #expect(Symbol(text) == nil) }

    @Test(arguments: [
        ("88.40", "88.4"), ("88,40", "88.4"), ("1.500", "1.5"), ("1,500.25", "1500.25"), ("1.500,25", "1500.25"),
        ("1,500,000", "1500000"), ("1.500.000", "1500000"), ("12,34,567.5", "1234567.5"), ("1'500", "1500"),
        ("1 500,250", "1500.25"), ("0,500", "0.5"), ("1234,567", "1234.567"), ("-2,5", "-2.5"), (" .5 ", "0.5"),
        ("1e3", "1000"),
        ("1,500", nil), ("-1,500", nil), ("+1,500", nil), ("1,5,0", nil), ("1.5.0", nil), ("1,50.25", nil),
        ("1.500,2,5", nil),
        ("1 5", nil), (",", nil),
    ])
    func typedNumbers(text: String, expected: String?) { #expect((try? TypedNumber(text))?.value.text == expected) }
}
