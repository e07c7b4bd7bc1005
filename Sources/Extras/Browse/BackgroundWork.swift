import Posix

/// Runs slow work off the loop, so that keys never wait for it.
final class BackgroundWork {
    /// Set when the program is leaving, which ends any request under way.
    let isCancelled = Guarded(false)
    private var collectors: [() -> Bool] = []

    var areRunning: Bool { !collectors.isEmpty }

    /// `finish` is called on the loop's own thread, by `collect`.
    func start<Value: Sendable>(_ work: @escaping @Sendable () -> Value, finish: @escaping (Value) -> Void) {
        let result = Guarded<Value?>(nil)
        runInBackground {
            let value = work()
            result.update { $0 = value }
        }
        collectors.append { result.value.map(finish) != nil }
    }

    func collect() {
        let waiting = collectors
        collectors = []
        let unfinished = waiting.filter { !$0() }
        collectors += unfinished
    }

    /// Waits a moment for the threads to end their children.
    func cancel() {
        isCancelled.update { $0 = true }
        Clock.wait(upTo: 1) {
            collect()
            return !areRunning
        }
    }
}
