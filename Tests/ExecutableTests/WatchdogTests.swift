import Testing

@testable import Posix
@testable import Support

@Suite(.bounded)
struct WatchdogTests {
    @Test(arguments: [false, true])
    func itKillsWhenTheTetherClosesUnlessDismissed(isDismissed: Bool) throws {
        let child = try Child("/bin/sleep", ["300"], environment: [], streams: [nil, nil, nil])
        var status: Int32?
        func hasEnded() -> Bool {
            status = status ?? child.reap()
            return status != nil
        }
        defer { if !hasEnded() { child.end() } }
        let tether = try Descriptor.makePipe()
        let watchdog = try Watchdog(sending: "KILL", to: child.id, whenClosed: tether.reader)
        tether.reader.release()
        #expect(steadily(for: 0.3) { !hasEnded() })

        if isDismissed { watchdog.dismiss() }
        tether.writer.release()
        if isDismissed {
            #expect(steadily(for: 0.5) { !hasEnded() })
        } else {
            #expect(eventually(hasEnded))
            #expect(status == 137, "128 and the number of SIGKILL")
            watchdog.dismiss()
        }
    }
}
