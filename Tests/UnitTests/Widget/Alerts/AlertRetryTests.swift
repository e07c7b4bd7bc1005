import Formats
import Testing

@testable import Alerts
@testable import Support

/// A firing stays until it is delivered or seen, for a day at most.
@Suite(.bounded)
struct AlertRetryTests {
    /// An alert that has fired on a fed series, while no desktop took its notice.
    private func fired(settings: String = "{}", desktop: Desktop.Presence = .known) throws -> Rig {
        let rig = try Rig(alerts: "@x above 50", favorites: "", settings: settings)
        rig.routes.presence.update { $0 = desktop }
        rig.routes.isLoggedIn.update { $0 = false }
        rig.feed("@x", each: "49 51")
        return rig
    }

    private func isFlagged(_ rig: Rig, after seconds: Double) -> Bool {
        rig.now += seconds
        // The first drawing starts the courier, which a real one does not wait for.
        _ = rig.line()
        return rig.line().hasPrefix("⚑")
    }

    @Test(arguments: ["{}", #"{"onAlert":"true"}"#])
    func aLogInAnHourLaterHasTheFlagAndTheNotice(settings: String) throws {
        let rig = try fired(settings: settings)
        #expect(isFlagged(rig, after: hour) && rig.fired == [])
        #expect(rig.command("doctor").output.contains("1 notice could not be sent yet"))
        rig.routes.isLoggedIn.update { $0 = true }
        #expect([minute, 29 * minute, minute].map { isFlagged(rig, after: $0) } == [true, true, false])
        #expect(rig.notices.value.map { $0.body(at: $0.time + hour) } == ["As of 1 hour ago. Now $51.00"])
        #expect(rig.routes.ran.value.count == (settings == "{}" ? 0 : 1))
    }

    @Test func afterADayItIsGivenUp() throws {
        let rig = try fired()
        #expect([23 * hour, hour].map { isFlagged(rig, after: $0) } == [true, false])
        rig.routes.isLoggedIn.update { $0 = true }
        #expect(!isFlagged(rig, after: minute) && rig.fired == [] && Outbox(home: rig.home).letters == [])
    }

    @Test(arguments: ["alert seen", "alert remove @x"])
    func oneThatIsSeenOrRemovedIsNotShownLater(command: String) throws {
        let rig = try fired()
        rig.command(command.words)
        rig.routes.isLoggedIn.update { $0 = true }
        #expect(!isFlagged(rig, after: minute) && Outbox(home: rig.home).letters == [] && rig.fired == [])
    }

    @Test(arguments: [Desktop.Presence.notInstalled, .unknown], ["{}", ""])
    func withNoRouteTheFlagCountsFromTheFiring(desktop: Desktop.Presence, settings: String) throws {
        let rig = try fired(settings: settings, desktop: desktop)
        #expect([29 * minute, minute].map { isFlagged(rig, after: $0) } == [true, false])
        rig.routes.presence.update { $0 = .known }
        rig.routes.isLoggedIn.update { $0 = true }
        #expect(isFlagged(rig, after: hour) == (desktop == .unknown))
    }

    @Test(arguments: [(#"{"onAlert":"true",,}"#, 3 * hour), ("", 30)])
    func onAlertRunsOnceTheSettingsAreBack(meanwhile: String, seconds: Double) throws {
        let rig = try fired(settings: meanwhile, desktop: .notInstalled)
        #expect(isFlagged(rig, after: seconds) && rig.routes.ran.value == [])
        try rig.write(#"{"onAlert":"true"}"#, to: Sandbox.settings)
        #expect([minute, 29 * minute, minute].map { isFlagged(rig, after: $0) } == [true, true, false])
        #expect(rig.routes.ran.value.map(\.price) == ["51"])
    }

    @Test func aFailingCommandIsTriedLessAndLessOftenUntilItIsMended() throws {
        let rig = try fired(settings: #"{"onAlert":"false"}"#, desktop: .notInstalled)
        for _ in 1...200 { #expect(isFlagged(rig, after: minute)) }
        // At once, and after 1, 2, 4 and so on to 128 minutes.
        #expect(rig.routes.ran.value.count == 9)
        rig.now += 1
        try rig.write(#"{"onAlert":"true"}"#, to: Sandbox.settings)
        #expect([minute, hour, hour].map { isFlagged(rig, after: $0) } == [true, false, false])
        #expect(rig.routes.ran.value.count == 10)
    }

    @Test func theRefresherTriesAgainWithNoBarAndNoNewPrice() throws {
        let rig = try Rig(alerts: "AAPL above 50", settings: #"{"interval":3600}"#)
        rig.routes.isLoggedIn.update { $0 = false }
        for price in ["49", "51"] {
            rig.list("AAPL", Market.Listing(price: price, close: "50"))
            try rig.force("AAPL")
        }
        rig.routes.isLoggedIn.update { $0 = true }
        rig.run(for: 2 * minute, step: 30)
        #expect(rig.fired == ["51"])
    }

    @Test func nothingIsShownWhileTheLineIsHidden() throws {
        let rig = try fired()
        rig.command("hide")
        rig.routes.isLoggedIn.update { $0 = true }
        rig.now += hour
        rig.run(for: 2)
        #expect(!isFlagged(rig, after: minute) && rig.fired == [])
        rig.command("hide", "off")
        #expect(isFlagged(rig, after: 0) && rig.fired == ["51"])
    }

    @Test func aNoticeThatCannotBeMarkedAsSentIsNotSent() throws {
        let rig = try fired()
        rig.routes.isLoggedIn.update { $0 = true }
        rig.files.unwritable.update { $0 = "alerts" }
        for _ in 1...3 { #expect(isFlagged(rig, after: minute)) }
        rig.files.unwritable.update { $0 = nil }
        #expect(isFlagged(rig, after: minute) && rig.fired == ["51"])
    }

    @Test func theNoticesThatAnEarlierReleaseLeftAreSentOnceAndWithoutSums() throws {
        let rig = try Rig(alerts: "X above 5", settings: #"{"onAlert":"true"}"#)
        let notices = [("X", "6"), ("@holdings", "9001")].map {
            #"["\#($0)","\#($1)","\#($0) above 5","\#($0) is above 5","Now \#($1)",\#(Int(rig.now))]"#
        }
        try rig.write(
            #"{"alerts":["X above 5"],"outbox":{"notices":[\#(notices.joined(by: ","))],"shown":1}}"#,
            to: ".local/state/tickline/alerts.json")
        for _ in 1...2 { _ = isFlagged(rig, after: minute) }
        #expect(rig.routes.ran.value.map(\.price) == ["6", "9001"])
        #expect(rig.notices.value.map { $0.title + $0.body } == ["An alert on @holdings"])
    }

    @Test func aNoticeThatHasWaitedOutlastsSettingsThatAreEmptyForAMoment() throws {
        let rig = try fired(settings: "{,,")
        for settings in ["", #"{"onAlert":"true"}"#] {
            try rig.write(settings, to: Sandbox.settings)
            _ = isFlagged(rig, after: hour)
        }
        #expect(rig.routes.ran.value.count == 1)
    }
}
