import Formats
import Import
import Prices
import Testing

@testable import Support

/// Made-up exports in the brokers' own layouts. Unlike the real samples, they are in every clone.
@Suite(.bounded)
struct ImportFixtureTests {
    private func export(of broker: String) throws -> ImportedFile {
        try imported(read("\(repository)/Tests/Fixtures/exports/\(broker).csv"))
    }

    @Test func fidelitysAccountsAreAddedUp() throws {
        let file = try export(of: "fidelity")
        #expect(file.brief == ["ACME 5.25 4800.8", "BOLT 119.5"])
        #expect(file.items.map(\.name) == ["ACME ANVILS INC", "BOLT AND NUT CO"])
        #expect(file.briefCash == ["2: 318.4 ?"])
        #expect(file.reasons == ["4: '-ACME270115C1200' is an option"])
    }

    @Test func schwabsTitleAndTotalAreNoPositions() throws {
        let file = try export(of: "schwab")
        #expect(file.brief == ["BOLT 1250 8112.5", "ACME-B 2.5031 2610.44"])
        #expect(file.briefCash == ["7: 1954.07 ?"])
        #expect(file.reasons == ["6: '000000AB1' is a CUSIP, not a symbol"])
    }

    @Test func interactiveBrokersLotsAreNotCountedAgain() throws {
        let file = try export(of: "interactive-brokers")
        let euroListings = "DE PA AS MI MC BR HE VI LS IR".words.map { "ANVL." + $0 }.joined(by: "|")
        #expect(file.brief == [euroListings + "?ANVL 35 2142", "BOLT -200 -1610"])
        #expect(file.items.map(\.currency?.code) == ["EUR", "USD"])
        #expect(file.cash == [])
        #expect(file.skipped == [])
    }

    @Test(arguments: [
        ("ing", ["DTE.DE 1200 @@ 25800 EUR", "KO 12.5 @@ 650 EUR"], "34475"),
        ("hargreaves-lansdown", ["TSCO.L 1500 @@ 4125.5 GBP", "BP.L 200 @@ 961.95 GBP"], "7475"),
    ])
    func theTotalIsTheFilesOwn(broker: String, lots: [String], total: String) throws {
        let rig = try Rig.importing()
        let json = rig.command("import", "\(repository)/Tests/Fixtures/exports/\(broker).csv", "--json").json
        #expect(rig.lots == lots)
        #expect(json["total"]["inFile"].text == total)
        #expect(json["skipped"].elements + json["notes"].elements == [])
    }

    @Test func degiroHasDecimalCommasAndNoCosts() throws {
        let file = try export(of: "degiro")
        #expect(file.brief == ["isin:US0000000018 3", "isin:IE0000000012 1400"])
        #expect(file.items.map(\.price?.amount.text) == ["1036.5", "64.8"])
        #expect(file.items.map(\.currency?.code) == ["USD", "EUR"])
        #expect(file.briefCash == ["2: 742.18 EUR"])
        #expect(file.skipped == [])
    }
}
