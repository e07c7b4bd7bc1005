import Formats
import Posix
import Store

/// The user's desktop, reached through the system's program for notifications.
///
/// A refresher outlives the log-in that started it, and that log-in's session bus. So each reader leaves a note of its
/// own session, and a notice goes to the newest session that takes it.
package struct Desktop: Sendable {
    package enum Presence: Sendable {
        /// The program for notifications is not installed.
        case notInstalled
        /// No session that we have seen has a screen, as on a server.
        case unknown
        case known
    }

    #if os(macOS)
    private static let program = "osascript"
    /// A title and a body follow these.
    private static let arguments = [
        "-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run",
        "--",
    ]
    private static let variables: [String: String] = [:]
    private static let sessionVariables: [String] = []
    /// What to do if the program succeeds and nothing shows.
    package static let advice: String? =
        "If none showed, run 'display notification \"test\"' once in Script Editor, and allow its notifications."
    #else
    private static let program = "notify-send"
    /// A title and a body follow these.
    private static let arguments = ["--app-name=tickline", "--"]
    /// In a locale that is not UTF-8, notify-send refuses a text with a euro sign.
    private static let variables = ["LC_ALL": "C.UTF-8"]
    private static let sessionVariables = ["DBUS_SESSION_BUS_ADDRESS", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"]
    /// notify-send fails if nothing takes the notice, so its success needs no advice.
    package static let advice: String? = nil
    #endif
    /// How many noted sessions to try. Few, since each dead one may cost an `Errand`'s whole timeout.
    private static let mostSessions = 4

    private let home: Home
    private let environment: Environment

    package init(home: Home, environment: Environment) {
        self.home = home
        self.environment = environment
    }

    /// Why the desktop cannot be used. Nil if the program is installed.
    var absence: String? { environment.locate(Self.program) == nil ? "\(Self.program) is not installed" : nil }

    var presence: Presence {
        guard absence == nil else { return .notInstalled }
        let screens = sessions.flatMap { zip(Self.sessionVariables, $0) }.filter {
            $0.hasSuffix("DISPLAY") && !$1.isEmpty
        }
        let isKnown = Self.sessionVariables.isEmpty || !screens.isEmpty
        return isKnown ? .known : .unknown
    }

    /// The variables that lead to this process's session, with an empty value for each that is not set.
    private var ownSession: [String] { Self.sessionVariables.map { environment[$0] ?? "" } }

    private var notesFolder: String? { home.file("desktops", in: .cache).path }

    /// Leaves a note of this process's session, unless there is one. With `isInUse`, as when the user has just typed a
    /// command in it, the session becomes the newest in any case. False if nothing had to be noted.
    @discardableResult
    package func noteSession(isInUse: Bool = false) -> Bool {
        let session = ownSession
        guard session.contains(where: { !$0.isEmpty }), let folder = notesFolder else { return false }
        let path = folder + "/" + session.joined(by: "\n").fingerprint
        guard isInUse || home.files.stamp(of: path) == nil else { return false }
        // Without the note, a notice still goes to the session of whoever sends it.
        let noted: Void? = home.log.attempt("noting the desktop") {
            try home.files.makeFolder(folder)
            try home.files.writeInPlace(path, with: Array(JSON.array(session.map(JSON.string)).text.utf8))
        }
        // More are kept than are tried, or a shell from an old log-in would soon note its session as a new one.
        for old in notes.dropFirst(8 * Self.mostSessions) { home.files.delete(old) }
        return noted != nil
    }

    /// The paths of the sessions' notes, the newest first.
    private var notes: [String] { notesFolder.map { home.files.entries(in: $0).map(\.path) } ?? [] }

    /// The sessions to try, in order.
    private var sessions: [[String]] {
        let noted = notes.prefix(Self.mostSessions).map { path in
            let bytes = (try? home.files.contents(of: path, limit: Limits.userFileBytes)) ?? []
            return ((try? JSON(parsing: bytes[...])) ?? .null).elements.compactMap(\.string)
        }.filter { $0.count == Self.sessionVariables.count }
        return noted + (noted.contains(ownSession) ? [] : [ownSession])
    }

    /// Shows the notices, moving on to the next session whenever one fails. Gives how many it showed, and
    /// the first failure if that is not all.
    func show(_ notices: [Notice]) -> (count: Int, failure: String?) {
        guard let path = environment.locate(Self.program) else { return (0, nil) }
        var sessions = sessions[...]
        var unshown = notices[...]
        var firstFailure: String?
        while let notice = unshown.first, let session = sessions.first {
            let words = Self.arguments + [notice.title, notice.body(at: Clock.system.now())]
            let variables = Self.variables.merging(zip(Self.sessionVariables, session)) { $1 }
            if let failure = Errand(Self.program, path, words, setting: variables, in: environment).failure() {
                firstFailure = firstFailure ?? failure
                sessions.removeFirst()
            } else {
                unshown.removeFirst()
            }
        }
        return (notices.count - unshown.count, unshown.isEmpty ? nil : firstFailure)
    }
}
