import Testing

@testable import Support

@Suite(.bounded)
struct InProcessTests {
    @Test func aPolledAndAFedPriceMeetInOneLine() throws {
        let rig = try Rig(favorites: "")
        rig.respond(rig.market(["AAPL": "101"]).handler)
        #expect(rig.command("add", "aapl", "@t").status == 0)
        #expect(rig.command("feed", input: #"{"symbol":"@t","price":2}"#).errors == "")
        #expect(rig.line() == "AAPL $101.00 ▲1.00%  @t $2.00")
        rig.now += 7 * minute
        #expect(rig.line() == "AAPL $101.00 ▲1.00% 7m  @t $2.00 7m")
    }

    @Test func errorsGoToTheirOwnStream() throws {
        let result = try Rig().command("remove", "APPL")
        #expect(result.status == 1)
        #expect(result.output == "")
        #expect(
            result.errors == "tickline: APPL is not a favorite; did you mean 'AAPL'?\n'tickline list' shows them.\n")
    }

    @Test func theDemoIsAnotherWorld() throws {
        let rig = try Rig()
        #expect(
            rig.command("--demo", "buy", "MSFT", "1").output.hasSuffix("demo: simulated prices; nothing is saved\n"))
        #expect(rig.requests().isEmpty)
        #expect(rig.command("portfolio", "history", "--json").output == "[]\n")
    }

    @Test func whatTheFileWouldPassOverIsNotAdded() throws {
        #expect(try Rig().command("add", "7203").errors.contains("unknown symbol 7203; nothing was added"))
    }

    @Test func aFavoritePastTheLimitCanBeRemoved() throws {
        let rig = try Rig(favorites: (1...2_001).map { "S\($0)\n" }.joined())
        #expect(rig.command("remove", "S2001").output == "Removed S2001\n")
        #expect(rig.command("remove", "S2001").status == 1)
    }

    @Test(arguments: [
        ("2026-10-05T14:59:00Z", true), ("2026-10-05T10:59:00.000123456-04:00", true), ("2026-10-05 16:59+02", true),
        ("2026-10-05T14:59:00", true), ("1791212340", true), ("20260231", false), ("2026-02-31T14:59:00Z", false),
        ("2026-10-05T14:59:00Z EDT", false),
    ])
    func aFeedMayWritePricesAndTimesAsExchangesDo(time: String, isGood: Bool) throws {
        let rig = try Rig()
        #expect(
            rig.feed("AAPL", #""101.50""#, #""previousClose":"100","time":"\#(time)""#).errors.contains(
                "'time' must be") != isGood)
        #expect(rig.line() == (isGood ? "AAPL $101.50 ▲1.50%" : "AAPL …"))
        #expect(rig["AAPL"]?.time.rounded() == (isGood ? rig.now - 60 : nil))
    }

    @Test func aSymbolMayHaveItsOwnFormatWhichOnlyTheFlagOverrides() throws {
        let rig = try Rig(
            favorites: "A B", settings: #"{"format":"compact","symbols":{"B":{"format":"{shares} of {label}"}}}"#)
        for name in ["A", "B"] { rig.feed(name, "5") }
        rig.command("buy", "B", "2")
        #expect(rig.line() == "A 5.00  2 of B")
        #expect(rig.command("--for", "json").json[1]["text"].string == "2 of B")
        #expect(rig.command("--format", "{price}").output == "$5.00  $5.00\n")
    }

    @Test(arguments: [("5", #"["flat","unchanged","live"]"#), ("6", #"["up","live"]"#)])
    func waybarHasAClassOfOurOwnForAFlatDay(price: String, classes: String) throws {
        let rig = try Rig()
        rig.feed("AAPL", price, #""previousClose":5"#)
        #expect(rig.command("--for", "waybar").json["class"].text == classes)
    }

    @Test(arguments: [("rm", "'remove'"), ("ls", "'list'"), ("config", "config.jsonc")])
    func anotherProgramsWordIsExplained(word: String, hint: String) throws {
        let result = try Rig().command(word)
        #expect(result.status == 2 && result.errors.contains(hint))
    }
}
