import Alerts
import Formats
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct AlertsFileTests {
    private static let sample = "# Mine\nAAPL above 350 # sell\nBTC-USD\tbelow 80.000,5\n@holdings move 2,5 %\n"

    @Test func howeverItIsSavedItReadsTheSame() {
        for save in savings {
            let alerts = AlertList(TextFile(save(Self.sample))).alerts.map { $0.text.lowercased() }
            #expect(alerts == ["aapl above 350", "btc-usd below 80000.5", "@holdings move 2.5%"])
        }
    }

    @Test(arguments: [
        ("AAPL above", "level is missing"), ("AAPL above 80 000", "no spaces"), ("AAPL", "a symbol and a level"),
        ("AAPL up $5", "takes a percentage"), ("AAPL 350 then sell", "not a level"), ("AAPL above 1e14k", "too large"),
        ("AAPL abve 5", "did you mean 'above'"),
        ("AAPL above 5%", "use move"), ("AAPL above 35o", "not a level"), ("AAPL above 80,000", "ambiguous"),
        ("AAPL move -2%", "either way"), ("AAPL move +2%", "either way"), ("350 above AAPL", "not a symbol"),
    ])
    func aBadLineIsReportedAndTheOthersWork(line: String, cause: String) throws {
        let rig = try Rig(alerts: "\n\(line)\nAAPL above 50\n")
        rig.feed("AAPL", each: "49 51")
        #expect(rig.fired == ["51"])
        for report in [rig.command("alert").errors, rig.command().errors, rig.command("doctor").output] {
            #expect(report.contains("alerts:2: "))
            #expect(report.contains(cause))
        }
        #expect(rig.command(["alert"] + line.words).status == 2)
    }

    @Test func editsKeepCommentsAndBadLines() throws {
        let rig = try Rig(alerts: Self.sample + "what?\n")
        rig.list("MSFT", Market.Listing(price: "1"))
        for _ in 1...2 { rig.command("alert", "msft", "below", "0,5") }
        rig.command("alert", "remove", "aapl")
        #expect(rig.command("alert", "NOPE", "above", "1").errors.contains("unknown symbol NOPE"))
        #expect(rig.command("alert", "remove", "aapl").status == 1)
        #expect(
            rig.text(of: Rig.alerts) == Self.sample.replacing("AAPL above 350 ", with: "") + "what?\nMSFT below 0.5\n")
    }

    @Test func thereIsALimit() throws {
        let full = (1...200).map { "A above \($0)\n" }.joined()
        let rig = try Rig(alerts: full)
        #expect(rig.command("alert", "@b", "above", "1").errors.contains("at most 200"))
        #expect(rig.text(of: Rig.alerts) == full)
        #expect(AlertList(TextFile(Array((full + "B above 1").utf8))).faults.map(\.line) == [201])
    }

    @Test(arguments: [
        (["X above 350 # take profit"], "X above 350  # take profit", "X is above $350.00: take profit"),
        (
            ["X", "above", "350", "#", "<b>1.500</b>"], "X above 350  # <b>1.500</b>",
            "X is above $350.00: <b>1.500</b>"
        ),
        (["move 2% #look\nY above 1"], "move 2%  #look Y above 1", "X is up 2%: look Y above 1"),
        (
            ["@holdings above 3500 # sell at 3500"], "@holdings above 3500  # sell at 3500",
            "Holdings is above your level: sell at ***"
        ),
        (
            ["@holdings above 3500 # ３５００ 三千 sell"], "@holdings above 3500  # ３５００ 三千 sell",
            "Holdings is above your level: *** *** sell"
        ),
    ])
    func aRemarkIsKeptAndIsInTheNotice(operands: [String], line: String, title: String) throws {
        let rig = try Rig(alerts: "", favorites: "X")
        try rig.write("X 10", to: Sandbox.holdings)
        rig.list("X", Market.Listing(price: "340", close: "340"))
        for _ in 1...2 { rig.command(["alert", "--locale", "de_DE"] + operands) }
        #expect(rig.text(of: Rig.alerts) == line + "\n")
        rig.list("X", Market.Listing(price: "351", close: "340"))
        try rig.force("X")
        #expect(rig.notices.value.map(\.title) == [title])
    }

    @Test func anAdvisedCommandKeepsTheRemark() throws {
        let rig = try Rig(alerts: "")
        rig.list("HSBA.L", Market.Listing(price: "1545", close: "1540", currency: "GBp"))
        rig.command(try rig.command("alert", "HSBA.L below 14 # buy").advisedCommands[0])
        #expect(rig.text(of: Rig.alerts) == "HSBA.L below 1400  # buy\n")
    }
}
