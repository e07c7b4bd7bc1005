import Formats
import Prices
import Testing

@testable import Support

/// Adds up random holdings in several currencies.
@Suite(.bounded, .slow)
struct HoldingsPropertyTests {
    @Test(arguments: ["USD", "EUR", "GBP", "JPY", "KWD", "KRW"])
    func theRowsAddUpToTheTotal(currency: String) throws {
        let dollars = [
            "USD": 1, "EUR": 1.1637, "GBP": 1.3412, "GBp": 0.013412, "JPY": 1 / 157.31, "KWD": 1 / 0.3061,
            "KRW": 1 / 1343.43,
        ]
        var random = Seeded(state: 15)
        for _ in 0..<20 {
            let rig = try Rig(favorites: "@holdings", settings: #"{"currency":"\#(currency)"}"#)
            try rig.write("", to: Sandbox.holdings)
            for (name, rate) in [
                ("EURUSD=X", "1.1637"), ("GBPUSD=X", "1.3412"), ("JPY=X", "157.31"), ("KWD=X", "0.3061"),
                ("KRW=X", "1343.43"),
            ] {
                rig.feed(name, rate, #""previousClose":\#(rate)9"#)
            }
            var (rows, worth) = ([String](), 0.0)
            for index in 0..<random.int(1...8) {
                let (unit, paid) = (random.pick(dollars.keys.sorted()), random.pick(dollars.keys.sorted()))
                let (price, shares) = (
                    Double(random.int(10_000...99_999)) / 100, Double(random.int(-999...99_999)) / 1_000
                )
                rig.feed("S\(index)", "\(price)", #""previousClose":\#(price + 1),"currency":"\#(unit)""#)
                rows += ["S\(index) \(shares) @ \(random.int(1...900)) \(paid)", "cash \(index).25 \(paid)"]
                worth += try shares * price * #require(dollars[unit]) + (Double(index) + 0.25) * #require(dollars[paid])
            }
            try rig.write(rows.joined(by: "\n"), to: Sandbox.holdings)
            let json = rig.command("holdings", "--json").json
            for key in ["value", "dayChange", "gain"] {
                let parts = json["positions"].elements + (key == "gain" ? [] : json["cash"].elements)
                let total = try #require(json[key].amount)
                #expect(parts.map { $0[key].amount }.total == total)
            }
            let value = try #require(json["value"].double)
            let lastPlace = currency == "JPY" || currency == "KRW" ? 1 : 0.01
            #expect(try abs(value - worth / #require(dollars[currency])) <= Double(rows.count) * lastPlace / 2)
            #expect(rig.command("--for", "json").json[0]["price"] == json["value"])
        }
    }
}
