import Formats
import Posix
import Testing

@testable import Support

/// What waybar's tooltip and SwiftBar's menu add to the line.
@Suite(.bounded)
struct TooltipTests {
    private func tooltip(of rig: Rig) -> [String] {
        let markup = rig.command("--for", "waybar").json["tooltip"].string ?? ""
        return markup.replacing(/<[^>]*>/, with: "").parts(around: "\n")
    }

    @Test func theHoldingsBringTheirGainAndTheirMovers() throws {
        let rig = try Rig.inEuros()
        #expect(
            tooltip(of: rig).dropFirst() == [
                "Gain                +€6,152.73  ▲63.25%",
                "Movers       Value         Day",
                "MSFT     €4,000.00    +€800.00  ▲25.00%",
                "HSBA.L  €11,880.00    -€120.00   ▼1.00%",
            ])
        rig.command("hide", "amounts")
        #expect(tooltip(of: rig).last?.words == ["HSBA.L", "•••", "•••", "▼1.00%"])
        try rig.write("MSFT", to: Sandbox.favorites)
        #expect(tooltip(of: rig).count == 1)
    }

    @Test func theMoversAreTheTenLargestEitherWayAndOpenOnAClick() throws {
        let rig = try Rig(holdings: (0...12).map { "S\($0) \($0 % 2 == 0 ? 1 : -1)" }.joined(by: "\n"))
        for index in 0...12 { rig.feed("S\(index)", "\(100 + index)", #""previousClose":100"#) }
        #expect(tooltip(of: rig).dropFirst(2).map { $0.words[0] } == (3...12).reversed().map { "S\($0)" })
        let menu = rig.command("--for", "swiftbar").output.parts(around: "\n")
        #expect(menu[5].contains(try symbol("S12").clickToken))
    }

    @Test func fiftyFavoritesAndHoldingsFitASmallScreen() throws {
        let names = (0..<50).map { "S\($0)" }
        let rig = try Rig(holdings: names.map { $0 + " 1 @ 90" }.joined(by: "\n"))
        let groups = [
            "S0 S1 @holdings", "[tech]", names[2..<30].joined(separator: " "), "[none]", "[banks]", "S0",
            names[30...].joined(separator: " "),
        ]
        try rig.write(groups.joined(by: "\n"), to: Sandbox.favorites)
        for name in names { rig.feed(name, name == "S44" ? "94" : "101", #""previousClose":100"#) }
        let firstWords = tooltip(of: rig).map { $0.words.first ?? "" }
        #expect(firstWords.count == 33)
        #expect(firstWords.prefix(4) == ["Holdings", "Gain", "Movers", "S44"])
        let grouped: [[String]] = [["", "S0", "S1", "tech"], Array(names[2...14]), ["banks", "S44", "and"]]
        #expect(Array(firstWords[13...]) == Array(grouped.joined()))
        #expect(tooltip(of: rig).last == "and 34 more")
    }

    @Test func theCauseOfStalePricesIsGivenOnce() throws {
        let names = (0..<12).map { "S\($0)" }
        let rig = try Rig(favorites: names.joined(by: " "))
        for name in names { rig.list(name, Market.Listing(price: "101")) }
        rig.run(for: 2)
        rig.respond { _ in .hang }
        rig.run(for: minute)
        #expect(
            tooltip(of: rig).filter { $0.contains("stale") } == [
                "Grey prices are stale (Yahoo Finance: cannot connect)"
            ])
        #expect(tooltip(of: rig).dropLast().allSatisfy { $0.hasSuffix(" 1m") })
    }

    @Test func eachCauseNamesItsSymbolsWhereTheyDiffer() throws {
        let rig = try Rig(favorites: "HALT GONE @own FINE")
        rig.feed("@own", "1")
        rig.respond(rig.market(["GONE": "1"]).handler)
        rig.run(for: 2)
        rig.list("HALT", Market.Listing(price: "1", time: rig.now - 15 * day))
        rig.list("FINE", Market.Listing(price: "1"))
        rig.run(for: 6 * minute)
        #expect(
            tooltip(of: rig).suffix(3) == [
                "Stale: HALT (no trade for two weeks)", "Stale: GONE (Yahoo Finance gives no price)",
                "Stale: @own (no newer price has been fed)",
            ])
    }

    @Test func whatKeepsTheTotalBackIsNamed() throws {
        let rig = try Rig(holdings: "BIG 1\nGONE 5")
        rig.list("BIG", Market.Listing(price: "100"))
        rig.run(for: 2)
        #expect(
            tooltip(of: rig).suffix(2) == [
                "There is no total, since no provider knows GONE.",
                "If GONE is delisted, remove it with: tickline hold GONE 0",
            ])
    }

    @Test func afterHoursTheSessionsMoveShowsBesideTheLaterOne() throws {
        let rig = try Rig(at: monday + 21 * hour)
        let hours = Market.hours(
            open: monday + 13.5 * hour, close: monday + 20 * hour, early: monday + 8 * hour, late: monday + day)
        rig.list("AAPL", Market.Listing(price: "105", time: monday + 20 * hour, meta: hours + #","fulldayPrice":104"#))
        let table = rig.command("list").output
        #expect(table.contains(/▲5.00% +post ▼1.0%/))
        #expect(tooltip(of: rig)[0].contains(/\+\$5.00 +▲5.00% .* post ▼1.0%/))
    }

    @Test(arguments: [(13.5, true), (-10.5, false)])
    func aClosedMarketSaysWhenItOpensOnlyIfTheProviderDoes(opening: Double, isKnown: Bool) throws {
        let rig = try Rig(at: monday + 2 * hour)
        let open = monday + opening * hour
        let hours = Market.hours(open: open, close: open + 6.5 * hour, early: open, late: open + 6.5 * hour)
        rig.list("AAPL", Market.Listing(price: "105", time: monday - 4 * hour, meta: hours))
        rig.command("refresh")
        let local = CivilTime(local: open)
        let ending = isKnown ? "closed  opens \(local.weekdayName) \(local.clockText)" : "closed"
        #expect(tooltip(of: rig)[0].hasSuffix(ending))
    }
}
