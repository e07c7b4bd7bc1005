import Foundation
import Testing

/// Ends the whole run, with the test's name, when one case of a test goes on for too long.
///
/// Swift Testing's `timeLimit` only cancels a task, which synchronous code never notices. Nor can one thread be
/// stopped safely, so the process has to end, and the tests that are running then do not clean up.
struct HangLimit: TestTrait, SuiteTrait, TestScoping {
    let seconds: Double
    let isRecursive = true

    /// This is called for each case once it has a thread, so the wait for one does not count.
    func provideScope(for test: Test, testCase: Test.Case?, performing body: @Sendable () async throws -> Void)
        async throws
    {
        try await watch("\(test.name) at \(test.sourceLocation)", body)
    }

    func watch(_ name: String, _ body: @Sendable () async throws -> Void) async rethrows {
        let finished = DispatchSemaphore(value: 0)
        // A thread of its own, since hung tests may hold every thread of the shared pool.
        Thread.detachNewThread {
            guard finished.wait(timeout: .now() + seconds) == .timedOut else { return }
            let message = "✘ Test \(name) hung: it was still running after \(Int(seconds)) s, so the run ends here.\n"
            FileHandle.standardError.write(Data(message.utf8))
            // `exit` would run handlers that may need a lock which the hung test holds.
            _exit(EXIT_FAILURE)
        }
        defer { finished.signal() }
        try await body()
    }
}

extension Trait where Self == HangLimit {
    /// Far more than any test takes, and more than `Sandbox` gives a program, since that limit fails only one test.
    static var bounded: Self { HangLimit(seconds: 10 * 60) }
}
