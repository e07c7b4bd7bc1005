import Store
import Testing

@testable import Support

@Suite(.bounded)
struct TidyingTests {
    private func cached(_ rig: Rig) -> [String] { QuoteCache(home: rig.home).symbols.map(\.text) }

    @Test func aSymbolThatNothingWantsGoesAfterAWeek() throws {
        let rig = try Rig()
        rig.respond(rig.market(["AAPL": "101", "MSFT": "99"]).handler)
        try rig.force("MSFT", "NOSUCH")
        rig.feed("FED", "1")
        rig.run(for: 6.5 * day, step: hour)
        #expect(cached(rig) == ["AAPL", "FED", "MSFT", "NOSUCH"])
        rig.run(for: day, step: hour)
        #expect(cached(rig) == ["AAPL", "FED"])
    }

    @Test func aMachineThatWasOffKeepsItsLastPrices() throws {
        let rig = try Rig(settings: #"{"currency":"USD"}"#)
        rig.list("SAP.DE", Market.Listing(price: "99", currency: "EUR"))
        for name in ["AAPL", "KO", "MSFT", "EURUSD=X"] { rig.list(name, Market.Listing(price: "101")) }
        try rig.write("SAP.DE 1", to: Sandbox.holdings)
        try rig.force("AAPL", "KO", "MSFT", "SAP.DE", "EURUSD=X")
        rig.command("alert", "KO", "above", "200")
        rig.respond { _ in .hang }
        rig.now += 30 * day
        rig.run(for: 5)
        #expect(cached(rig) == ["AAPL", "EURUSD=X", "KO", "SAP.DE"])
    }

    @Test func aDryRunOfImportLeavesNoSymbolBehind() throws {
        let rig = try Rig()
        rig.respond(rig.market(["KO": "50"]).handler)
        let file = "Symbol,Quantity,Price\nKO,10,50\nNOSUCH,1,5\n"
        #expect(rig.command("import", "-", "--dry-run", input: file).output.contains("$500.00"))
        #expect(cached(rig) == [])
    }
}
