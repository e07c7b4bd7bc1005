import Posix
import Store

/// Asks whether the refresher is still at work, since one that is stopped or hung keeps its lock all the same.
///
/// The asker leaves a file, and the refresher removes it. Unlike a heartbeat, that writes nothing while all is well.
struct Knock: Sendable {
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

extension World {
    /// Whether a refresher is running but does not answer. Finding out takes a moment, or three seconds if it is so.
    package var isRefresherHung: Bool {
        refresherLock.map { Knock(home: home).goesUnanswered(by: $0, for: 3) } ?? false
    }
}
