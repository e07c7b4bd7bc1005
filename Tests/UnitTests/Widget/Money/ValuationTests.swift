import Money
import Posix
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct ValuationTests {
    private func lookUp(_ quotes: Quote...) -> (Symbol) -> Reading? {
        { symbol in
            quotes.first { $0.symbol == symbol }.flatMap { Reading(.quote($0), at: monday, extendedHours: true) }
        }
    }

    private func holding(_ shares: String, of name: String, at price: String, _ currency: String) throws -> PaperAccount
    {
        var account = PaperAccount(cash: try amount("500"))
        let trade = try Trade(
            .buy, symbol(name), shares: amount(shares), price: amount(price), currency: #require(Currency(currency)),
            rate: .one, time: monday - 9 * day, total: amount("500"))
        try account.apply(trade)
        return account
    }

    @Test(arguments: [
        ("GBp", "USD", "0.0132"), ("GBp", "EUR", "0.012"), ("GBp", "GBP", "0.01"), ("USD", "JPY", "150"),
        ("JPY", "GBp", "0.505050505050505051"), ("CHF", "CHF", "1"), ("CHF", "EUR", nil),
    ])
    func aRateGoesByWayOfTheDollar(from: String, to: String, expected: String?) throws {
        let prices = try lookUp(quote("GBPUSD=X", "1.32"), quote("EURUSD=X", "1.10"), quote("JPY=X", "150"))
        let rate = try ExchangeRate(from: #require(Currency(from)), to: #require(Currency(to)), reading: prices)
        #expect(rate?.value.text == expected)
    }

    @Test func penceAreValuedInEuros() throws {
        let prices = try lookUp(
            quote("HSBA.L", "990", currency: "GBp"), quote("GBPUSD=X", "1.32"), quote("EURUSD=X", "1.10"))
        let euro = try #require(Currency("EUR"))
        let valuation = Valuation(
            try holding("1000", of: "HSBA.L", at: "700", "GBp").portfolio(at: monday), in: euro, at: monday,
            on: .system, reading: prices)
        #expect(valuation.netWorth?.text == "11880")
        #expect(valuation.total(at: monday, splitsDay: false)?.currency == euro)
    }

    @Test func aSumTooLargeToHoldIsUnknown() throws {
        let account = try holding("1e9", of: "A", at: "1", "USD")
        let valuation = Valuation(
            account.portfolio(at: monday), in: .dollar, at: monday, on: .system, reading: lookUp(try quote("A", "1e9")))
        #expect(valuation.rows.map(\.value) == [nil])
        #expect(valuation.total(at: monday, splitsDay: false) == nil)
    }
}
