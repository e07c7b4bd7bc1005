import Testing

@testable import Support

@Suite(.bounded)
struct LabelTests {
    private func labels(_ rig: Rig, _ flags: String...) -> String {
        rig.command(["--for", "json"] + flags).json.elements.compactMap { $0["label"].string }.joined(separator: ", ")
    }

    @Test(arguments: [
        ("BTC-USD ETH-EUR SUI20947-USD 1INCH-USD C98-USD ETH-BTC", "BTC, ETH, SUI, 1INCH, C98, ETH-BTC"),
        ("EURUSD=X JPY=X GBPCHF=X", "EUR/USD, USD/JPY, GBP/CHF"),
        ("GC=F CL=F ZC=F ^TNX ^GSPC ^SOX", "Gold, Oil, ZC=F, US 10Y, S&P 500, SOX"),
        ("HSBA.L BT-A.L M&M.NS 3IN.L REI-UN.TO BRK-B AAPL @own.x", "HSBA, BT-A, M&M, 3IN, REI-UN, BRK-B, AAPL, @own.x"),
        ("7203.T 005930.KS 130A.T 0P000071W8.TO 88.L", "7203.T, 005930.KS, 130A.T, 0P000071W8.TO, 88.L"),
        ("SHEL SHEL.L SHELL.AS BTC-USD BTC-EUR ^GDAXI DAX", "SHEL, SHEL.L, SHELL, BTC-USD, BTC-EUR, ^GDAXI, DAX"),
    ])
    func labelsAreForPeople(favorites: String, expected: String) throws {
        #expect(labels(try Rig(favorites: favorites)) == expected)
    }

    @Test func aLabelMeansTheSameInEveryGroup() throws {
        let rig = try Rig(favorites: "[us]\nBP\n[uk]\nBP.L HSBA.L")
        #expect(labels(rig, "--group", "uk") == "BP.L, HSBA")
    }

    @Test func theUsersOwnLabelWinsAndIsNotShared() throws {
        let rig = try Rig(
            favorites: "GLD GC=F BTC BTC-USD", settings: #"{"symbols":{"GLD":{"label":"Gold"},"BTC":{"label":"Fund"}}}"#
        )
        #expect(labels(rig) == "Gold, GC=F, Fund, BTC")
    }

    @Test func theSymbolStaysWhereItIsAskedForOrMustBeTyped() throws {
        let rig = try Rig(favorites: "HSBA.L")
        rig.feed("HSBA.L", "1545.2", #""currency":"GBp","name":"HSBC""#)
        #expect(rig.command("--for", "plain", "--format", "{label} {symbol}").output == "HSBA HSBA.L\n")
        #expect(rig.command("--for", "json").json[0]["symbol"].string == "HSBA.L")
        #expect(rig.command("list").output.contains(/HSBA.L +HSBC/))
    }
}
