import Formats
import Posix
import Store

/// Takes notices to the real desktop and to `onAlert`, and writes down how that went.
package struct SystemRoutes: Routes, Sendable {
    package enum Route: String, CaseIterable, Sendable {
        case desktop, onAlert
    }

    /// How many runs of `onAlert` there may be at once.
    private static let mostCommands = 4
    /// How long `onAlert` may work through a queue before the desktop is told of newer notices.
    private static let turnSeconds = 2.0

    private let home: Home
    private let environment: Environment
    private let screen: Desktop

    package init(home: Home, environment: Environment) {
        self.home = home
        self.environment = environment
        screen = Desktop(home: home, environment: environment)
    }

    package var desktop: Desktop.Presence { screen.presence }

    /// Why the desktop is not used, which is no fault. Nil if its program is installed.
    package var absenceOfDesktop: String? { screen.absence }

    package func send(showing toShow: [Notice], running command: String, for toRun: [Notice])
        -> (shownCount: Int, successes: [Bool])
    {
        let sent = deliver(showing: toShow, running: command, for: toRun)
        return (sent.shownCount, sent.successes)
    }

    /// Sends a sample by every route, waits for them, and gives what went wrong.
    package func sendSample(onAlert: String?) -> [Route: String] {
        let sample = Notice.sample(at: Clock.system.now())
        return deliver(showing: [sample], running: onAlert ?? "", for: onAlert == nil ? [] : [sample]).failures
    }

    private func deliver(showing toShow: [Notice], running command: String, for toRun: [Notice])
        -> (shownCount: Int, successes: [Bool], failures: [Route: String])
    {
        let turnEnd = Clock.uptime + Self.turnSeconds
        var waiting = toRun[...]
        // The first commands start before the desktop is told, so that neither route holds up the other.
        var errands = start(command, for: &waiting)
        let shown = screen.show(toShow)
        var results: [String?] = []
        while !errands.isEmpty {
            results += errands.map { $0.failure() }
            errands = Clock.uptime < turnEnd ? start(command, for: &waiting) : []
        }
        var failures: [Route: String] = [:]
        failures[.desktop] = shown.failure
        failures[.onAlert] = results.compactMap(\.self).last
        record(failures, of: (toShow.isEmpty ? [] : [.desktop]) + (toRun.isEmpty ? [] : [.onAlert]))
        return (shown.count, results.map { $0 == nil }, failures)
    }

    private func start(_ command: String, for waiting: inout ArraySlice<Notice>) -> [Errand] {
        defer { waiting = waiting.dropFirst(Self.mostCommands) }
        return waiting.prefix(Self.mostCommands).map { notice in
            let variables = [
                "TICKLINE_SYMBOL": notice.symbol, "TICKLINE_PRICE": notice.price, "TICKLINE_ALERT": notice.alert,
            ]
            return Errand("the command", "/bin/sh", ["-c", command], setting: variables, in: environment)
        }
    }

    private func record(_ failures: [Route: String], of tried: [Route]) {
        for route in tried {
            if let cause = failures[route] { home.log.note("alert by " + route.rawValue, "failed: " + cause) }
        }
        home.log.attempt("saving how an alert was delivered") {
            try file.update { json in
                .object(
                    Route.allCases.compactMap { route in
                        let cause = tried.contains(route) ? failures[route] : json[route.rawValue].string
                        return cause.map { JSON.Member(route.rawValue, .string($0)) }
                    })
            }
        }
    }

    /// What went wrong with the route's last delivery, if anything did.
    package func lastFailure(of route: Route) -> String? { file.json[route.rawValue].tidyText }

    private var file: StoredFile { home.file("notified.json", in: .state) }
}
