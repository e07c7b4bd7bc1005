import Formats
import Foundation
import Testing

@testable import Support

@Suite(.bounded)
struct AlertDeliveryTests {
    private static let label = "-3% $(touch x) <b> `id`"

    /// A home whose desktop and `onAlert` are these scripts, with an alert that is armed.
    private func sandbox(_ server: Server? = nil, desktop: String, onAlert: String) throws -> Sandbox {
        let settings = JSON([
            "onAlert": .string(onAlert), "interval": JSON(1),
            "symbols": JSON(["AAPL": JSON(["label": .string(Self.label)])]),
        ])
        let sandbox = try Sandbox(server, favorites: "AAPL", settings: settings.text)
        for program in ["notify-send", "osascript"] { _ = try sandbox.script(".local/bin/" + program, desktop) }
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        if server == nil { try sandbox.feed("AAPL", "49.9") }
        try #require(try sandbox.run("alert", "AAPL", "above", "50").status == 0)
        return sandbox
    }

    private static let record = #"echo "$TICKLINE_SYMBOL|$TICKLINE_PRICE|$TICKLINE_ALERT" >>"$HOME/told""#

    @Test func threeBarsAndRacingFeedsAreToldOnceAndTheLabelStaysText() throws {
        let sandbox = try sandbox(desktop: #"printf '%s\n' "$@" >>"$HOME/desktop""#, onAlert: Self.record)
        let bars = try ["tmux", "waybar", "zsh"].map { try sandbox.start([sandbox.tickline, "--follow", "--for", $0]) }
        defer { for bar in bars { bar.stop() } }
        let row = Array(#"{"symbol":"AAPL","price":50.1}"#.utf8)
        for feed in try (1...6).map({ _ in try sandbox.start([sandbox.tickline, "feed"], input: row) }) { feed.wait() }
        for price in ["49.9", "50.2", "49", "50.3"] { try sandbox.feed("AAPL", price) }
        #expect(eventually { bars.allSatisfy { $0.output.contains("⚑") } })
        #expect(
            eventually { sandbox["told"].contains("50.3") && !sandbox.processes.contains { $0.contains("__notify") } })
        #expect(
            sandbox["told"].pieces { $0 == "\n" }.sorted() == ["AAPL|50.1|AAPL above 50", "AAPL|50.3|AAPL above 50"])
        #expect(sandbox["desktop"].contains("--\n\(Self.label) is above $50.00\nNow $50.10\n"))
    }

    @Test func fortyAlertsAreOneSummaryAndFortyCommandsAFewAtATime() throws {
        let count =
            #"mkdir "$HOME/run-$$"; ls -d "$HOME"/run-* | wc -l >>"$HOME/running"; sleep 0.2; rmdir "$HOME/run-$$"; "#
        let sandbox = try sandbox(desktop: #"printf '%s\n' "$*" >>"$HOME/desktop""#, onAlert: count + Self.record)
        try sandbox.write((1...40).map { "S\($0) above 5\n" }.joined(), to: Rig.alerts)
        for price in [4, 6] {
            try sandbox.run("feed", input: (1...40).map { #"{"symbol":"S\#($0)","price":\#(price)}"# + "\n" }.joined())
        }
        #expect(eventually(within: 120) { sandbox.processes.isEmpty })
        #expect(sandbox["told"].pieces { $0 == "\n" }.sorted() == (1...40).map { "S\($0)|6|S\($0) above 5" }.sorted())
        #expect(sandbox["desktop"].pieces { $0 == "\n" }.map { $0.contains("40 alerts: S1, S2") } == [true])
        #expect(sandbox["running"].split(whereSeparator: \.isWhitespace).allSatisfy { Int($0) ?? 9 <= 4 })
    }

    @Test func aNoticeWhoseCourierIsKilledIsSentByTheNextPublisher() throws {
        let sandbox = try sandbox(
            desktop: "true", onAlert: #"if mkdir "$HOME/killed"; then kill -9 $PPID; else \#(Self.record); fi"#)
        try sandbox.feed("AAPL", "51")
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["told"].isEmpty)
        for _ in 1...3 { try sandbox.feed("OTHER", "1") }
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["told"] == "AAPL|51|AAPL above 50\n")
    }

    @Test(arguments: ["mkdir -p .local/state/tickline/alerts.json", "mkdir .local/state; touch .local/state/tickline"])
    func whenTheStateCannotBeWrittenACrossingIsToldOnceAndTheFaultIsNamed(damage: String) throws {
        let sandbox = try sandbox(desktop: "true", onAlert: Self.record)
        try sandbox.shell("rm -r .local/state; " + damage)
        for price in ["50.1", "49.9", "50.2"] {
            let result = try sandbox.run("feed", input: #"{"symbol":"AAPL","price":\#(price)}"#)
            #expect(result.status == 1 && result.errors.contains("how the alerts stand cannot be saved"))
        }
        #expect(try sandbox.line().hasPrefix("⚑"))
        #expect(try sandbox.run("alert").errors.contains("cannot be saved"))
        #expect(try sandbox.run("doctor").output.contains("cannot be saved"))
        #expect(eventually { sandbox.processes.isEmpty })
        try sandbox.shell("rm -r .local/state")
        try sandbox.feed("AAPL", "50.3")
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["told"] == "AAPL|50.1|AAPL above 50\n")
    }

    @Test(.slow) func aLinkedFolderThatGoesForAMomentChangesNothing() throws {
        let server = try Server(Market(["AAPL": "49"]).handler)
        let sandbox = try sandbox(server, desktop: "true", onAlert: Self.record)
        let link = #"ln -s "$HOME/dotfiles" .config/tickline"#
        try sandbox.shell("mv .config/tickline dotfiles; sleep 1; \(link); sleep 1; rm .config/tickline")
        server.respond(Market(["AAPL": "51"]).handler)
        try #require(eventually { sandbox[".cache/tickline/quotes.jsonl"].contains(#""price":51"#) })
        server.respond(Market(["AAPL": "49.9"]).handler)
        try sandbox.shell("sleep 2; " + link)
        #expect(eventually { sandbox["told"] == "AAPL|51|AAPL above 50\n" })
    }

    /// The old session's bus is gone, or else still has a daemon that nobody looks at.
    @Test(.slow, .needsLinux(for: "a session bus"), arguments: ["old", "none"])
    func afterANewLogInThePresentDesktopIsTold(deadBus: String) throws {
        let server = try Server(Market(["AAPL": "49"]).handler)
        let desktop =
            #"[ "$DBUS_SESSION_BUS_ADDRESS" != \#(deadBus) ] && echo "$DBUS_SESSION_BUS_ADDRESS $DISPLAY" >>"$HOME/desktop""#
        let sandbox = try sandbox(server, desktop: desktop, onAlert: Self.record)
        try sandbox.shell("tickline refresh --stop; export DBUS_SESSION_BUS_ADDRESS=old DISPLAY=:0; tickline alert")
        try #require(try eventually { try sandbox.run("doctor").output.contains("running as process") })
        // A shell of the old session may go on drawing, as in a tmux server.
        try sandbox.shell("DBUS_SESSION_BUS_ADDRESS=new tickline; DBUS_SESSION_BUS_ADDRESS=old DISPLAY=:0 tickline")
        server.respond(Market(["AAPL": "51"]).handler)
        #expect(eventually { !sandbox["desktop"].isEmpty && !sandbox.processes.contains { $0.contains("__notify") } })
        #expect(sandbox["desktop"] == "new \n")
        #expect(try !sandbox.run("doctor").output.contains("failed"))
    }

    @Test(.needsLinux(for: "a session bus"))
    func aNewerSessionThatHasEndedIsPassedOver() throws {
        let desktop = #"[ "$DBUS_SESSION_BUS_ADDRESS" = live ] && echo shown >>"$HOME/desktop""#
        let sandbox = try sandbox(desktop: desktop, onAlert: Self.record)
        try sandbox.shell("for bus in live ended; do DBUS_SESSION_BUS_ADDRESS=$bus tickline; sleep 0.05; done")
        try sandbox.feed("AAPL", "51")
        #expect(eventually { sandbox.processes.isEmpty })
        #expect(sandbox["desktop"] == "shown\n")
    }

    @Test func aRefresherWithNoReaderFiresAndBeingKilledRepeatsNothing() throws {
        let server = try Server(Market(["AAPL": "49"]).handler)
        let sandbox = try sandbox(server, desktop: "true", onAlert: "tickline refresh --stop; " + Self.record)
        server.respond(Market(["AAPL": "51"]).handler)
        #expect(eventually { !sandbox["told"].isEmpty })
        server.respond(Market(["AAPL": "52"]).handler)
        #expect(try eventually { try sandbox.line().hasPrefix("⚑ \(Self.label) $52.00") })
        #expect(sandbox["told"] == "AAPL|51|AAPL above 50\n")
    }

    @Test(
        .slow,
        arguments: [
            ("exit 1", "ended with status 1"),
            (#"tail -f "$HOME/.local/bin/osascript" & wait"#, "was stopped after 10 seconds"),
        ])
    func aFailingOrEndlessRouteHoldsNothingUpAndIsNamed(script: String, cause: String) throws {
        let sandbox = try sandbox(desktop: script, onAlert: script)
        try sandbox.feed("AAPL", "51")
        try sandbox.feed("AAPL", "52")
        #expect(try sandbox.line() == "⚑ \(Self.label) $52.00")
        // For each of the two routes, once in its check and once in the log.
        #expect(try eventually { try sandbox.run("doctor").output.parts(around: cause).count == 5 })
        #expect(try sandbox.run("alert").errors.parts(around: cause).count == 3)
        let test = try sandbox.run("alert", "test")
        #expect(test.status == 1)
        #expect(test.output.parts(around: cause).count == 3)
        #expect(eventually { sandbox.processes.isEmpty })

        try sandbox.run("alert", "seen")
        try sandbox.write("{}", to: Sandbox.settings)
        for program in ["notify-send", "osascript"] { _ = try sandbox.script(".local/bin/" + program, "true") }
        #expect(
            try sandbox.run("alert", "test").output
                .hasPrefix("desktop  sent a sample\nonAlert  not used, since it is not set\n"))
        #expect(try !sandbox.run("doctor").output.contains(cause))
    }

    @Test(.slow, arguments: ["rm -r .cache/tickline", "cp -L .local/bin/tickline new && mv new .local/bin/tickline"])
    func withNoReaderTheRefresherHandsOver(change: String) throws {
        let server = try Server(Market(["AAPL": "49"]).handler)
        let sandbox = try sandbox(server, desktop: "true", onAlert: Self.record)
        func refresher() throws -> String? {
            try sandbox.run("doctor").output.firstMatch(of: /process \d+/).map { String($0.output) }
        }
        try #require(try eventually { try refresher() != nil })
        let first = try refresher()
        try sandbox.shell(change)
        #expect(try eventually { try ![first, nil].contains(refresher()) })
        server.respond(Market(["AAPL": "51"]).handler)
        #expect(eventually { sandbox["told"] == "AAPL|51|AAPL above 50\n" })
        try sandbox.run("refresh", "--stop")
        #expect(try sandbox.run("doctor").output.contains("no refresher is watching"))
    }

    @Test func twentyAlertsThatAreSetAtOnceAreAllArmed() throws {
        let sandbox = try sandbox(desktop: "true", onAlert: "true")
        try sandbox.shell("for level in $(seq 51 70); do tickline alert AAPL above $level & done; wait")
        let states = try sandbox.run("alert", "--json").json.elements.map { $0["state"].string }
        #expect(states == Array(repeating: "armed", count: 21))
    }

    @Test func aFileWithSumsIsSavedForItsOwnerAlone() throws {
        let sandbox = try sandbox(desktop: "true", onAlert: "true")
        let edits = "tickline hold AAPL 1; tickline alert @holdings below 5; tickline remove AAPL"
        let listing = try sandbox.shell(
            "cd .config/tickline; touch holdings; chmod 644 *; (\(edits)) >/dev/null; ls -l alerts favorites holdings")
        #expect(
            listing.output.pieces { $0 == "\n" }.map { $0.prefix(10) } == ["-rw-------", "-rw-r--r--", "-rw-------"])
    }

    @Test(
        .needsLinux(for: "a session bus"),
        arguments: [("DISPLAY=:0", day), ("DBUS_SESSION_BUS_ADDRESS=ssh", 30 * minute)])
    func onlyASessionWithAScreenIsWaitedFor(variable: String, seconds: Double) throws {
        let sandbox = try sandbox(desktop: "false", onAlert: "true")
        try sandbox.write("{}", to: Sandbox.settings)
        try sandbox.shell(variable + " tickline")
        try sandbox.feed("AAPL", "51")
        #expect(eventually { sandbox.processes.isEmpty })
        let state = try JSON(parsing: sandbox[".local/state/tickline/alerts.json"])["AAPL above 50"]
        #expect(((state["markedUntil"].double ?? 0) - (state["firedAt"].double ?? 0)).rounded() == seconds)
    }
}
