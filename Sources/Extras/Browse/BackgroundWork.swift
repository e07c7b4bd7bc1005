import Posix

/// Runs slow work on other threads, so that the browser's loop never keeps a key waiting.
final class BackgroundWork {
    /// Set when the program is leaving, which ends any request under way.
    let isCancelled = Guarded(false)
    /// One for each running job. It calls the job's `finish` if the result is in, and returns whether it did.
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

    /// Cancels the jobs, and waits up to a second for them to end their child processes.
    func cancel() {
        isCancelled.update { $0 = true }
        Clock.wait(upTo: 1) {
            collect()
            return !areRunning
        }
    }
}
