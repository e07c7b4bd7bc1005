import Posix
import Prices
import Store

/// The means by which notices reach the user.
package protocol Routes {
    var desktop: Desktop.Presence { get }

    /// Shows some notices on the desktop, and runs `command` for others, or for at least the first of them.
    ///
    /// It gives how many of the first notices were shown, and whether each run that it made succeeded.
    func send(showing: [Notice], running command: String, for: [Notice]) -> (shownCount: Int, successes: [Bool])
}

/// What the settings say of `onAlert`.
package enum OnAlert: Equatable, Sendable {
    case command(String, savedAt: Double)
    case none
    /// The settings are missing or empty, perhaps only for a moment.
    case unsaid
    /// The settings cannot be read.
    case unknown
}

/// One turn at the outbox: what is sent, what is kept for another try, and how long each mark then stays.
///
/// Only one process may take a turn at a time.
package struct Delivery {
    /// More than this at once become one summary on the desktop.
    private static let mostShownSingly = 5

    private let home: Home
    private let clock: Clock
    private let routes: any Routes
    /// Nil while their file is away.
    private let alerts: AlertList?
    private let index: AlertIndex
    private let onAlert: OnAlert
    private let hidesAmounts: Bool

    package init(
        in home: Home, on clock: Clock, by routes: any Routes, alerts: AlertList?, onAlert: OnAlert, hidesAmounts: Bool
    ) {
        self.home = home
        self.clock = clock
        self.routes = routes
        self.alerts = alerts
        index = AlertIndex(alerts?.alerts ?? [])
        self.onAlert = onAlert
        self.hidesAmounts = hidesAmounts
    }

    /// False if there was nothing that could be sent.
    package func takeTurn() throws -> Bool {
        let start = clock.now()
        var letters: [Letter] = []
        // Saving comes first, since a notice that cannot be marked as sent would be sent again and again.
        try AlertStates.update(in: home) { states in
            states.outbox.update { if start - $0.notice.time >= Letter.lifeSeconds { $0.giveUp() } }
            guard alerts != nil else { return }
            states.outbox.triedAt = start
            states.outbox.update { if let key = $0.key, index.written(for: key) == nil { $0.giveUp() } }
            letters = states.outbox.letters
        }
        guard !letters.isEmpty else { return false }
        let outcome = send(letters, at: start)
        let now = clock.now()
        let taken = Dictionary(letters.map { ($0.number, $0.notice) }) { first, _ in first }
        try AlertStates.update(in: home) { states in
            var outbox = states.outbox
            outbox.update { letter in
                guard taken[letter.number] == letter.notice else { return }
                record(outcome, in: &letter, at: now)
                states.endMark(of: letter, isAwaited: isAwaited(letter, by: outcome.desktop))
            }
            states.outbox = outbox
        }
        return true
    }

    /// What became of the letters, by their numbers.
    private struct Outcome {
        let desktop: Desktop.Presence
        let shown: Set<Int>
        /// Whether each run of `onAlert` succeeded.
        let runs: [Int: Bool]
        /// Those for which the turn was too short to run `onAlert`.
        let queued: Set<Int>
    }

    private func send(_ letters: [Letter], at now: Double) -> Outcome {
        let desktop = routes.desktop
        let unshown = letters.filter { $0.awaitsDesktop && desktop != .notInstalled }
        var (command, due) = ("", [Letter]())
        if case .command(let text, let saved) = onAlert {
            (command, due) = (text, letters.filter { $0.isCommandDue(settingsSavedAt: saved, at: now) })
        }
        let isSummary = unshown.count > Self.mostShownSingly
        let notices = isSummary ? [Notice(summing: unshown.map(\.notice))] : unshown.map(noticeWithRemark)
        let toRun = due.map { hidesAmounts ? $0.notice.withoutAmounts : $0.notice }
        let (shownCount, successes) = routes.send(showing: notices, running: command, for: toRun)
        let shown = isSummary && shownCount > 0 ? unshown[...] : unshown.prefix(shownCount)
        return Outcome(
            desktop: desktop, shown: Set(shown.map(\.number)),
            runs: Dictionary(zip(due.map(\.number), successes)) { first, _ in first },
            queued: Set(due.dropFirst(successes.count).map(\.number)))
    }

    private func noticeWithRemark(in letter: Letter) -> Notice {
        letter.notice.adding(remark: letter.key.flatMap(index.written).flatMap { alerts?.remark(on: $0) })
    }

    private func record(_ outcome: Outcome, in letter: inout Letter, at now: Double) {
        letter.isNew = outcome.queued.contains(letter.number)
        let isShown = outcome.shown.contains(letter.number)
        if isShown { letter.toldAt = now }
        if isShown || outcome.desktop == .notInstalled { letter.awaitsDesktop = false }
        if let hasSucceeded = outcome.runs[letter.number] {
            letter.awaitsCommand = !hasSucceeded
            if hasSucceeded { letter.toldAt = letter.toldAt ?? now } else { letter.failedAt = now }
        }
        // That there are no settings is believed only at a second try, since they may be away for a moment.
        letter.lacksSettingsSince = onAlert == .unsaid ? letter.lacksSettingsSince ?? now : nil
        if onAlert == .none || Outbox.isDue(after: letter.lacksSettingsSince ?? now, at: now) {
            letter.awaitsCommand = false
        }
    }

    /// Whether the user is still to be told by some route that they have: the desktop, or else `onAlert`.
    private func isAwaited(_ letter: Letter, by desktop: Desktop.Presence) -> Bool {
        (letter.awaitsDesktop && desktop == .known)
            || (letter.awaitsCommand && letter.toldAt == nil && onAlert != .unsaid)
    }
}
