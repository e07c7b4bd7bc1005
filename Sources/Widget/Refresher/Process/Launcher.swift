import Alerts
import Formats
import Posix
import Prices
import Snapshot
import Store
import World

/// What a reader does to get prices: say which it wants, and start the refresher when it is needed.
package struct Launcher {
    /// The command that runs the refresher.
    package static let command: String = "__refresher"

    /// How long a price must be overdue before the refresher is suspected of hanging. A request may take eight seconds.
    private static let overdueSeconds = 10.0

    private let world: World
    /// The path of our executable. A long-lived process looks it up at its start, since an upgrade that replaces the
    /// file loses the path.
    private var executable: String?
    /// The refreshers that we started and that still run: at most one that holds the lock, and one to replace it.
    private var children: [Child] = []
    private var lastStart = -Double.infinity

    package init(_ world: World, isLongLived: Bool = false) {
        self.world = world
        if isLongLived { executable = ThisProcess.executable }
    }

    package mutating func keepFresh(_ snapshot: Snapshot, beyondFavorites extra: [Symbol], periods: [Period] = []) {
        if !children.isEmpty { children.removeAll { $0.reap() != nil } }
        guard !world.network.isOffline, let lock = RefresherProcess(world).lock,
            snapshot.needed.contains(where: { !$0.isSeries })
        else {
            return
        }
        let now = world.now
        guard WantedSymbols(home: world.home).note(extra, periods: periods, at: now), mayStart,
            isNeeded(for: snapshot, lock, at: now)
        else { return }
        start(under: lock)
    }

    /// Notes which desktop session notices should go to, and tries those that wait if it is new or they are due.
    package func keepDelivering(_ board: AlertBoard) {
        guard !board.alerts.isEmpty else { return }
        let isNewDesktop = Desktop(home: world.home, environment: world.environment).noteSession()
        guard board.needsCourier(at: world.now) || (isNewDesktop && board.hasWaitingNotices) else { return }
        Courier(home: world.home).call(starting: world.startCommand)
    }

    /// Starts a refresher if alerts need one, even when nothing is drawn.
    package mutating func keepWatching(_ board: AlertBoard) {
        guard board.needsRefresher, !world.network.isOffline, mayStart, let lock = RefresherProcess(world).lock,
            lock.holder == nil
        else { return }
        start(under: lock)
    }

    /// Starts a refresher, which takes the place of the running one if that does not answer.
    package mutating func replaceIfHung() {
        if let lock = RefresherProcess(world).lock { start(under: lock) }
    }

    /// Starts a successor to this refresher, which is about to end but still holds the lock.
    mutating func handOver(_ board: AlertBoard) {
        if board.needsRefresher, let lock = RefresherProcess(world).lock { start(under: lock) }
    }

    private var mayStart: Bool { children.count < 2 && abs(world.now - lastStart) >= 5 }

    private mutating func start(under lock: ProcessLock) {
        lastStart = world.now
        let child = world.home.log.attempt("starting the refresher") {
            try world.home.files.makeFolder(lock.path.parentPath)
            guard let path = currentExecutable else { throw Problem("the executable is gone, and is not on PATH") }
            return try Child(detaching: path, [Self.command], environment: world.environment.assignments())
        }
        if let child { children.append(child) }
    }

    /// Our executable or, if an upgrade has removed the path that we were started by, the `tickline` on `PATH`.
    private var currentExecutable: String? {
        (executable ?? ThisProcess.executable).flatMap(world.environment.locate) ?? world.environment.locate("tickline")
    }

    private func isNeeded(for snapshot: Snapshot, _ lock: ProcessLock, at now: Double) -> Bool {
        let isDue = snapshot.isRefreshDue(at: now)
        guard lock.holder == nil else { return isDue && shouldChallenge(lock, snapshot, at: now) }
        // A price that a command such as `add` has just fetched is not due, but only a refresher can stream it.
        return isDue || snapshot.hasUncheckedPositions || !snapshot.settings.periods.isEmpty
            || !StreamPlan(entries: snapshot.entries, settings: snapshot.settings, now: now).symbols.isEmpty
    }

    /// Whether to start a refresher that tries to replace the running one. That one may be stopped or hung, or may
    /// never fetch our prices because it was started with other folders, keys or proxy.
    private func shouldChallenge(_ lock: ProcessLock, _ snapshot: Snapshot, at now: Double) -> Bool {
        let setup = RefresherProcess(world).setup
        let notes = WantedSymbols(home: world.home)
        guard lock.label != setup else {
            // Prices are also overdue for as long as the network is down, so this is tried less often.
            return snapshot.isRefreshDue(at: now - Self.overdueSeconds)
                && notes.claimChallenge(setup: setup, every: Seconds.minute, at: now)
        }
        // The running refresher may read other favorites and holdings, so tell it every symbol that we need.
        guard notes.note(snapshot.needed, at: now) else { return false }
        return snapshot.isRefreshDue(at: now - RefresherProcess.graceSeconds)
            && notes.claimChallenge(setup: setup, every: 15, at: now)
    }
}
