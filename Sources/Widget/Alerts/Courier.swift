import Formats
import Posix
import Store

/// Takes a notice to the desktop and to `onAlert`, and writes down how that went.
package struct Courier {
    package enum Route: String, CaseIterable, Sendable {
        case desktop, onAlert
    }

    package enum Outcome: Equatable, Sendable {
        case delivered
        /// The route is not installed or not set, which is no fault.
        case absent(String)
        case failed(String)
    }

    /// The command that delivers a notice in a process of its own.
    package static let command: String = "__notify"
    private static let patienceSeconds = 10.0

    private let home: Home
    private let environment: Environment
    private let onAlert: String?

    /// `onAlert` is the shell command from the setting of that name.
    package init(home: Home, environment: Environment, onAlert: String?) {
        self.home = home
        self.environment = environment
        self.onAlert = onAlert
    }

    /// Hands the notice to another process, which holds up no price and outlives whoever published it.
    package static func dispatch(_ notice: Notice, environment: Environment) {
        guard let path = ThisProcess.executable ?? environment.locate("tickline"),
            let child = try? Child(
                detaching: path, [command, "--"] + notice.words, environment: environment.assignments())
        else { return }
        _ = startThread { _ = child.reap(waiting: true) }
    }

    /// Tries every route at once, and waits for them.
    package func deliver(_ notice: Notice) -> [(route: Route, outcome: Outcome)] {
        let deadline = Clock.uptime + Self.patienceSeconds
        let children = Route.allCases.map { route in Result { try start(route, with: notice) } }
        let outcomes = zip(Route.allCases, children).map { ($0, outcome(of: $1, on: $0, by: deadline)) }
        try? file.update { _ in
            .object(
                outcomes.compactMap { route, outcome in
                    if case .failed(let cause) = outcome { JSON.Member(route.rawValue, .string(cause)) } else { nil }
                })
        }
        return outcomes
    }

    /// How the route's last delivery went, without sending anything. It is `delivered` unless a failure is on record.
    package func lastOutcome(of route: Route) -> Outcome {
        guard program(for: route) != nil else { return absence(of: route) }
        return file.json[route.rawValue].tidyText.map(Outcome.failed) ?? .delivered
    }

    private var file: StoredFile { home.file("notified.json", in: .state) }

    private func program(for route: Route) -> String? {
        route == .desktop ? environment.locate(Desktop.program) : onAlert.map { _ in "/bin/sh" }
    }

    private func absence(of route: Route) -> Outcome {
        .absent(route == .desktop ? "\(Desktop.program) is not installed" : "it is not set")
    }

    private func start(_ route: Route, with notice: Notice) throws(SystemError) -> Child? {
        guard let path = program(for: route) else { return nil }
        let arguments =
            route == .desktop ? Desktop.arguments + [notice.title, notice.body] : ["-c", onAlert ?? ""]
        let variables =
            route == .desktop
            ? Desktop.variables
            : ["TICKLINE_SYMBOL": notice.symbol, "TICKLINE_PRICE": notice.price, "TICKLINE_ALERT": notice.alert]
        let others = environment.assignments(without: Array(variables.keys))
        return try Child(detaching: path, arguments, environment: others + variables.map { $0 + "=" + $1 })
    }

    private func outcome(of child: Result<Child?, any Error>, on route: Route, by deadline: Double) -> Outcome {
        let name = route == .desktop ? Desktop.program : "the command"
        switch child {
        case .failure(let error): return .failed("\(error)")
        case .success(nil): return absence(of: route)
        case .success(let child?):
            guard let status = child.finish(by: deadline) else {
                return .failed("\(name) was stopped after \(Int(Self.patienceSeconds)) seconds")
            }
            return status == 0 ? .delivered : .failed("\(name) ended with status \(status)")
        }
    }
}

/// The system's program for notifications. A title and a body follow its arguments.
private enum Desktop {
    #if os(macOS)
    static let program = "osascript"
    static let arguments = [
        "-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run",
        "--",
    ]
    static let variables: [String: String] = [:]
    #else
    static let program = "notify-send"
    static let arguments = ["--app-name=tickline", "--"]
    /// In a locale that is not UTF-8, notify-send refuses a text with a euro sign.
    static let variables = ["LC_ALL": "C.UTF-8"]
    #endif
}
