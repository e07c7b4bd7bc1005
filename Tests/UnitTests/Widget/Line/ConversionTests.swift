import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct ConversionTests {
    private func rig(_ settings: String = #""convert":true"#) throws -> Rig {
        let rig = try Rig(
            favorites: "AAPL HSBA.L ^GSPC BTC-USD EURUSD=X SAP.DE", settings: #"{"currency":"EUR",\#(settings)}"#)
        rig.list("AAPL", Market.Listing(price: "250", close: "200"))
        rig.list("HSBA.L", Market.Listing(price: "1000", close: "1000", currency: "GBp"))
        rig.list("^GSPC", Market.Listing(price: "6000", close: "6000", type: "INDEX"))
        rig.list("BTC-USD", Market.Listing(price: "100000", close: "100000", type: "CRYPTOCURRENCY"))
        rig.list("SAP.DE", Market.Listing(price: "210", close: "210", currency: "EUR"))
        rig.list("EURUSD=X", Market.Listing(price: "1.25", close: "1.25", type: "CURRENCY"))
        rig.list("GBPUSD=X", Market.Listing(price: "1.5", close: "1.5", type: "CURRENCY"))
        rig.run(for: 2)
        return rig
    }

    private func line(_ rig: Rig, _ format: String) -> String {
        rig.command("--for", "plain", "--format", format).output.trimmed
    }

    @Test func pricesAreConvertedWithTheirSignAndNothingElseIs() throws {
        let rig = try rig()
        #expect(line(rig, "{short}") == "€200.00  €12.00  6,000.0  €80,000  1.2500  €210.00")
        #expect(line(rig, "{price} {change} {percent}").hasPrefix("€200.00 +€40.00 25.00%  €12.00 "))
        let row = rig.command("--for", "json").json[0]
        #expect(
            [row["price"].text, row["currency"].string, row["text"].string] == ["250", "USD", "AAPL €200.00 ▲25.00%"])
        for table in [rig.command("--for", "waybar").json["tooltip"].string ?? "", rig.command("list").output] {
            #expect(table.contains("$250.00") && table.contains("1,000.00p") && !table.contains("€200"))
        }
    }

    @Test(arguments: [
        (#""symbols":{"AAPL":{"convert":true}}"#, "€200.00  1,000.0p"),
        (#""convert":true,"symbols":{"AAPL":{"convert":false}}"#, "250.00  €12.00"),
    ])
    func aSymbolsOwnSettingWins(settings: String, start: String) throws {
        let rig = try rig(settings)
        #expect(line(rig, "{short}").hasPrefix(start))
        #expect(rig.requests().contains { $0.request.symbols.contains("GBPUSD=X") } == start.contains("€12"))
    }

    @Test func withoutAFreshRateAPriceHasItsOwnSignInEveryFormat() throws {
        let rig = try rig()
        rig.list("EURUSD=X", Market.Listing(price: "0"))
        rig.run(for: 4 * minute)
        #expect(line(rig, "{short}").hasPrefix("$250.00  1,000.0p  6,000.0  $100,000  "))
        #expect(line(rig, "{number}").hasPrefix("$250.00  1,000.00p  6,000.00  $100,000.00  "))
    }

    @Test(arguments: [("AAPL", "250.05", "€200.0\u{1B}[32m4"), ("EURUSD=X", "1.2501", "€\u{1B}[31m199.98")])
    func theHighlightIsOnTheDigitsThatChangedInWhatIsShown(name: String, price: String, shown: String) throws {
        let rig = try rig()
        rig.list(name, Market.Listing(price: price, close: "1.25", type: name == "AAPL" ? "EQUITY" : "CURRENCY"))
        rig.run(for: 15)
        let line = rig.command("--symbols", "AAPL", "--format", "{price}").output
        #expect(line.hasPrefix(shown), "\(line.debugDescription)")
    }

    @Test func anAlertsLevelStaysInTheListingsUnit() throws {
        let rig = try rig()
        rig.command("alert", "AAPL", "above", "251")
        rig.list("AAPL", Market.Listing(price: "252", close: "200"))
        rig.run(for: 15)
        #expect(rig.line().hasPrefix("⚑ AAPL €201.60") && rig.notices.value.map(\.title) == ["AAPL is above $251.00"])
        #expect(rig.command("--for", "waybar").json["tooltip"].string?.contains("above $251.00") == true)
    }

    @Test(arguments: [#"{"convert":true}"#, #"{"symbols":{"AAPL":{"convert":true}}}"#])
    func withNoCurrencyTheSettingsGetAWarning(settings: String) throws {
        #expect(
            try Rig(settings: settings).command().errors.contains(":1: 'convert' does nothing until you set 'currency'")
        )
    }

    @Test func theDemoConverts() throws {
        let line = try rig().command("--demo", "--symbols", "AAPL,HSBA.L", "--for", "plain").output
        #expect(line.contains(/AAPL €.*HSBA €/), "\(line)")
    }

    @Test func aConvertedPriceKeepsItsSignInEveryField() throws {
        let rig = try rig()
        for format in ["{price}", "{number}", "{short}"] { #expect(line(rig, format).hasPrefix("€200.00  ")) }
    }
}
