import Formats
import Posix
import Store

/// Takes notices to the desktop and to `onAlert`, and writes down how that went.
package struct Courier: Sendable {
    package enum Route: String, CaseIterable, Sendable {
        case desktop, onAlert
    }

    /// The command that empties the outbox in a process of its own.
    package static let command: String = "__notify"
    /// How many runs of `onAlert` there may be at once.
    private static let mostCommands = 4
    /// How long `onAlert` may work through a queue before the desktop is told of newer notices.
    private static let turnSeconds = 2.0
    /// How long to wait for more notices before delivering. A round publishes in batches, and their notices belong in
    /// one summary.
    private static let gatherSeconds = 1.0

    private let home: Home
    private let environment: Environment
    private let desktop: Desktop
    private let onAlert: String?

    /// `onAlert` is the shell command from the setting of that name.
    package init(home: Home, environment: Environment, onAlert: String?) {
        self.home = home
        self.environment = environment
        self.onAlert = onAlert
        desktop = Desktop(home: home, environment: environment)
    }

    private static func lock(in home: Home) -> ProcessLock? {
        home.file("courier.lock", in: .cache).path.map(ProcessLock.init)
    }

    /// Starts a courier in another process, which holds up no price and outlives whoever published it. If it cannot be
    /// started, the notices wait for the next publisher.
    package static func call(for mail: AlertWatch.Mail, in home: Home, starting start: (String) throws -> Void) {
        // A running courier will send leftover notices, but may exit just as a new one comes, so new mail always starts
        // another.
        guard mail == .new || (mail == .leftOver && lock(in: home)?.holder == nil) else { return }
        home.log.attempt("starting the alerts' courier") { try start(command) }
    }

    /// Waits for any other courier, and then delivers whatever is in the outbox.
    package func emptyOutbox() throws {
        guard let lock = Self.lock(in: home),
            try Clock.wait(upTo: 30, every: 0.1, until: { try lock.acquire(label: "") })
        else { return }
        var count = 0
        Clock.wait(upTo: 10, every: Self.gatherSeconds) {
            let earlier = count
            count = Outbox(home: home).notices.count
            return count == earlier
        }
        try Outbox.empty(in: home) { deliver(showing: $0, running: $1).ran }
    }

    /// Sends one notice by every route, waits for them, and gives what went wrong.
    package func deliver(_ notice: Notice) -> [Route: String] { deliver(showing: [notice], running: [notice]).failures }

    private func deliver(showing toShow: [Notice], running toRun: [Notice]) -> (failures: [Route: String], ran: Int) {
        let turnEnd = Clock.uptime + Self.turnSeconds
        var waiting = onAlert == nil ? [] : toRun[...]
        // The first commands start before the desktop is told, so that neither route holds up the other.
        var errands = startCommands(for: &waiting)
        var failures: [Route: String] = [:]
        failures[.desktop] = toShow.isEmpty ? lastFailure(of: .desktop) : desktop.show(toShow)
        while !errands.isEmpty {
            for errand in errands { failures[.onAlert] = errand.failure() ?? failures[.onAlert] }
            errands = Clock.uptime < turnEnd ? startCommands(for: &waiting) : []
        }
        record(Route.allCases.compactMap { route in failures[route].map { (route.rawValue, $0) } })
        return (failures, toRun.count - waiting.count)
    }

    private func record(_ failures: [(route: String, cause: String)]) {
        for (route, cause) in failures { home.log.note("alert by " + route, "failed: " + cause) }
        home.log.attempt("saving how an alert was delivered") {
            try file.update { _ in .object(failures.map { JSON.Member($0, .string($1)) }) }
        }
    }

    private func startCommands(for waiting: inout ArraySlice<Notice>) -> [Errand] {
        defer { waiting = waiting.dropFirst(Self.mostCommands) }
        return waiting.prefix(Self.mostCommands).map { notice in
            let variables = [
                "TICKLINE_SYMBOL": notice.symbol, "TICKLINE_PRICE": notice.price, "TICKLINE_ALERT": notice.alert,
            ]
            return Errand("the command", "/bin/sh", ["-c", onAlert ?? ""], setting: variables, in: environment)
        }
    }

    /// What went wrong with the route's last delivery, if anything did and the route is still in use.
    package func lastFailure(of route: Route) -> String? {
        absence(of: route) == nil ? file.json[route.rawValue].tidyText : nil
    }

    /// Why the route is not used, which is no fault. Nil if it is installed, or set.
    package func absence(of route: Route) -> String? {
        route == .desktop ? desktop.absence : onAlert == nil ? "it is not set" : nil
    }

    private var file: StoredFile { home.file("notified.json", in: .state) }
}
