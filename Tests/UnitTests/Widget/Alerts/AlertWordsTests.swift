import Formats
import Testing

@testable import Support

/// An alert means the same in the command, in the file and in `browse`.
@Suite(.bounded)
struct AlertWordsTests {
    private static let phrases = [
        ("AAPL > 350", "AAPL above 350"), ("AAPL>=350", "AAPL above 350"), ("aapl OVER 350", "AAPL above 350"),
        ("AAPL <300", "AAPL below 300"), ("AAPL under 300", "AAPL below 300"), ("AAPL 350", "AAPL above 350"),
        ("AAPL 300,5", "AAPL below 300.5"), ("AAPL $356", "AAPL above 356"), ("AAPL above 356 usd", "AAPL above 356"),
        ("AAPL $1.5k", "AAPL above 1500"), ("AAPL under US$ 300", "AAPL below 300"), ("AAPL 1M", "AAPL above 1000000"),
        ("HSBA.L 960p", "HSBA.L below 960"), ("HSBA.L £9.60", "HSBA.L below 960"),
        ("HSBA.L over 10,5 GBP", "HSBA.L above 1050"), ("FUND.L 960p", "FUND.L above 9.6"),
        ("SHOP.TO $120", "SHOP.TO above 120"), ("SAP.DE 0,3k €", "SAP.DE above 300"), ("AAPL up 5%", "AAPL up 5%"),
        ("AAPL down 2,5 %", "AAPL down 2.5%"), ("AAPL 5%", "AAPL move 5%"), ("MOVE 5", "MOVE below 5"),
        ("UP up 5%", "UP up 5%"), ("AAPL below -5", "AAPL below -5"),
    ]

    private func rig(alerts: String = "") throws -> Rig {
        let rig = try Rig(alerts: alerts)
        for (name, price, currency) in [
            ("AAPL", "340", "USD"), ("HSBA.L", "990", "GBp"), ("FUND.L", "3", "GBP"), ("SHOP.TO", "100", "CAD"),
            ("SAP.DE", "220", "EUR"), ("MOVE", "9", "USD"), ("UP", "1", "USD"),
        ] {
            rig.feed(name, price, #""previousClose":\#(price),"currency":"\#(currency)""#)
        }
        return rig
    }

    private func meanings(in rig: Rig) -> [String] {
        rig.command("alert", "--json").json.elements.map { row in
            ["symbol", "condition", "level"].map { row[$0].string ?? row[$0].text }.joined(by: " ")
        }
    }

    @Test(arguments: phrases)
    func theCommandWritesThePlainFormAndRemovesByEither(typed: String, plain: String) throws {
        let rig = try rig(alerts: "AAPL above 1\n")
        for words in [typed, plain] {
            rig.command(["alert"] + typed.words)
            #expect(rig.text(of: Rig.alerts) == "AAPL above 1\n\(plain)\n")
            #expect(rig.command(["alert", "remove"] + words.words).output == "Removed \(plain)\n")
            #expect(rig.text(of: Rig.alerts) == "AAPL above 1\n")
        }
    }

    @Test(arguments: phrases)
    func theFileTakesTheSameWordsAndIsLeftAsItWasTyped(typed: String, plain: String) throws {
        let rig = try rig(alerts: typed + " # why")
        #expect(meanings(in: rig) == [plain.replacing("%", with: "")])
        #expect(rig.text(of: Rig.alerts) == typed + " # why")
        rig.command(["alert", "remove"] + plain.words)
        #expect(rig.text(of: Rig.alerts).trimmed == "# why")
    }

    @Test(arguments: phrases.filter { $0.0.hasPrefix("AAPL ") })
    func soDoesTheFormInBrowse(typed: String, plain: String) throws {
        let rig = try rig()
        let popup = Popup(rig.world)
        popup.type("A" + typed.dropFirst(5))
        popup.press(.enter)
        #expect(rig.text(of: Rig.alerts) == plain + "\n")
        popup.type("remove " + typed.dropFirst(5))
        popup.press(.enter)
        #expect(rig.text(of: Rig.alerts).isEmpty)
    }

    @Test func aBareLevelInTheFileKeepsTheSideThatItStartedOn() throws {
        let rig = try rig(alerts: "AAPL 350")
        rig.feed("AAPL", each: "351 360 349 340 352")
        #expect(rig.notices.value.map(\.title) == ["AAPL is above $350.00", "AAPL is above $350.00"])
        #expect(rig.fired == ["351", "352"])
        #expect(rig.command("--for", "json").json[0]["alert"].string == "above 350")
        rig.command("alert", "seen")
        #expect(!rig.line().contains("⚑"))
    }

    @Test(arguments: ["AAPL €350", "AAPL above 350 EUR", "AAPL 960p", "HSBA.L $12", "SHOP.TO US$120"])
    func anotherCurrencyIsRefusedOrInTheFileNamed(typed: String) throws {
        let rig = try rig()
        let result = rig.command(["alert"] + typed.words)
        #expect(result.status == 1 && result.errors.contains("is priced in"))
        #expect(rig.text(of: Rig.alerts).isEmpty)
        try rig.write(typed, to: Rig.alerts)
        rig.feed(typed.words[0], each: "1 2000")
        #expect(rig.fired == [])
        for command in ["alert", "doctor"] { #expect(rig.command(command).output.contains("is priced in")) }
    }

    @Test(arguments: [("up", ["105"]), ("down", ["94"])])
    func aMoveCanCountOneWay(way: String, fired: [String]) throws {
        let rig = try Rig(alerts: "AAPL \(way) 5%")
        rig.feed("AAPL", each: "100 105 94 106", #""previousClose":100"#)
        #expect(rig.fired == fired)
    }

    @Test func whatCannotBeToldIsAskedFor() throws {
        let rig = try rig()
        #expect(rig.command("alert", "@new", "350").errors.contains("Write above or below"))
        #expect(rig.command("alert", "AAPL").errors.contains("put >, < and $ in single quotes"))
        #expect(rig.command("alert", "remove", "AAPL", "above", "2").status == 1)
    }

    @Test(arguments: ["up 350", "down 300"])
    func upOrDownWithABareNumberIsNotTakenForAPercentage(terms: String) throws {
        let result = try rig().command(["alert", "AAPL"] + terms.words)
        #expect(result.status != 0 && result.errors.contains("for a price, use above or below"))
    }
}
