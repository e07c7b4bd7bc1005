import Alerts
import Formats
import Posix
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
            world.home.log.attempt("delivering alerts") {
                try Courier(home: world.home).run { Inputs(world).delivery(by: SystemRoutes(world)) }
            }
        }
    }
}

extension Output {
    /// For `alert test`: sends a sample alert by every route, and prints how each one went.
    func testRoutes() throws {
        let (routes, success) = (SystemRoutes(world), "sent a sample")
        let failures = waiting { [settings] in routes.sendSample(onAlert: settings.onAlert) }
        let checks = AlertChecks(world: world, settings: settings).routes(success: success) { failures[$0] }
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
        let isUntold = SystemRoutes.Route.allCases.allSatisfy { absence(of: $0) != nil }
        return storage
            + routes.filter { $0.remedy != nil || (isUntold && $0.subject == SystemRoutes.Route.desktop.rawValue) }
    }

    private var routes: [Check] { routes(success: "no failure so far", failure: SystemRoutes(world).lastFailure) }

    fileprivate func routes(success: String, failure: (SystemRoutes.Route) -> String?) -> [Check] {
        SystemRoutes.Route.allCases.map { route in
            if let why = absence(of: route) { return Check(route.rawValue, "not used, since " + why) }
            guard let failure = failure(route) else { return Check(route.rawValue, success) }
            let remedy = route == .desktop ? "start a notification daemon" : "mend it in the settings"
            return Check(route.rawValue, "failed: " + failure, remedy: remedy + ", then run 'tickline alert test'")
        }
    }

    /// Why the route is not used, which is no fault. Nil if it is installed, or set.
    private func absence(of route: SystemRoutes.Route) -> String? {
        route == .desktop ? SystemRoutes(world).absenceOfDesktop : settings.onAlert == nil ? "it is not set" : nil
    }

    private var storage: [Check] {
        var checks = AlertStates.fault(in: world.home).map { [Check("alerts", $0.cause, remedy: $0.remedy)] } ?? []
        let overdue = Outbox(home: world.home).overdueCount(at: world.now)
        if overdue > 0, Inputs(world).presentAlertList != nil {
            let result = counted(overdue, "notice") + " could not be sent yet"
            checks.append(Check("alerts", result, remedy: "wait for the next try, or run 'tickline alert seen'"))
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

extension SystemRoutes {
    fileprivate init(_ world: World) { self.init(home: world.home, environment: world.environment) }
}
