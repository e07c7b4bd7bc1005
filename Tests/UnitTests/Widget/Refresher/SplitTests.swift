import Formats
import Prices
import Testing

@testable import Support

@Suite(.bounded)
struct SplitTests {
    private let opening = monday + day + 13.5 * hour

    /// XYZ closed at 0.57 on Monday, and it is now a minute after Tuesday's opening.
    private func rig(holdings: String = "", alerts: String = "") throws -> Rig {
        let rig = try Rig(alerts: alerts, favorites: "XYZ")
        try rig.write(holdings, to: Sandbox.holdings)
        rig.list("XYZ", Market.Listing(price: "0.57", close: "0.57"))
        rig.run(for: 2)
        rig.now = opening + minute
        return rig
    }

    private func reverseSplit(_ rig: Rig, close: String = "0.57") {
        rig.report(splits: [(opening, "1", "49.426")])
        rig.list("XYZ", Market.Listing(price: "28", close: close))
        rig.run(for: 2)
    }

    @Test(arguments: [
        ("4", "1", true), ("1", "49.426", true), ("3", "2", true), ("150", "100", true), ("2000", "1000", true),
        ("1000", "49426", true), ("7", "9", true), ("1281", "1000", false), ("239", "100", false),
        ("888", "1000", true), ("15", "19", true), ("11", "10", false), ("1.281", "1", false), ("1.5", "1", true),
        ("20", "1", true),
    ])
    func aPlainRatioIsASplitAndAnOddOneASpinOff(new: String, old: String, isPlain: Bool) {
        #expect(Split(time: 0, newShares: Amount(new), oldShares: Amount(old))?.isPlain == isPlain)
    }

    @Test(arguments: ["0.57", "28.17282"])
    func theCloseIsRestatedOnceWhetherOrNotTheProviderHas(close: String) throws {
        let rig = try rig()
        reverseSplit(rig, close: close)
        rig.run(for: 10 * minute, step: 15)
        #expect(rig.line() == "XYZ $28.00 ▼0.61%")
        #expect(rig.splitRequestCount == 1)
    }

    @Test func aSmallSplitThatIsKnownRestatesTheCloseToo() throws {
        let rig = try rig(holdings: "XYZ 100")
        rig.report(splits: [(opening, "5", "4")])
        rig.list("XYZ", Market.Listing(price: "0.456", close: "0.57"))
        #expect(rig.command("holdings").output.hasSuffix("tickline hold XYZ 125\n"))
        rig.command("hold", "XYZ", "125")
        #expect(rig.line("@holdings") == "Holdings $57.00 0.00%")
    }

    @Test func aRealLeapIsAskedAboutOnceAndThenTold() throws {
        let rig = try rig(alerts: "XYZ move 5%")
        rig.report(splits: [(opening - 30 * day, "1", "2")])
        rig.list("XYZ", Market.Listing(price: "1.14", close: "0.57"))
        rig.run(for: 10 * minute, step: 15)
        #expect(rig.line() == "⚑ XYZ $1.14 ▲100.00%")
        #expect(rig.splitRequestCount == 1)
    }

    @Test func aSplitThatIsNotListedBeforeTheBellIsAskedAboutAgainAfterIt() throws {
        let rig = try rig()
        let hours = Market.hours(open: opening, close: opening + 6.5 * hour, early: opening - 5.5 * hour)
        let early = Market.Listing(
            price: "0.57", close: "0.57", time: opening - 17.5 * hour, meta: hours + #","fulldayPrice":28"#)
        rig.now = opening - minute
        rig.list("XYZ", early)
        rig.run(for: minute)
        rig.report(splits: [(opening, "1", "49.426")])
        rig.list("XYZ", Market.Listing(price: "28", close: "0.57", meta: hours))
        rig.run(for: minute)
        #expect(rig.line() == "XYZ $28.00 ▼0.61%")
        #expect(rig.splitRequestCount == 2)
    }

    @Test(arguments: ["", " 2026-10-05"])
    func aRowFromBeforeItMarksTheTotalUntilThePrintedCommandIsRun(date: String) throws {
        let rig = try rig(holdings: "cash 10000 USD\n[my broker]\nXYZ 1000 @ 0.6\(date)")
        reverseSplit(rig)
        #expect(rig.line("@holdings,XYZ") == "!split  XYZ $28.00 ▼0.61%")
        #expect(rig.command("holdings", "--json").json["value"] == .null)
        #expect(rig.command("--for", "plain", "--format", "{symbol} {value} {gain}").output == "XYZ\n")
        rig.command("hold", "cash", "10001", "USD")
        for command in ["holdings", "doctor"] {
            #expect(rig.command(command).output.contains("XYZ split 1 for 49.426 on 2026-10-06"))
            #expect(rig.command(command).output.contains("tickline hold XYZ 20.23226642 --account 'my broker'\n"))
        }
        rig.command("hold", "XYZ", "20.23226642", "--account", "my broker")
        #expect(rig.holdingsRows.last == "XYZ 20.23226642 @@ 600 USD 2026-10-06")
        #expect(rig.line("@holdings") == "Holdings $10,567.50 ▼0.03%")
    }

    @Test(arguments: [
        ("20", "XYZ 20 @ 29.6556 USD 2026-10-06"), ("21", "XYZ 21 @@ 600 USD 2026-10-06"),
        ("1000", "XYZ 1000 @ 0.6 USD 2026-10-06"),
    ])
    func theBrokersCountSettlesItAndSoDoesTheSameCount(count: String, row: String) throws {
        let rig = try rig(holdings: "XYZ 1000 @ 0.6")
        reverseSplit(rig)
        rig.command("hold", "XYZ", count)
        #expect(rig.holdingsRows == [row])
        #expect(rig.line("@holdings").hasPrefix("Holdings $"))
    }

    @Test func theMarkOutlivesTheCacheAndHiddenAmountsKeepTheCountBack() throws {
        let rig = try rig(holdings: "XYZ 1000")
        reverseSplit(rig)
        try rig.write("", to: ".cache/tickline/quotes.jsonl")
        #expect(rig.line("@holdings") == "!split")
        rig.command("hide", "amounts")
        #expect(rig.command("holdings").output.contains("tickline hold XYZ SHARES\n"))
    }

    @Test(arguments: [-10.0, 0, 12])
    func settlingWorksInAnyTimeZone(hoursEast: Double) throws {
        let rig = try Rig(holdings: "XYZ 1000 2026-10-01", hoursEast: hoursEast)
        for time in [monday + day, opening] {
            rig.now = time + minute
            rig.report(splits: [(time, "2", "1")])
            rig.list("XYZ", Market.Listing(price: time == opening ? "25" : "50"))
            try rig.write("XYZ 1000 2026-10-01", to: Sandbox.holdings)
            rig.run(for: 2)
            #expect(rig.line() == "!split")
            rig.command("hold", "XYZ", "2000")
            #expect(rig.line().hasPrefix("Holdings $"))
        }
    }

    @Test func holdingsFindsAnOldSplitThatNoPriceShows() throws {
        let rig = try Rig(holdings: "AAPL 10 @ 400 2020-08-30\nAAPL 7 2020-08-31\nAAPL 3")
        rig.list("AAPL", Market.Listing(price: "100"))
        rig.report(splits: [(1_598_880_600, "4", "1"), (rig.now + hour, "2", "1")])
        #expect(rig.command("holdings").output.hasSuffix("run: tickline hold AAPL 50\n"))
        #expect(rig.line() == "!split")
        rig.command("hold", "AAPL", "50")
        #expect(rig.holdingsRows == ["AAPL 40 @@ 4000 USD 2026-10-05", "AAPL 7 2020-08-31", "AAPL 3"])
    }

    @Test func anEditOfOursDoesNotMakeAnUndatedRowNew() throws {
        let rig = try rig(holdings: "XYZ   1000\n")
        for cash in ["1", "2"] {
            rig.command("hold", "cash", cash, "USD")
            rig.now += minute
        }
        #expect(rig.text(of: Sandbox.holdings).hasPrefix("XYZ   1000\n"))
        reverseSplit(rig)
        #expect(rig.line("@holdings") == "!split")
    }

    @Test func aRowFromTheMorningOfTheSplitIsOlder() throws {
        let rig = try rig()
        rig.now = opening - hour
        rig.command("hold", "XYZ", "1000")
        rig.now = opening + minute
        reverseSplit(rig)
        rig.command("hold", "cash", "1", "USD")
        #expect(rig.line("@holdings") == "!split")
    }

    @Test func holdFindsASplitThatNobodyHasAskedAbout() throws {
        let rig = try Rig(holdings: "AAPL 10 @ 400 2020-08-30")
        rig.list("AAPL", Market.Listing(price: "100"))
        rig.report(splits: [(1_598_880_600, "4", "1")])
        rig.command("hold", "AAPL", "40")
        #expect(rig.holdingsRows == ["AAPL 40 @@ 4000 USD 2026-10-05"])
    }

    @Test func aSpinOffIsMentionedAndChangesNoCount() throws {
        let rig = try Rig(holdings: "GE 100 @ 70 2022-06-01")
        rig.list("GE", Market.Listing(price: "100"))
        rig.report(splits: [(1_672_842_600, "1281", "1000"), (1_712_064_600, "1253", "1000")])
        let warning = rig.command("holdings").errors
        #expect(warning.contains("1281 for 1000 on 2023-01-04 and 1253 for 1000 on 2024-04-02"))
        #expect(warning.contains("probably a spin-off") && warning.hasSuffix("tickline hold GE 100\n"))
        #expect(rig.line() == "Holdings $10,000.00 0.00%")
        rig.command("hold", "GE", "100")
        #expect(rig.command("holdings").errors == "")
    }

    @Test func alertsOnTheShareAndOnTheTotalPauseAndSaySo() throws {
        let alerts = "XYZ above 2\nXYZ move 5%\n@holdings above 11000\n@holdings move 2%"
        let rig = try rig(holdings: "XYZ 1000\ncash 10000 USD", alerts: alerts)
        reverseSplit(rig)
        #expect(rig.alertStates == ["paused", "paused", "paused", "paused"])
        #expect(rig.command("alert").output.contains("paused: XYZ has split; run 'tickline holdings'"))
        #expect(rig.command("doctor").output.contains("it was set before a split of 1 for 49.426"))
        rig.command("hold", "XYZ", "20")
        rig.run(for: minute)
        #expect(rig.alertStates == ["paused", "armed", "armed", "armed"])
        #expect(rig.fired == [])
        rig.command("alert", "XYZ", "above", "30")
        rig.list("XYZ", Market.Listing(price: "31", close: "0.57"))
        rig.run(for: minute)
        #expect(rig.notices.value.map(\.alert) == ["XYZ move 5%", "XYZ above 30"])
    }

    @Test(arguments: [nil, #"{"XYZ above 2":{"phase":"armed","unit":"USD"}}"#])
    func aLevelIsPausedThoughTheShareIsNotHeld(stateWithoutATime: String?) throws {
        let rig = try rig(alerts: "XYZ above 2")
        if let stateWithoutATime { try rig.write(stateWithoutATime, to: ".local/state/tickline/alerts.json") }
        reverseSplit(rig)
        rig.run(for: minute)
        #expect(rig.alertStates == ["paused"])
        #expect(rig.fired == [])
    }

    @Test(arguments: [true, false])
    func whileNoAnswerComesTheTotalIsInDoubtAndAlertsWait(isAnsweredLater: Bool) throws {
        let rig = try rig(holdings: "XYZ 1000 @ 1", alerts: "XYZ move 5%\n@holdings move 5%")
        rig.report(splits: nil)
        rig.list("XYZ", Market.Listing(price: "1.14", close: "0.57"))
        rig.run(for: 4 * minute, step: 15)
        #expect(rig.fired == [])
        #expect(rig.line("@holdings") == "Holdings $1,140.00 ▲100.00% unchecked")
        #expect(rig.command("--for", "plain", "--format", "{symbol} {value}").output == "XYZ\n")
        #expect(rig.command("alert").output.contains("it waits for a check for splits"))
        #expect(rig.command("holdings").output.contains("No provider has said yet whether XYZ split.\n"))
        #expect(rig.command("hold", "XYZ", "500").errors.contains("nothing was changed"))
        if isAnsweredLater { rig.report(splits: [(opening, "1", "2")]) }
        rig.run(for: 7 * minute, step: 15)
        #expect(rig.fired == (isAnsweredLater ? [] : ["1.14"]))
        #expect(rig.line("@holdings").hasSuffix(isAnsweredLater ? "!split" : "Holdings $1,140.00 ▲100.00% unchecked"))
    }

    @Test func aTickThatLeapsWaitsForThePoll() throws {
        let rig = try Rig(alerts: "AAPL below 80")
        rig.list("AAPL", Market.Listing(price: "100"))
        rig.startStreaming()
        rig.tick("AAPL", 66)
        #expect(rig.line() == "AAPL $100.00 0.00%")
        rig.list("AAPL", Market.Listing(price: "66"))
        rig.run(for: 20)
        #expect(rig.fired == ["66"])
    }

    @Test(arguments: [
        ("XYZ 1000", "# mine\nXYZ 1000 # too", false), ("XYZ 1000", "[new]\nXYZ 1000 @ 0.6\ncash 1 USD", false),
        ("XYZ 1000", "XYZ 1000\nXYZ +5 @ 28", false), ("XYZ 1000 2026-10-01", "XYZ 1000 2026-10-06", false),
        ("XYZ 0.5 2026-10-01", "XYZ 0.5 2026-10-06", false), ("XYZ 1000", "XYZ 20", true),
        ("XYZ 1000 2026-10-01", "XYZ 20 2026-10-01", true),
    ])
    func onlyAnEditOfItsCountSettlesARow(before: String, after: String, isSettled: Bool) throws {
        let rig = try rig(holdings: before)
        reverseSplit(rig)
        for (text, isSettled) in [(after, isSettled), ("", true), (before, false)] {
            try rig.write(text, to: Sandbox.holdings)
            #expect((rig.line("@holdings") != "!split") == isSettled)
            rig.run(for: minute, step: 15)
            #expect((rig.line("@holdings") != "!split") == isSettled)
        }
    }

    @Test func anUndatedRowKeepsTheAgeThatTheLastReleaseNoted() throws {
        let rig = try Rig(holdings: "XYZ 1000")
        try rig.write(#"{"XYZ":{"splits":[[\#(rig.now - day),10,1]]}}"#, to: ".local/state/tickline/splits.json")
        rig.feed("XYZ", "12")
        #expect(rig.line() == "Holdings $12,000.00")
        try rig.write("[\(Int(rig.now)),\(Int(rig.now - 2 * day))]", to: ".local/state/tickline/holdings-edit.json")
        rig.run(for: 2)
        try rig.write("# a comment\nXYZ 1000", to: Sandbox.holdings)
        #expect(rig.line() == "!split")
    }

    /// Each edit follows a split of 2 for 1, and leaves every row right.
    @Test(arguments: [
        ["XYZ 50\nXYZ 100", "XYZ 100\nXYZ 200"], ["XYZ 100", "XYZ 200", "XYZ 200\nXYZ +100 @ 0.28 2026-10-06"],
        ["[a]\nXYZ 100", "[a]\nXYZ 200", "[a]\nXYZ 200\n[b]\nXYZ 100"],
    ])
    func aRightRowMayHaveAnOldRowsCount(edits: [String]) throws {
        let rig = try rig(holdings: edits[0])
        rig.report(splits: [(opening, "2", "1")])
        rig.list("XYZ", Market.Listing(price: "0.285", close: "0.57"))
        rig.run(for: 2)
        #expect(rig.line("@holdings") == "!split")
        for edit in edits.dropFirst() {
            try rig.write(edit, to: Sandbox.holdings)
            rig.run(for: 2)
            #expect(rig.line("@holdings").hasPrefix("Holdings $"))
        }
    }

    @Test func aCountMayBeCorrectedBeforeWeHearOfTheSplit() throws {
        let rig = try rig(holdings: "XYZ 1000 2026-06-01")
        try rig.write("XYZ 20 2026-06-01", to: Sandbox.holdings)
        reverseSplit(rig)
        #expect(rig.line("@holdings") == "Holdings $560.00 ▼0.61%")
    }
}
