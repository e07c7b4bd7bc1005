import Alerts
import Formats
import Posix
import Prices
import Refresher
import Settings
import Snapshot
import Spans
import Store
import World

extension Command {
    /// The background process that delivers the alerts that have fired.
    static var notify: Command {
        Command(name: Courier.command, summary: "take alerts to the desktop and to onAlert") { _, world in
            ThisProcess.detach()
            let courier = Courier(world, settings: Inputs(world).settingsFile.settings)
            world.home.log.attempt("delivering alerts") { try courier.emptyOutbox() }
        }
    }
}

extension Output {
    /// For `alert test`: sends a sample alert by every route, and prints how each one went.
    func testRoutes() throws {
        let (courier, success) = (Courier(world, settings: settings), "sent a sample")
        let failures = waiting { courier.deliver(.sample) }
        let checks = Courier.Route.allCases.map { courier.check($0, failure: failures[$0], success: success) }
        let table = Table(
            [.left, .left],
            rows: checks.map { [[Span($0.subject)], [Span($0.summary)]] })
        let rows = checks.map {
            JSON(["route": .string($0.subject), "sent": .bool($0.result == success), "result": .string($0.result)])
        }
        let advice = viewport.paragraphs([Desktop.advice].compactMap { $0 }, Style(.muted))
        try print(table.lines(glyphs: viewport.glyphs) + advice, json: .array(rows))
        if checks.contains(where: { $0.remedy != nil }) { throw AlreadyReported() }
    }
}

/// For `doctor`: whether the alerts can fire, and how the last one was delivered.
struct AlertChecks {
    let world: World
    let settings: Settings
    var isRefresherHung = false

    /// Why an alert that fires, or has fired, may not have reached the user.
    var faultsInDelivery: [Check] {
        let isUntold = Courier.Route.allCases.allSatisfy { courier.absence(of: $0) != nil }
        return storage
            + routes.filter { $0.remedy != nil || (isUntold && $0.subject == Courier.Route.desktop.rawValue) }
    }

    private var courier: Courier { Courier(world, settings: settings) }

    private var routes: [Check] {
        Courier.Route.allCases.map {
            courier.check($0, failure: courier.lastFailure(of: $0), success: "no failure so far")
        }
    }

    private var storage: [Check] {
        var checks = AlertStates.fault(in: world.home).map { [Check("alerts", $0.cause, remedy: $0.remedy)] } ?? []
        let overdue = Outbox(home: world.home).notices.count { world.now - ($0.time ?? 0) >= Seconds.minute }
        if overdue > 0 {
            let result = counted(overdue, "notice") + " could not be sent yet"
            checks.append(Check("alerts", result, remedy: "run 'tickline refresh', since each new price tries again"))
        }
        return checks
    }

    var all: [Check] {
        let inputs = Inputs(world)
        let board = inputs.alerts
        let faults = board.warnings.map { Check("alerts", $0, remedy: "correct or remove it") } + storage
        guard !board.alerts.isEmpty else { return faults + routes.filter { $0.remedy != nil } }
        let snapshot = Snapshot(of: inputs.symbols(watchedBy: board.alerts), settings: settings, from: inputs)
        let paused = inputs.alertStatuses(in: snapshot).compactMap { status in
            status.pause.map { Check(status.alert.symbol.text, $0.cause, remedy: $0.remedy) }
        }
        let pause = inputs.display.isHidden ? ", paused until 'tickline hide off'" : ""
        let isUnwatched =
            board.needsRefresher && pause.isEmpty && !world.network.isOffline
            && (isRefresherHung || RefresherProcess(world).lock.map { $0.holder == nil } == true)
        let summary = counted(board.alerts.count, "alert") + (isUnwatched ? ", but no refresher is watching" : pause)
        return [Check("alerts", summary, remedy: isUnwatched ? "run 'tickline alert', or start a bar" : nil)] + faults
            + paused + routes
    }
}

extension Courier {
    fileprivate init(_ world: World, settings: Settings) {
        self.init(home: world.home, environment: world.environment, onAlert: settings.onAlert)
    }

    fileprivate func check(_ route: Route, failure: String?, success: String) -> Check {
        if let why = absence(of: route) { return Check(route.rawValue, "not used, since " + why) }
        guard let failure else { return Check(route.rawValue, success) }
        let remedy = route == .desktop ? "start a notification daemon" : "mend it in the settings"
        return Check(route.rawValue, "failed: " + failure, remedy: remedy + ", then run 'tickline alert test'")
    }
}
