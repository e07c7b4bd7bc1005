import Formats
import Posix
import Store

/// Takes notices to the desktop and to `onAlert`, and writes down how that went.
package struct Courier {
    package enum Route: String, CaseIterable, Sendable {
        case desktop, onAlert
    }

    package enum Outcome: Equatable, Sendable {
        case delivered
        /// The route is not installed or not set, which is no fault.
        case absent(String)
        case failed(String)

        var failure: String? { if case .failed(let cause) = self { cause } else { nil } }
    }

    /// The command that empties the outbox in a process of its own.
    package static let command: String = "__notify"
    /// How many runs of `onAlert` there may be at once.
    private static let mostCommands = 4
    /// How long `onAlert` may work through a queue before the desktop is told of newer notices.
    private static let roundSeconds = 2.0
    /// A refresh publishes in batches, whose notices belong in one summary if each comes this soon after the last.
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
    package static func call(for mail: AlertWatch.Mail, in home: Home, environment: Environment) {
        // A courier that is at work sends what is left over, but may be ending just as a new notice comes.
        guard mail == .new || lock(in: home)?.holder == nil else { return }
        let child = home.log.attempt("starting the alerts' courier") {
            let path = ThisProcess.executable ?? environment.locate("tickline") ?? "tickline"
            return try Child(detaching: path, [command], environment: environment.assignments())
        }
        guard let child else { return }
        _ = startThread { _ = child.reap(waiting: true) }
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
        try Outbox.empty(in: home) { deliver(showing: $0, running: $1).runCount }
    }

    /// Sends one notice by every route, and waits for them.
    package func deliver(_ notice: Notice) -> [(route: Route, outcome: Outcome)] {
        deliver(showing: [notice], running: [notice]).outcomes
    }

    private func deliver(showing toShow: [Notice], running toRun: [Notice]) -> (
        outcomes: [(route: Route, outcome: Outcome)], runCount: Int
    ) {
        let roundEnd = Clock.uptime + Self.roundSeconds
        var waiting = onAlert == nil ? [] : toRun[...]
        // The first commands start before the desktop is told, so that neither route holds up the other.
        var errands = startCommands(for: &waiting)
        let shown = toShow.isEmpty ? lastOutcome(of: .desktop) : desktop.show(toShow)
        var failure: String?
        while !errands.isEmpty {
            for errand in errands { failure = errand.failure() ?? failure }
            errands = Clock.uptime < roundEnd ? startCommands(for: &waiting) : []
        }
        let ran = failure.map(Outcome.failed) ?? absence(of: .onAlert) ?? .delivered
        let outcomes = [(Route.desktop, shown), (.onAlert, ran)]
        record(outcomes)
        return (outcomes, toRun.count - waiting.count)
    }

    private func record(_ outcomes: [(route: Route, outcome: Outcome)]) {
        let failures = outcomes.compactMap { route, outcome in outcome.failure.map { (route.rawValue, $0) } }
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

    /// How the route's last delivery went, without sending anything. It is `delivered` unless a failure is on record.
    package func lastOutcome(of route: Route) -> Outcome {
        absence(of: route) ?? file.json[route.rawValue].tidyText.map(Outcome.failed) ?? .delivered
    }

    package func isAbsent(_ route: Route) -> Bool { absence(of: route) != nil }

    private var file: StoredFile { home.file("notified.json", in: .state) }

    private func absence(of route: Route) -> Outcome? {
        route == .desktop ? desktop.absence : onAlert == nil ? .absent("it is not set") : nil
    }
}
