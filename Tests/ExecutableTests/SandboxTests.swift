import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct SandboxTests {
    /// Many tests expect no process to be left, and would pass if none could be seen.
    @Test(.needs("ps"))
    func itSeesTheProcessesOfItsOwnHome() throws {
        let sandbox = try Sandbox()
        let other = try Sandbox()
        let stream = try sandbox.start([sandbox.tickline, "--follow"])
        #expect(eventually { !stream.output.isEmpty })
        let expected = [sandbox.tickline + " --follow"]
        #expect(sandbox.processes.map(\.trimmed) == expected)
        #expect(Processes(home: sandbox.path).fromPS == expected)
        #expect(Processes(home: other.path).fromPS == [])
        stream.stop()
        #expect(Processes(home: sandbox.path).fromPS == [])
    }
}
