import Posix
import Prices
import Store

/// The process that empties the outbox. It holds up no price, and outlives whoever published one.
///
/// There is one at a time, and none waits for another.
package struct Courier {
    /// The command that runs it.
    package static let command: String = "__notify"
    /// How long to wait for more notices before delivering. A round publishes in batches, and their notices belong in
    /// one summary.
    private static let gatherSeconds = 1.0
    /// Longer than a turn can take if every program in it hangs. A courier that takes longer has been stopped.
    private static let longestTurn = 2 * Seconds.minute

    private let home: Home
    private let lock: ProcessLock?

    /// Its lock is beside the states, so that clearing the cache does not let a second courier in.
    package init(home: Home) {
        self.home = home
        let folder: Home.Folder = AlertStates.spareFile(in: home).stamp == nil ? .state : .cache
        lock = home.file("courier.lock", in: folder).path.map(ProcessLock.init)
    }

    /// Each turn takes the lock anew, which stamps its file.
    private var isStopped: Bool {
        lock.flatMap { home.files.stamp(of: $0.path) }.map {
            abs(home.files.clock.now() - $0.modified) > Self.longestTurn
        }
            == true
    }

    /// Starts a courier, unless one is at work.
    package func call(starting start: (String) throws -> Void) {
        guard lock?.holder == nil || isStopped else { return }
        home.log.attempt("starting the alerts' courier") { try start(Self.command) }
    }

    /// Takes turns until no notice is new. `delivery` makes each, from the files as they are then.
    package func run(_ delivery: () -> Delivery) throws {
        guard let lock else { return }
        if isStopped { _ = lock.stopHolder() }
        var isFirstTurn = true
        // A publisher that finds the lock held starts nobody, so the last look at the outbox comes after the release.
        while isFirstTurn || hasNewNotices, try lock.acquire(label: Self.command) {
            defer { lock.release() }
            if isFirstTurn, hasNewNotices { gather() }
            isFirstTurn = false
            guard try delivery().takeTurn() else { return }
        }
    }

    private var hasNewNotices: Bool { Outbox(home: home).letters.contains(where: \.isNew) }

    private func gather() {
        var count = 0
        Clock.wait(upTo: 10, every: Self.gatherSeconds) {
            let earlier = count
            count = Outbox(home: home).letters.count
            return count == earlier
        }
    }
}
