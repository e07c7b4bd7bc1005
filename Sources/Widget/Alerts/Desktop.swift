import Formats
import Posix
import Store

/// The user's desktop, reached through the system's program for notifications.
package struct Desktop {
    #if os(macOS)
    private static let program = "osascript"
    /// A title and a body follow these.
    private static let arguments = [
        "-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run",
        "--",
    ]
    private static let variables: [String: String] = [:]
    #else
    private static let program = "notify-send"
    /// A title and a body follow these.
    private static let arguments = ["--app-name=tickline", "--"]
    /// In a locale that is not UTF-8, notify-send refuses a text with a euro sign.
    private static let variables = ["LC_ALL": "C.UTF-8"]
    #endif

    private let home: Home
    private let environment: Environment

    package init(home: Home, environment: Environment) {
        self.home = home
        self.environment = environment
    }

    /// Nil if the program is installed.
    var absence: Courier.Outcome? {
        environment.locate(Self.program) == nil ? .absent("\(Self.program) is not installed") : nil
    }

    func show(_ notices: [Notice]) -> Courier.Outcome {
        guard let path = environment.locate(Self.program) else { return absence ?? .delivered }
        let failures = notices.compactMap { notice in
            let words = Self.arguments + [notice.title, notice.body(at: Clock.system.now())]
            return Errand(Self.program, path, words, setting: Self.variables, in: environment).failure()
        }
        return failures.first.map(Courier.Outcome.failed) ?? .delivered
    }
}
