import Formats
import Posix
import Providers
import Snapshot
import Store
import World

/// The life of the background process: become the one refresher, and step until nobody needs it.
package struct RefresherProcess {
    /// How long a healthy refresher may take to get a price that is due.
    static let graceSeconds = 2.0

    /// How long a healthy refresher may take to answer a knock. It may first wait eight seconds for a folder's lock.
    private static let answerSeconds = 10.0

    private let world: World

    package init(_ world: World) { self.world = world }

    /// The lock that the one refresher holds. Nil in a world that has no refresher.
    package var lock: ProcessLock? { world.isShared ? world.home.refresherLockFile.path.map(ProcessLock.init) : nil }

    /// Whether a refresher is running but does not answer. Asking takes three seconds if it is hung, and otherwise a
    /// moment.
    package var isHung: Bool { lock.map { Knock(home: world.home).goesUnanswered(by: $0, for: 3) } ?? false }

    /// A hash of the folders, keys and network route. Two processes with the same hash would start equivalent
    /// refreshers. It is cut short so that it gives away little about the keys.
    var setup: String {
        let folders = Home.Folder.allCases.map { world.home.base(of: $0) ?? "" }
        let keys = world.network.catalog().keyNames.map { world.environment[$0] ?? "" }
        let route = world.network.connect?(0, { true }).route ?? ""
        return String((folders + keys + [route]).joined(by: "\n").fingerprint.suffix(6))
    }

    package func run() throws {
        guard !world.network.isOffline, let lock, ThisProcess.executable != nil,
            try lock.acquire(label: setup) || takeOver(lock)
        else { return }
        var launcher = Launcher(world, isLongLived: true)
        let files = world.home.files
        let paths = Inputs(world).paths(of: [.installation])
        let stamps = paths.map(files.stamp(of:))
        // A new executable or a cleared cache gets a new refresher from the next reader.
        let isOutdated: @Sendable () -> Bool = { paths.map(files.stamp(of:)) != stamps }
        let link = StreamLink()
        // The polling thread asks this between its steps and throughout each request, and so answers while it works.
        let shouldEnd: @Sendable () -> Bool = { [knock = Knock(home: world.home)] in
            knock.answer()
            return isOutdated()
        }
        var refresher = Refresher(world, stream: link, isCancelled: shouldEnd, runAside: runInBackground)
        stream(link, until: isOutdated)
        // A knock's file is in the same folder as the lock, so it wakes this watcher too.
        let watcher = refresher.inputs.watcher(
            of: Inputs.Part.setup + [.keys, .ledger, .display, .prices, .readers, .installation])
        while !shouldEnd(), refresher.step() {
            guard watcher.wait(seconds: refresher.nextStep - world.now) == .change else { continue }
            // One edit or publication is a burst of changes, and a busy feed makes them without end.
            world.clock.sleep(0.2)
            watcher.wait(seconds: 0)
        }
        guard isOutdated(), Inputs(world).alerts.needsRefresher else { return }
        // Alerts need a successor even with no reader to start one. The pause lets an upgrade or a removal finish.
        world.clock.sleep(Self.graceSeconds)
        launcher.handOver(Inputs(world).alerts)
    }

    /// Starts the streamer, which ends with the process.
    private func stream(_ link: StreamLink, until isOutdated: @escaping @Sendable () -> Bool) {
        let hasStarted = startThread { [world] in
            var streamer = Streamer(world, link: link)
            while !(streamer.mayPublish && isOutdated()) {
                streamer.step()
                streamer.wait()
            }
        }
        if !hasStarted { world.home.log.note("stream", "down: the system has no thread for it") }
    }

    /// Replaces a running refresher that is stopped or hung. It replaces one that has another set-up, too, but only
    /// after getting prices where that one did not.
    ///
    /// So a broken set-up never ousts a sound one, and two that are both offline leave each other alone.
    private func takeOver(_ lock: ProcessLock) throws -> Bool {
        let start = world.now
        if Knock(home: world.home).goesUnanswered(by: lock, for: Self.answerSeconds) {
            let outcome = lock.stopHolder() ? "was replaced" : "could not be ended"
            world.home.log.note("refresher", "gave no sign of life, and " + outcome)
        }
        if try lock.acquire(label: setup) { return true }
        world.clock.sleep(Self.graceSeconds)
        // The holder may have been handing over to us.
        if try lock.acquire(label: setup) { return true }
        let providers = Fetcher(world, settings: Inputs(world).settingsFile.settings).pool.forPrices
        let isHolderWorking = providers.contains { ($0.state.lastSuccess ?? 0) > start }
        guard lock.label != setup, !isHolderWorking else { return false }
        var trial = Refresher(world)
        guard trial.step(), trial.hasFetchedAPrice, lock.stopHolder() else { return false }
        return try lock.acquire(label: setup)
    }
}

/// Asks whether the refresher is still at work, since one that is stopped or hung keeps its lock all the same.
///
/// The asker leaves a file, and the refresher removes it. Unlike a heartbeat, that writes nothing while all is well.
private struct Knock: Sendable {
    private let home: Home
    private let path: String?

    private var files: any FileSystem { home.files }

    init(home: Home) {
        self.home = home
        path = home.file("refresher.knock", in: .cache).path
    }

    func answer() { if let path, files.stamp(of: path) != nil { files.delete(path) } }

    /// Whether one and the same process holds the lock for all of `seconds`, and never answers.
    func goesUnanswered(by lock: ProcessLock, for seconds: Double) -> Bool {
        guard let path, let holder = lock.holder else { return false }
        // A knock that could not be left looks like one that has been answered.
        home.log.attempt("asking the refresher for a sign of life") { try files.writeInPlace(path, with: [10]) }
        return !Clock.wait(upTo: seconds, every: 0.05) { files.stamp(of: path) == nil || lock.holder != holder }
    }
}
