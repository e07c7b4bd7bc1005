import Formats
import Money
import Prices
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct HoldingsFileTests {
    private static let sample = """
        # symbol   shares   what they cost
        [Broker]
        AAPL       10       @ 150.25                # each
        AAPL       5        @@ 830.50 EUR
        HSBA.L     1000     @ 612       2024-03-01  # pence
        BTC-USD    0.05
        cash       2500 EUR

        """

    private func rows(_ bytes: [UInt8]) throws -> [String] {
        try HoldingsDocument(TextFile(bytes)).rows.map { $0.text.parts(around: "#")[0].words.joined(by: " ") }
    }

    @Test func howeverItIsSavedItReadsTheSame() throws {
        let expected = [
            "AAPL 10 @ 150.25", "AAPL 5 @@ 830.5 EUR", "HSBA.L 1000 @ 612 2024-03-01", "BTC-USD 0.05", "cash 2500 EUR",
        ]
        for save in savings { #expect(try rows(save(Self.sample)) == expected) }
    }

    @Test(arguments: [
        ("A 88,40", "A 88.4"), ("A 1,500.25", "A 1500.25"), ("A 1.500,25", "A 1500.25"), ("A 1.500", "A 1.5"),
        ("A\t10@150", "A 10 @ 150"), ("A 10 @@1500 gbp", "A 10 @@ 1500 GBP"), ("A 1 @ 5 GBX", "A 1 @ 5 GBp"),
        ("@gold 2 @ 0", "@gold 2 @ 0"), ("CASH 10 @ 50", "CASH 10 @ 50"), ("CASH -10 usd", "cash -10 USD"),
    ])
    func aRowIsReadAsPeopleTypeIt(typed: String, expected: String) throws {
        #expect(try rows(Array(typed.utf8)) == [expected])
    }

    @Test(arguments: [
        ("AAPL", "shares is missing"), ("AAPL 1,500", "ambiguous"), ("AAPL 10 150", "a cost follows @"),
        ("AAPL 1 000", "no spaces"), ("AAPL 10 @", "must follow"), ("AAPL 10 @ $150", "write it bare"),
        ("AAPL 10 @ -1", "negative"), ("AAPL 10 @ 1 EURO", "three letters"), ("AAPL 10 1/3/2024", "like 2024-03-01"),
        ("AAPL 10 2024-02-30", "like 2024-03-01"), ("AAPL,10,150", "tickline import"), ("10 AAPL", "not a symbol"),
        ("cash 500", "like cash 2500 EUR"), ("CASH 500", "like cash 2500 EUR"), ("@holdings 1", "is a total"),
        ("[broker", "in brackets"), ("[a] AAPL 1", "line of its own"), ("AAPL 1e14 @ 1e14", "more than can be held"),
        ("AAPL 1e20", "too large"),
    ])
    func aBadRowIsNamedWithItsCause(row: String, cause: String) throws {
        let fault = try #require(throws: Problem.self) {
            try HoldingsDocument(TextFile(Array("MSFT 1\n\n\(row)".utf8)))
        }
        #expect(fault.line == 3)
        #expect(fault.cause.contains(cause))
    }

    @Test func thereIsALimitToTheRows() throws {
        #expect(try rows(Array(String(repeating: "A 1\n", count: 2_000).utf8)).count == 2_000)
        let fault = try #require(throws: Problem.self) {
            try rows(Array(String(repeating: "A 1\n", count: 2_001).utf8))
        }
        #expect(fault.line == 2_001)
    }

    @Test func whatIsReadOfADamagedFileIsWrittenBackTheSame() throws {
        var readable = 0
        for bytes in mutations(of: Self.sample, count: 1_500) {
            guard let read = try? rows(bytes) else { continue }
            readable += 1
            #expect(try rows(Array(read.joined(by: "\n").utf8)) == read)
        }
        #expect((100...1_400).contains(readable))
    }

    @Test func holdMakesOneRowAndKeepsComments() throws {
        let rig = try Rig(
            holdings: Self.sample.replacing("EUR\nHSBA", with: "EUR # a gift\nHSBA").replacing("\n", with: "\r\n"))
        rig.list("AAPL", Market.Listing(price: "200"))
        let result = rig.command("hold", "aapl", "12,5", "--cost", "160")
        #expect(
            result.output == """
                Replaced 10 shares of AAPL at $150.25 each in [Broker]
                Replaced 5 shares of AAPL for €830.50 in [Broker]
                Holding 12.5 shares of AAPL at $160.00 each in [Broker]
                The earlier holdings are kept as /home/.local/share/tickline/holdings-2026-10-05-1
                AAPL Corp is at $200.00  +$100.00  ▲100.00%

                """)
        let lines = rig.text(of: Sandbox.holdings).parts(around: "\r\n")
        #expect(lines[2...3] == ["AAPL       12.5     @ 160 USD  2026-10-05  # each", "# a gift"])
        #expect(
            lines[4...].joined(separator: "\n")
                == Self.sample.parts(around: "EUR\n").dropFirst().joined(separator: "EUR\n"))
    }

    @Test func holdAddsToAnAccountAndRemovesAtZero() throws {
        let rig = try Rig(holdings: "# Mine\n[a]\nAAPL 1 # why\n")
        rig.command("hold", "AAPL", "2", "--account", "b")
        #expect(rig.command("hold", "AAPL", "3").errors.contains("several places"))
        rig.command("hold", "cash", "500", "eur")
        rig.command("hold", "AAPL", "0", "--account", "A")
        #expect(
            rig.text(of: Sandbox.holdings)
                == "cash       500 EUR  2026-10-05\n\n# Mine\n[a]\n# why\n\n[b]\nAAPL       2         2026-10-05\n")
        #expect(rig.command("hold", "MSFT", "0").status == 1)
    }

    @Test func holdChangesNothingThatItCannotVouchFor() throws {
        let rig = try Rig(holdings: "AAPL 1\n")
        rig.list("AAPL", Market.Listing(price: "200"))
        #expect(rig.command("hold", "NOPE", "1").errors.contains("unknown symbol NOPE"))
        #expect(rig.command("hold", "cash", "1", "XYZ").errors.contains("no provider has a rate for XYZ"))
        #expect(rig.command("hold", "AAPL", "1,500").status == 2)
        #expect(rig.command("hold", "AAPL", "1", "150").status == 2)
        #expect(rig.command("hold", "AAPL", "1", "--account", "a]\n[b").status == 2)
        #expect(rig.command("hold", "AAPL", "1e14", "--cost", "1e14").status == 1)
        #expect(rig.text(of: Sandbox.holdings) == "AAPL 1\n")
        try rig.write("AAPL one\n", to: Sandbox.holdings)
        #expect(rig.command("hold", "AAPL", "2").errors.contains("holdings:1: 'one' is not a number"))
        #expect(rig.text(of: Sandbox.holdings) == "AAPL one\n")
    }

    @Test func poundsForPenceAreQuestioned() throws {
        let rig = try Rig.inEuros("HSBA.L 10 @ 612\nHSBA.L 10 @ 6.12 GBP\nHSBA.L 10 @@ 61.20")
        let warning =
            "HSBA.L is at 990 GBp, and its cost is read as 6.12 GBp a share; if that is GBP, write the code after it\n"
        #expect(rig.command("holdings").errors == "tickline: /home/.config/tickline/holdings:3: " + warning)
    }

    @Test func aDotThatMayGroupDigitsIsQuestionedWhereDotsDo() throws {
        let rig = try Rig.inEuros("MSFT 1.500")
        #expect(rig.command("holdings").errors == "")
        #expect(rig.command("holdings", "--locale", "de_DE").errors.contains("holdings:1: '1.500' is read as 1,5"))
    }
}
