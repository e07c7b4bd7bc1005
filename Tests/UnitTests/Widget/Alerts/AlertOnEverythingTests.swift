import Formats
import Refresher
import Testing

@testable import Support

@Suite(.bounded)
struct AlertOnEverythingTests {
    private let close = #""previousClose":100"#
    private let state = ".local/state/tickline/alerts.json"

    private func told(_ rig: Rig) -> [String] { rig.notices.value.map { $0.symbol + " " + $0.price } }

    @Test func itIsOnEveryFavoriteAndHoldingNowAndLaterAndNothingElse() throws {
        let rig = try Rig(alerts: "", favorites: "A @gold")
        try rig.write("HELD 1", to: Sandbox.holdings)
        #expect(rig.command("alert", "move", "5", "%").output.hasPrefix("Alert set: move 5%\n"))
        #expect(rig.text(of: Rig.alerts) == "move 5%\n")
        try rig.write("A @gold LATER", to: Sandbox.favorites)
        for name in ["A", "HELD", "OTHER", "LATER", "@gold"] { rig.feed(name, each: "100 94 100 106", close) }
        #expect(told(rig) == ["A 94", "HELD 94", "LATER 94", "@gold 94"])
        #expect(rig.notices.value[0].alert == "A move 5%")
        #expect(rig.line().hasPrefix("⚑ @gold $106.00 ▲6.00%  ⚑ LATER $106.00 ▲6.00%  ⚑ HELD"))
        rig.command("alert", "seen")
        #expect(rig.line().hasPrefix("A "))
    }

    @Test func eachFiresOnceADayAndAfterASleep() throws {
        let rig = try Rig(alerts: "down 5%", favorites: "A B")
        for name in ["A", "B"] { rig.feed(name, "100", close) }
        rig.feed("A", each: "106 95 90")
        rig.now += day
        rig.feed("A", each: "85 80", #""previousClose":90"#)
        rig.feed("B", each: "94", close)
        #expect(told(rig) == ["A 95", "A 85", "B 94"])
    }

    @Test func whatHadAlreadyMovedWaitsAndWhatHasFiredStaysSo() throws {
        let rig = try Rig(alerts: "B move 5%", favorites: "A B")
        rig.feed("A", "110", close)
        rig.feed("B", each: "100 110", close)
        rig.command("alert", "move", "5%")
        rig.command("alert", "remove", "B")
        for name in ["A", "B"] { rig.feed(name, each: "111 112") }
        #expect(told(rig) == ["B 110"])
        #expect(
            rig.command("alert").output == """
                Symbol  Alert      Price           State
                all     move 5%                    on every favorite and holding, once a day each
                A       move 5%  $112.00  ▲12.00%  waiting for a smaller move, or the next trading day
                ⚑ B     move 5%  $112.00  ▲12.00%  fired just now; arms again on the next trading day

                """)
        #expect(rig.command("alert", "--json").json[0]["symbol"] == .null)
        #expect(rig.command("alert", "remove", "move", "5%").output == "Removed move 5%\n")
        #expect(rig.line().hasPrefix("A "))
    }

    @Test func aSymbolsOwnAlertOfTheSameTermsIsToldOnce() throws {
        let rig = try Rig(alerts: "move 5%\nA move 5%", favorites: "A")
        rig.feed("A", each: "100 110", close)
        #expect(told(rig) == ["A 110"])
    }

    @Test func goingBackToYesterdaysCloseBeforeTheBellIsNoNewMove() throws {
        let rig = try Rig(alerts: "move 5%")
        for (hours, price, extended) in [(15.0, "100", ""), (19, "106", ""), (33, "106", "106.5"), (34, "106", "")] {
            rig.now = monday + hours * hour
            let date = hours < 24 ? monday : monday + day
            let session = Market.hours(open: date + 13.5 * hour, close: date + 20 * hour, early: date + 8 * hour)
            let meta = session + (extended.isEmpty ? "" : #","fulldayPrice":"# + extended)
            rig.list("AAPL", Market.Listing(price: price, time: min(rig.now, monday + 20 * hour), meta: meta))
            for _ in 1...2 { try rig.force("AAPL") }
        }
        #expect(rig.fired == ["106"])
    }

    @Test(.slow) func twoThousandQuietFavoritesNeedNoStateAndACrashIsOneSummary() throws {
        let names = (1...2_000).map { "S\($0)" }
        let rig = try Rig(alerts: "move 5%", favorites: names.joined(by: "\n"))
        func feed(_ price: String, close: String) {
            rig.now += 1
            let rows = names.map { #"{"symbol":"\#($0)","price":\#(price),"previousClose":\#(close)}"# + "\n" }
            rig.command("feed", input: rows.joined())
        }
        feed("101", close: "100")
        let quiet = rig.text(of: state)
        #expect(!quiet.contains("S1"))
        for price in ["90", "89"] { feed(price, close: "100") }
        #expect(rig.alertStates.count { $0 == "fired" } == 2_000)
        #expect(rig.notices.value.map(\.title) == ["2000 alerts: S1, S2, S3, S4, S5 and 1995 more"])
        rig.now += day
        feed("89", close: "89")
        #expect(rig.text(of: state) == quiet)
    }

    @Test func withNoReaderTheRefresherFetchesThemAll() throws {
        let rig = try Rig(alerts: "up 5%", favorites: "A")
        try rig.write("B 1", to: Sandbox.holdings)
        rig.respond(rig.market(["A": "101", "B": "102"]).handler)
        var refresher = Refresher(rig.world)
        let stays = refresher.step()
        #expect(stays)
        #expect(rig.requests().flatMap(\.request.symbols) == ["A", "B"])
    }

    @Test func theFormInBrowseSetsAndRemovesIt() throws {
        let rig = try Rig(alerts: "")
        let popup = Popup(rig.world)
        popup.press(.character("A"), .down, .paste("5"), .enter)
        #expect(rig.text(of: Rig.alerts) == "move 5%\n")
        #expect(popup.text.contains("once a day each"))
        popup.press(.paste("remove 5"), .enter)
        #expect(rig.text(of: Rig.alerts) == "")
    }

    @Test(arguments: [("@favorites", "tickline alert move 5%"), ("@holding", "tickline alert @holdings move 5%")])
    func aSeriesThatNobodyFeedsGetsTheLikelierCommand(name: String, command: String) throws {
        #expect(try Rig(alerts: "").command("alert", name, "move", "5%").output.hasSuffix("use: \(command)\n"))
    }
}
