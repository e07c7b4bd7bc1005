import Foundation
import Posix
import Testing

@testable import Support

@Suite(.bounded) struct ProcessLockTests {
    @Test func aHolderThatReadsItsOwnLockKeepsIt() throws {
        let sandbox = try Sandbox()
        let lock = ProcessLock(path: sandbox.path + "/held.lock")
        #expect(try lock.acquire(label: "ours"))
        #expect(lock.label == "ours")
        #expect(lock.holder == getpid())
        let attempt = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'a'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
        #expect(try sandbox.shell("python3 -c \"\(attempt)\" held.lock").errors.contains("BlockingIOError"))
    }
}
