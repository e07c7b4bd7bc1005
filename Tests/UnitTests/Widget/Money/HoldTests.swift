import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct HoldTests {
    private let firstCopy = ".local/share/tickline/holdings-2026-10-05-1"

    private func rig(_ holdings: String) throws -> Rig {
        let rig = try Rig(holdings: holdings)
        rig.list("AAPL", Market.Listing(price: "340", close: "340"))
        rig.list("OPT", Market.Listing(price: "25", type: "OPTION"))
        return rig
    }

    @Test func aPlusAddsALotAndASmallerCountKeepsTheAverageCost() throws {
        let rig = try rig("AAPL 100 @150 # core\n")
        #expect(
            rig.command("hold", "AAPL", "+10", "--cost", "345").output.hasPrefix(
                "Added 10 shares of AAPL at $345.00 each\nHolding 110 shares of AAPL\nAAPL Corp"))
        let both = "AAPL 100 @150 # core\nAAPL       +10      @ 345 USD  2026-10-05\n"
        #expect(rig.text(of: Sandbox.holdings) == both)
        #expect(rig.command("hold", "AAPL", "95").output.contains("kept as /home/" + firstCopy))
        #expect(rig.holdingsRows == ["AAPL 95 @ 167.72727273 USD 2026-10-05 # core"])
        #expect(rig.text(of: firstCopy) == both)
    }

    @Test(arguments: [
        ("AAPL 100 @ 150", "120", ["AAPL 100 @ 150", "AAPL 20 2026-10-05"]),
        ("AAPL 100", "120", ["AAPL 120 2026-10-05"]),
        ("AAPL 60 @ 150\nAAPL 40 @@ 9 EUR", "100", ["AAPL 60 @ 150 USD 2026-10-05", "AAPL 40 @@ 9 EUR 2026-10-05"]),
        ("AAPL 60 @ 150\nAAPL 40 @@ 4000 EUR", "50", ["AAPL 30 @ 150 USD 2026-10-05", "AAPL 20 @ 100 EUR 2026-10-05"]),
        ("AAPL 2 @ 150\nAAPL 1", "1", ["AAPL 0.66666667 @ 150 USD 2026-10-05", "AAPL 0.33333333 2026-10-05"]),
        ("AAPL 1 @ 100\nAAPL 1 @ 200 USD", "1", ["AAPL 1 @ 150 USD 2026-10-05"]),
        ("AAPL -10 @@ 1500", "-4", ["AAPL -4 @ 150 USD 2026-10-05"]),
        ("AAPL -10 @ 150", "-12", ["AAPL -10 @ 150", "AAPL -2 2026-10-05"]),
        ("AAPL 10 @ 150", "-4", ["AAPL -4 2026-10-05"]),
        ("@unpriced 10 @@ 20000", "5", ["@unpriced 5 @@ 10000 2026-10-05"]),
        ("OPT 1 @ 20\nOPT 3 @@ 3000", "2", ["OPT 2 @ 12.5 USD 2026-10-05"]),
    ])
    func aCountWithoutACostKeepsWhatStillHolds(holdings: String, count: String, rows: [String]) throws {
        let rig = try rig(holdings)
        #expect(rig.command("hold", holdings.words[0], count).status == 0)
        #expect(rig.holdingsRows == rows)
    }

    @Test(arguments: [
        ("AAPL 100 @ 150", "AAPL 120", "neither is the gain"), ("cash 600 USD", "cash -50 USD", "give what is left"),
        ("AAPL 5\n[b]\nAAPL 100", "AAPL 5 --account b", "With your other accounts, that is 10 shares"),
        ("AAPL -10 @ 150", "AAPL +4 --cost 300", "AAPL is held short"),
    ])
    func whatMayNotBeMeantIsPointedOut(holdings: String, words: String, remark: String) throws {
        let result = try rig(holdings).command(["hold"] + words.words)
        #expect((result.output + result.errors).contains(remark))
    }

    @Test(arguments: [(["0"], true), (["5", "--cost", "1"], true), (["+5"], false), (["20"], false), (["+0"], false)])
    func whateverIsReplacedIsKept(words: [String], isKept: Bool) throws {
        let rig = try rig("AAPL 10 @ 150\n")
        rig.command(["hold", "AAPL"] + words)
        #expect(rig.text(of: firstCopy) == (isKept ? "AAPL 10 @ 150\n" : ""))
    }

    @Test func cashCanBeAddedTo() throws {
        let rig = try rig("cash 100 USD")
        #expect(rig.command("hold", "cash", "+50", "usd").output.hasSuffix("Holding $150.00 in cash\n"))
        #expect(rig.line() == "Holdings $150.00 0.00%")
    }

    @Test func aCostKeepsItsUnitWhenTheListingGoesFromPenceToPounds() throws {
        let rig = try Rig(holdings: "")
        rig.feed("FUND.L", "260", #""currency":"GBp""#)
        rig.command("hold", "FUND.L", "1000", "--cost", "250")
        rig.feed("FUND.L", "3", #""currency":"GBP""#)
        #expect(rig.command("holdings", "--json").json["gain"].text == "500")
        try rig.write("FUND.L 1000 @ 250", to: Sandbox.holdings)
        #expect(rig.command("holdings").errors.contains("read as 250 GBP a share; if that is GBp, write the code"))
    }

    @Test(arguments: [("200", "250", "$216.667"), ("0.0002", "0.00025", "$0.00021667"), ("150", "150.75", "$150.25")])
    func anAverageCostIsPrintedShort(first: String, second: String, average: String) throws {
        let rig = try Rig(holdings: "AAPL 2 @ \(first)\nAAPL 1 @ \(second)")
        rig.feed("AAPL", "300")
        #expect(rig.command("hold", "AAPL", "2").output.contains("Holding 2 shares of AAPL at \(average) each"))
    }
}
