import Formats
import Testing

@testable import Support

/// Where two readings fit, neither is saved, and each is offered as a command that works.
@Suite(.bounded)
struct QuestionTests {
    private func rig(holdings: String = "", locale: String = "en_US") throws -> Rig {
        let rig = try Rig(favorites: "", settings: #"{"locale":"\#(locale)"}"#)
        try rig.write(holdings, to: Sandbox.holdings)
        rig.serve(
            Security.all + [Security("HSBA.L", 1545, "GBp", "HSBC"), Security("BTC-EUR", 90_000, "EUR", "Bitcoin")])
        return rig
    }

    private func saved(in rig: Rig) -> String {
        (rig.lots + rig.text(of: Rig.alerts).pieces { $0 == "\n" }).joined(by: "; ")
    }

    @Test(arguments: [
        ("de_DE", "", "hold SAP.DE 1.500", ["SAP.DE 1500", "SAP.DE 1.5"]),
        ("de_DE", "", "hold SAP.DE 2 --cost €1.234", ["SAP.DE 2 @ 1234 EUR", "SAP.DE 2 @ 1.234 EUR"]),
        ("de_DE", "", "alert BTC-EUR below 80.000", ["BTC-EUR below 80000", "BTC-EUR below 80"]),
        ("en_US", "", "hold HSBA.L 1000 --cost 6.12", ["HSBA.L 1000 @ 6.12 GBP", "HSBA.L 1000 @ 6.12 GBp"]),
        ("en_US", "", "alert HSBA.L below 14", ["HSBA.L below 1400", "HSBA.L below 14"]),
        ("en_US", "AAPL 10\n[my broker]\nAAPL 100", "hold AAPL 95", ["AAPL 95; AAPL 100", "AAPL 10; AAPL 95"]),
        ("en_US", "[a]\nAAPL 10\n[b]\nAAPL 100", "hold AAPL 0", ["AAPL 100", "AAPL 10"]),
    ])
    func eachReadingIsACommandThatWorks(locale: String, holdings: String, command: String, results: [String]) throws {
        let asking = try rig(holdings: holdings, locale: locale)
        let before = saved(in: asking)
        let refusal = asking.command(command.words)
        #expect(refusal.status == 1 && saved(in: asking) == before)
        let outcomes = try refusal.advisedCommands.map { advised in
            let rig = try rig(holdings: holdings, locale: locale)
            #expect(rig.command(advised).status == 0)
            return saved(in: rig)
        }
        #expect(outcomes == results)
    }

    @Test func eachReadingSaysWhatItComesTo() throws {
        #expect(
            try rig(holdings: "AAPL 10\n[broker]\nAAPL 100").command("hold", "AAPL", "95").errors == """
                tickline: AAPL is held in several places; nothing was changed
                For the rows outside every account, which leaves 195 shares of AAPL, worth $50,700.00:
                  tickline hold AAPL 95 --account ''
                For [broker], which leaves 105 shares of AAPL, worth $27,300.00:
                  tickline hold AAPL 95 --account broker

                """)
    }

    @Test(arguments: [
        ("612p", "612 GBp"), ("£6.12", "6.12 GBP"), ("6.12p", "6.12 GBp"), ("612", "612 GBp"), ("7,10 €", "7.1 EUR"),
    ])
    func aCostWithOneReadingIsTaken(typed: String, saved: String) throws {
        let rig = try rig()
        #expect(rig.command("hold", "HSBA.L", "1000", "--cost", typed).errors == "")
        #expect(rig.lots == ["HSBA.L 1000 @ " + saved])
    }

    @Test func aFileKeepsItsMeaningInEveryLocale() throws {
        let json = try rig(holdings: "SAP.DE 1.500", locale: "de_DE").command("holdings", "--json").json
        #expect(json["positions"][0]["shares"].text == "1.5")
    }

    @Test(arguments: ["hold HSBA.L 1000 --cost 6.12", "alert HSBA.L below 14", "import - --currency GBP", "import -"])
    func whatOnlyAPriceCouldCheckIsNotSavedWhileProvidersFail(command: String) throws {
        let rig = try rig()
        rig.intercept { _ in .reply(429, "") }
        let table = command.hasSuffix("GBP") ? "Symbol,Qty\nTSCO,1000" : "Ticker,Shares,Avg Cost\nTSCO.L,200,3.50"
        #expect(rig.command(command.words, input: table).status == 1)
        #expect(saved(in: rig) == "")
    }

    @Test func hiddenAmountsMaskTheSumsAndLeaveTheCommandsWhole() throws {
        let rig = try rig(holdings: "[isa2026]\nAAPL 777\n[b]\nAAPL 777")
        rig.command("hide", "amounts")
        let refusal = rig.command("hold", "AAPL", "5")
        #expect(!refusal.errors.contains("78") && !refusal.errors.contains("203"))
        #expect(try refusal.advisedCommands[0] == ["hold", "AAPL", "5", "--account", "isa2026"])
    }
}
