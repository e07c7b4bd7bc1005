import Formats
import Testing

@testable import Support

/// What is said of a total that is missing or old.
@Suite(.bounded)
struct DoubtTests {
    private func rig(_ holdings: String, settings: String = "{}") throws -> Rig {
        let rig = try Rig(holdings: holdings, settings: settings)
        rig.list("BIG", Market.Listing(price: "100"))
        for name in ["GONE", "HALTED"] { rig.list(name, Market.Listing(price: "1", time: rig.now - 90 * day)) }
        rig.run(for: 2)
        return rig
    }

    @Test func aSmallSuspendedShareIsNamedAndHoldsNothingUp() throws {
        let rig = try rig("BIG 290\nGONE 10")
        #expect(rig.line() == "Holdings $29,010.00 0.00%")
        #expect(rig.command("holdings").output.contains("Under 1% of the total rests on an old price for GONE."))
        rig.command("alert", "@holdings", "above", "30000")
        rig.list("BIG", Market.Listing(price: "110"))
        rig.run(for: minute)
        #expect(rig.fired == ["31910"])
    }

    @Test(arguments: [
        ("BIG 99\nGONE 99", false), ("BIG 99\nGONE 100", true), ("BIG 99\nGONE 60\nHALTED 60", true),
        ("BIG 99\nGONE 60\nHALTED -60", true), ("BIG -99\nGONE 60", false), ("cash 9900 USD\nGONE 10", false),
    ])
    func staleMeansAHundredthOfTheWorthTogether(holdings: String, isStale: Bool) throws {
        let rig = try rig(holdings)
        #expect(rig.command("holdings", "--json").json["state"].string == (isStale ? "stale" : "live"))
        #expect(rig.command("holdings").output.contains("The total rests on an old price for GONE") == isStale)
        #expect(rig.command("holdings").output.contains("tickline hold GONE 0") == isStale)
    }

    @Test func aDelistedSymbolIsNamedWithTheWayToRemoveIt() throws {
        let rig = try rig("BIG 1\nM&M.NS 5")
        #expect(rig.line() == "Holdings …")
        for command in ["holdings", "doctor"] {
            #expect(rig.command(command).output.contains("no provider knows M&M.NS"))
            #expect(rig.command(command).output.contains("remove it with: tickline hold 'M&M.NS' 0\n"))
        }
    }

    @Test func whateverIsAwaitedIsNamed() throws {
        let table = try Rig.inEuros("MSFT 1\nSAP.DE 1\ncash 5 CHF").command("holdings").output
        #expect(table.hasSuffix("The total waits for a price for SAP.DE.\nThe total waits for a rate for CHF.\n"))
    }

    @Test func aCurrencyWithNoRateIsBlamedOnTheSetting() throws {
        let rig = try rig("BIG 1", settings: #"{"currency":"BTC"}"#)
        let words = "no provider has a rate for BTC, which the setting 'currency' names"
        #expect(rig.command("holdings").output.words.joined(by: " ").replacing("\n", with: " ").contains(words))
        #expect(rig.command("list").errors.contains(words))
        #expect(rig.command("doctor").output.contains(words))
        #expect(!rig.command("doctor").output.contains("BTC=X"))
    }

    @Test(arguments: [(8.0, "closed"), (13.9, "closed"), (14, "stale")])
    func aLongHolidayIsNoSuspension(days: Double, state: String) throws {
        let rig = try Rig(holdings: "600519.SS 100")
        rig.list("600519.SS", Market.Listing(price: "1400", currency: "CNY", time: rig.now - days * day))
        #expect(rig.command("holdings", "--json").json["state"].string == state)
        #expect(rig.command("holdings").output.contains("delisted") == (state == "stale"))
    }

    @Test func somethingUnpricedCountsAtItsValueAndIsNamedWithItsDate() throws {
        let rig = try rig(
            "BIG 34\nunpriced 99550 USD 2026-10-01 # Treasury 4%\nUnpriced 50000 usd 2026-10-02 # Bank CD")
        #expect(rig.line() == "Holdings $152,950.00 0.00%")
        let words = "The total has Treasury 4%, Bank CD at a fixed value of 2026-10-01."
        #expect(rig.command("holdings").output.contains(words))
        #expect(rig.command("--for", "waybar").json["tooltip"].string?.contains(words) == true)
        let json = rig.command("holdings", "--json").json
        #expect(
            json["cash"].elements == []
                && json["unpriced"][1].text == #"{"name":"Bank CD","date":"2026-10-02","value":50000}"#)
    }

    @Test func somethingOfUnknownValueLeavesTheTotalInDoubt() throws {
        let rig = try rig("unpriced ? 2026-10-01 # Bank CD\nBIG 34")
        #expect(rig.line() == "Holdings $3,400.00 0.00% partial")
        #expect(rig.command("holdings").output.contains("The total is not sure to include Bank CD."))
    }
}
