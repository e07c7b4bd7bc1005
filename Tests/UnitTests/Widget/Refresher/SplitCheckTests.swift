import Formats
import Testing

@testable import Support

/// When a provider is asked for splits, and what the total shows until it answers.
@Suite(.bounded)
struct SplitCheckTests {
    private let opening = monday + day + 13.5 * hour

    /// Lists each name with New York's hours, and with its last trade now or at the close.
    private func list(_ names: [String], at price: String, after close: String, in rig: Rig) {
        let open = (rig.now / day).rounded(.down) * day + 13.5 * hour
        let listing = Market.Listing(
            price: price, close: close, time: min(rig.now, open + 6.5 * hour),
            meta: Market.hours(open: open, close: open + 6.5 * hour))
        var market = rig.market([:])
        for name in names { market.listings[name] = listing }
        rig.respond(market.handler)
    }

    /// We saw NVDA close at `close` on Monday, and it is now a minute after Tuesday's opening.
    private func rig(closingAt close: String, holdings: String = "NVDA 100", alerts: String = "") throws -> Rig {
        let rig = try Rig(holdings: holdings)
        try rig.write(alerts, to: Rig.alerts)
        for time in [monday + 15 * hour, monday + 21 * hour] {
            rig.now = time
            list(["NVDA"], at: close, after: close, in: rig)
            rig.run(for: 3)
        }
        rig.now = opening + minute
        return rig
    }

    @Test(arguments: [0, 100])
    func anOldSplitIsFoundWithAnEmptyCache(rowsBefore: Int) throws {
        let others = (0..<rowsBefore).map { "S\($0)" }
        let rig = try Rig(holdings: (others + ["NVDA"]).map { $0 + " 100 2026-06-01\n" }.joined())
        list(others + ["NVDA"], at: "120", after: "120", in: rig)
        rig.report(splits: [(rig.now - 30 * day, "10", "1")], of: "NVDA")
        for _ in 0..<90 {
            rig.run(for: 1)
            let line = rig.line()
            try #require(line == "!split" || line.hasSuffix(" unchecked"), "\(line)")
        }
        #expect(rig.line() == "!split")
        #expect(rig.splitRequestCount == rowsBefore + 1)
    }

    @Test func aCommandChecksEveryHoldingWithNoRefresher() throws {
        let names = (0..<150).map { "S\($0)" }
        let rig = try Rig(holdings: names.map { $0 + " 1 2026-06-01\n" }.joined())
        list(names, at: "2", after: "2", in: rig)
        let json = rig.command("holdings", "--json").json
        #expect([json["value"].text, json["state"].text] == ["300", #""live""#])
        #expect(rig.splitRequestCount == 150)
    }

    @Test func anOlderRowThatIsTypedLaterIsInDoubtUntilItIsChecked() throws {
        let rig = try rig(closingAt: "120")
        list(["NVDA"], at: "120", after: "120", in: rig)
        rig.run(for: 3)
        rig.report(splits: [(monday - 90 * day, "10", "1")])
        try rig.write("NVDA 100\nNVDA 5 2026-01-02", to: Sandbox.holdings)
        #expect(rig.line() == "Holdings $12,600.00 0.00% unchecked")
        rig.run(for: 3)
        #expect(rig.command("holdings").output.hasSuffix("tickline hold NVDA 150\n"))
    }

    @Test(arguments: [("5", "4", "100", "80", "2375"), ("15", "19", "75", "95", "1500")], [true, false])
    func aSmallSplitIsSeenAndFiresNothing(
        split: (new: String, old: String, before: String, after: String, count: String), isRestated: Bool
    ) throws {
        let alerts = "NVDA move 5%\nNVDA 90\n@holdings move 5%"
        let rig = try rig(closingAt: split.before, holdings: "NVDA 1900", alerts: alerts)
        rig.report(splits: [(opening, split.new, split.old)])
        list(["NVDA"], at: split.after, after: isRestated ? split.after : split.before, in: rig)
        rig.run(for: minute)
        #expect(rig.line("@holdings,NVDA") == "!split  NVDA $\(split.after).00 0.00%")
        #expect(rig.command("holdings").output.hasSuffix("tickline hold NVDA \(split.count)\n"))
        #expect(rig.fired == [])
    }

    @Test func aCrashIsShownAndToldWithinOneRefresh() throws {
        let rig = try rig(closingAt: "100", alerts: "NVDA below 70\n@holdings move 20%")
        list(["NVDA"], at: "60", after: "100", in: rig)
        rig.run(for: 1)
        #expect(rig.line() == "⚑ Holdings $6,000.00 ▼40.00%  ⚑ NVDA $60.00 ▼40.00%")
        #expect(rig.fired == ["60", "6000"])
    }

    @Test func aCrashWhoseCheckComesLateIsToldWithTheAnswer() throws {
        let rig = try rig(closingAt: "100", alerts: "NVDA below 70\n@holdings move 20%")
        rig.report(splits: nil)
        list(["NVDA"], at: "60", after: "100", in: rig)
        rig.run(for: 10)
        #expect(rig.fired == [])
        rig.report(splits: [])
        rig.run(for: 30)
        #expect(rig.fired == ["60", "6000"])
    }

    @Test func aBookThatCannotBeWrittenLeavesTheTotalInDoubt() throws {
        let rig = try rig(closingAt: "1200")
        rig.files.unwritable.update { $0 = "/.local/state/" }
        rig.report(splits: [(opening, "10", "1")])
        list(["NVDA"], at: "120", after: "1200", in: rig)
        let before = rig.splitRequestCount
        for _ in 0..<40 {
            rig.run(for: 15, step: 15)
            try #require(rig.line().hasSuffix(" unchecked"))
        }
        #expect(rig.splitRequestCount - before == 2)
        rig.files.unwritable.update { $0 = nil }
        rig.run(for: 6 * minute, step: 15)
        #expect(rig.line() == "!split")
    }

    @Test(arguments: [(true, 1.0), (false, 3)])
    func aFirstPriceAfterAnEmptiedCacheOrDaysOffWaitsForItsCheck(emptiesCache: Bool, days: Double) throws {
        let rig = try rig(closingAt: "100", alerts: "NVDA below 95")
        rig.report(splits: nil)
        if emptiesCache { try rig.write("", to: ".cache/tickline/quotes.jsonl") }
        rig.now = opening + (days - 1) * day + minute
        list(["NVDA"], at: "90", after: "90", in: rig)
        rig.run(for: 5)
        #expect(rig.line() == "Holdings $9,000.00 0.00% unchecked")
        rig.report(splits: [(opening, "5", "4")])
        rig.run(for: minute)
        #expect(rig.line() == "!split")
        #expect(rig.fired == [])
    }

    @Test func eachShareIsAskedAboutOnceATradingDayAndFavoritesNever() throws {
        let rig = try Rig(alerts: "LEVEL above 500\nMOVE move 5%", favorites: "FAVORITE @holdings")
        try rig.write("HELD 1", to: Sandbox.holdings)
        for time in stride(from: monday + 14 * hour, to: monday + 3 * day, by: hour) {
            rig.now = time
            if time.truncatingRemainder(dividingBy: day) >= 14 * hour {
                list(["HELD", "LEVEL", "MOVE", "FAVORITE"], at: "100", after: "100", in: rig)
            }
            rig.run(for: 4)
            try #require(!rig.line().contains("unchecked"))
        }
        let asked = rig.requests().filter { $0.request["events"] == "split" }.map(\.request.path)
        #expect(
            ["HELD", "LEVEL", "MOVE", "FAVORITE"].map { name in asked.count { $0.hasSuffix(name) } } == [3, 3, 0, 0])
    }

    @Test func checksArePacedAndStopAtARefusal() throws {
        let names = (0..<200).map { "S\($0)" }
        let rig = try Rig(holdings: names.map { $0 + " 1 2026-06-01\n" }.joined())
        list(names, at: "2", after: "2", in: rig)
        rig.run(for: minute)
        #expect(rig.splitRequestCount == 80)
        rig.intercept { $0["events"] == "split" ? .reply(429, "Too Many Requests") : nil }
        rig.run(for: 5, step: 1)
        let sent = rig.requests(to: "yahoo").count
        rig.run(for: 4 * minute, step: 15)
        #expect(rig.splitRequestCount == 81 && rig.requests(to: "yahoo").count == sent)
    }

    @Test func withNobodyToAskTheTotalDoesNotWait() throws {
        let rig = try Rig(holdings: "NVDA 100 2026-06-01", settings: #"{"providers":["cnbc"]}"#)
        rig.list("NVDA", Market.Listing(price: "100"))
        rig.run(for: 2)
        #expect(rig.line() == "Holdings $10,000.00 0.00%")
    }

    @Test(arguments: [
        ("1200", "120", "10 for 1", "1000"), ("75", "95", "15 for 19", "78.94736842"),
        ("1200", "121.37", "9.8871 for 1", "988.71"),
    ])
    func aRestatedCloseIsASplitThoughNoneIsListed(close: String, restated: String, terms: String, count: String) throws
    {
        let rig = try rig(closingAt: close, alerts: "NVDA below 1000\nNVDA above 90")
        list(["NVDA"], at: restated, after: restated, in: rig)
        rig.run(for: minute)
        #expect(rig.line() == "!split")
        #expect(rig.fired == [])
        let advice = rig.command("holdings").output
        #expect(advice.contains("NVDA split \(terms) on 2026-10-06") && advice.hasSuffix("hold NVDA \(count)\n"))
    }

    @Test func aRestatedCloseAndItsLateListingAreOneSplit() throws {
        let rig = try rig(closingAt: "1200")
        rig.now = opening - 8 * hour
        let hours = Market.hours(open: opening - day, close: opening - 17.5 * hour)
        rig.list("NVDA", Market.Listing(price: "120", close: "120", time: opening - 17.5 * hour, meta: hours))
        rig.run(for: 2)
        #expect(rig.command("holdings").output.hasSuffix("tickline hold NVDA 1000\n"))
        rig.command("hold", "NVDA", "1000")
        rig.report(splits: [(opening, "10", "1")])
        rig.now = opening + day + minute
        list(["NVDA"], at: "121", after: "121", in: rig)
        rig.run(for: minute)
        #expect(rig.line() == "Holdings $121,000.00 0.00%")
    }

    /// The previous close is wrong by itself; a day was missed; or it fell after we last looked on Monday.
    @Test(arguments: [("101", 0.0, true), ("61", day, true), ("61", 0, false)])
    func aPreviousCloseThatWeDidNotSeeProvesNoSplit(price: String, missed: Double, sawClose: Bool) throws {
        let rig = try sawClose ? rig(closingAt: "100") : Rig(holdings: "NVDA 100")
        if !sawClose {
            list(["NVDA"], at: "100", after: "100", in: rig)
            rig.run(for: 3)
        }
        rig.now = opening + missed + minute
        list(["NVDA"], at: price, after: "60", in: rig)
        rig.run(for: 3)
        #expect(rig.command("--for", "json").json[0]["price"].text == price + "00")
    }

    /// With `isLate`, five more are bought at the new price before the split is listed.
    @Test(arguments: [false, true])
    func aPaperPositionTakesTheRatioByItself(isLate: Bool) throws {
        let rig = try rig(closingAt: "1200", holdings: "")
        rig.now = monday + 22 * hour
        rig.command("buy", "NVDA", "10")
        rig.now = opening + minute
        if !isLate { rig.report(splits: [(opening, "10", "1")]) }
        list(["NVDA"], at: "120", after: "1200", in: rig)
        rig.run(for: 2)
        if isLate {
            rig.command("buy", "NVDA", "5")
            rig.report(splits: [(opening, "10", "1")])
            rig.now += day
            list(["NVDA"], at: "120", after: "120", in: rig)
            rig.run(for: 3)
        }
        #expect(rig.line("@portfolio") == "Portfolio $20,000.00 0.00%")
        #expect(rig.command("sell", "NVDA", "90").output.hasPrefix("Sold 90 shares of NVDA at $120.00"))
        for file in ["splits.json", "split-checks.json"] { try rig.write("", to: ".local/state/tickline/" + file) }
        for _ in 0..<2 {
            let json = rig.command("portfolio", "--json").json
            #expect([json["netWorth"].text, json["positions"][0]["shares"].text] == ["20000", isLate ? "15" : "10"])
            rig.run(for: 3)
        }
    }

    @Test func splitsThatAreLostAreAskedForAgain() throws {
        let rig = try Rig(holdings: "NVDA 100 2026-06-01")
        list(["NVDA"], at: "120", after: "120", in: rig)
        rig.report(splits: [(rig.now - 30 * day, "10", "1")])
        rig.run(for: 3)
        try rig.write("{", to: ".local/state/tickline/splits.json")
        #expect(rig.line().hasSuffix(" unchecked"))
        rig.run(for: 3)
        #expect(rig.line() == "!split")
    }

    @Test func oneBadClosingPriceLeavesNoSplit() throws {
        let rig = try rig(closingAt: "100")
        rig.now = monday + 22 * hour
        for price in ["80", "100"] {
            list(["NVDA"], at: price, after: "100", in: rig)
            try rig.force("NVDA")
            #expect((rig.line() == "!split") == (price == "80"))
        }
        #expect(rig.line() == "Holdings $10,000.00 0.00% closed")
    }

    @Test func aPaperPositionIsNotSoldWhileItMayHaveSplit() throws {
        let rig = try rig(closingAt: "1200", holdings: "")
        rig.command("buy", "NVDA", "10", "--price", "1200")
        rig.now += minute
        rig.report(splits: nil)
        list(["NVDA"], at: "120", after: "1200", in: rig)
        #expect(rig.command("sell", "NVDA", "10").errors.contains("whether NVDA split"))
        #expect(rig.command("portfolio", "history", "--json").json.elements.count == 1)
    }

    @Test func aCloseIsNotRestatedTwiceForASmallConsolidation() throws {
        let rig = try rig(closingAt: "96")
        rig.report(splits: [(opening, "24", "25")])
        list(["NVDA"], at: "102.5", after: "100", in: rig)
        rig.run(for: minute)
        #expect(rig.line("@holdings,NVDA") == "!split  NVDA $102.50 ▲2.50%")
    }

    @Test(arguments: [400, 404])
    func aSymbolWhoseCheckFailsStaysInDoubtAndBlocksNoOther(status: Int) throws {
        let rig = try Rig(holdings: "A 1 2026-06-01\nB 1 2026-06-01\nC 1 2026-06-01")
        list(["A", "B", "C"], at: "2", after: "2", in: rig)
        rig.intercept { $0.path.hasSuffix("chart/A") ? .reply(status, #"{"chart":{"error":{"code":"x"}}}"#) : nil }
        #expect(rig.command("holdings").output.contains("whether A split"))
    }

    @Test(arguments: [true, false])
    func aSplitThatIsLessThanALeapIsFoundBeforeItsPriceShows(hasRefresher: Bool) throws {
        let rig = try rig(closingAt: "100", holdings: "NVDA 900", alerts: "NVDA above 108")
        rig.report(splits: [(opening, "9", "10")])
        list(["NVDA"], at: "111.11", after: "100", in: rig)
        if hasRefresher { rig.run(for: 1) } else { rig.command("refresh") }
        #expect(rig.line() == "!split")
        #expect(rig.fired == [])
    }

    @Test(arguments: [true, false])
    func aCloseThatLeaptAfterOurLastLookIsInDoubtForADay(hasSplit: Bool) throws {
        let rig = try Rig(holdings: "NVDA 100")
        list(["NVDA"], at: "1200", after: "1200", in: rig)
        rig.run(for: 3)
        rig.now = opening + minute
        list(["NVDA"], at: "120", after: "120", in: rig)
        rig.run(for: 10 * minute, step: 15)
        #expect(rig.line() == "Holdings $12,000.00 0.00% unchecked")
        #expect(rig.splitRequestCount == 2)
        list(["NVDA"], at: "100", after: "120", in: rig)
        rig.run(for: minute, step: 15)
        #expect(rig.line().hasSuffix(" unchecked"))
        rig.report(splits: hasSplit ? [(opening, "10", "1")] : [])
        rig.now += day
        list(["NVDA"], at: "100", after: "100", in: rig)
        rig.run(for: 3)
        #expect(rig.line() == (hasSplit ? "!split" : "Holdings $10,000.00 0.00%"))
    }
}
