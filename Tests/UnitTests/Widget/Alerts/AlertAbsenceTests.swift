import Formats
import Refresher
import Testing

@testable import Support

/// An alert's state goes only when its own line does.
@Suite(.bounded)
struct AlertAbsenceTests {
    @Test(arguments: ["empty", "missing", "unreadable"])
    func aFileThatIsAwayFiresNothingAndMissesNothing(way: String) throws {
        let alerts = "X above 50\nY above 50"
        let rig = try Rig(alerts: alerts)
        rig.feed("X", each: "49 51")
        rig.feed("Y", "49")
        switch way {
        case "empty": try rig.write("", to: Rig.alerts)
        case "missing": rig.files.delete("/home/" + Rig.alerts)
        default: rig.files.unreadable.update { $0 = ["/home/" + Rig.alerts] }
        }
        rig.feed("Y", each: "52 49.9")
        rig.now += 5 * minute
        rig.feed("X", "52")
        #expect(rig.fired == ["51"] && !rig.line().contains("⚑"))
        rig.files.unreadable.update { $0 = [] }
        try rig.write(alerts, to: Rig.alerts)
        #expect(rig.line().contains(/^⚑ Y .*⚑ X/))
        #expect(rig.fired == ["51", "52"])
    }

    @Test(arguments: ["", "alert X above 50", "alert Y above 50"])
    func aDeletedAlertTellsNothing(laterCommand: String) throws {
        let rig = try Rig(alerts: "X above 50")
        rig.feed("X", "49")
        rig.files.delete("/home/" + Rig.alerts)
        rig.now += 14
        try rig.write("AAPL\nMSFT", to: Sandbox.favorites)
        rig.feed("X", each: "51")
        rig.command(laterCommand.words)
        rig.now += 2 * minute
        rig.feed("X", each: "52")
        #expect(rig.fired == [] && !rig.line().contains("⚑") && !rig.command("doctor").output.contains("notice"))
    }

    @Test func oneWhoseLineIsPutBackStartsAfresh() throws {
        let rig = try Rig(alerts: "X above 50")
        rig.feed("X", "49")
        try rig.write("# X above 50", to: Rig.alerts)
        rig.feed("X", each: "70")
        try rig.write("X above 50", to: Rig.alerts)
        rig.feed("X", each: "70.1")
        #expect(rig.fired == [])
    }

    @Test func theLastAlertIsGoneAtOnceIfTheCommandRemovesIt() throws {
        let rig = try Rig(alerts: "X above 50")
        rig.feed("X", "49")
        rig.command("alert", "remove", "X")
        var refresher = Refresher(rig.world)
        let stays = refresher.step()
        rig.feed("X", each: "51")
        try rig.write("X above 50", to: Rig.alerts)
        #expect(!stays && !rig.line().contains("⚑") && rig.fired == [])
    }

    @Test func aMoveThatIsMadeWhileTheFavoritesAreAwayIsToldWhenTheyAreBack() throws {
        let rig = try Rig(alerts: "move 5%", favorites: "X")
        for name in ["X", "Y"] { rig.feed(name, "100", #""previousClose":100"#) }
        try rig.write("", to: Sandbox.favorites)
        for name in ["X", "Y"] { rig.feed(name, each: "106 106.1") }
        #expect(rig.fired == [])
        try rig.write("X", to: Sandbox.favorites)
        for name in ["X", "Y"] { rig.feed(name, each: "106.2 106.3") }
        #expect(rig.fired == ["106.2"])
    }

    @Test func theRefresherKeepsItsAlertsAndSettingsForAMinute() throws {
        let rig = try Rig(alerts: "MSFT above 50", settings: #"{"providers":["cnbc"]}"#)
        rig.list("MSFT", Market.Listing(price: "49"))
        var refresher = Refresher(rig.world)
        _ = refresher.step()
        for file in [Rig.alerts, Sandbox.settings] { rig.files.delete("/home/" + file) }
        let stays = [0, 59, 1].map { seconds in
            rig.now += seconds
            return refresher.step()
        }
        #expect(stays == [true, true, false])
        #expect(rig.requests(to: "cnbc").count == 2 && rig.requests(to: "yahoo").isEmpty)
    }
}
