import Engine
import Posix

/// Runs one command line and gives its exit status.
package func runTickline(_ arguments: [String], in world: World) -> Int32 {
    do {
        let invocation = try Invocation(arguments)
        if invocation.has(.help) {
            try world.streams.output.send(Help.text(for: invocation.command))
        } else if invocation.has(.version) {
            try world.streams.output.send(Help.version + "\n")
        } else {
            try invocation.command.run(invocation, invocation.has(.demo) ? world.demo : world)
        }
        return 0
    } catch let error as SystemError where error.isBrokenPipe {
        // The reader has seen enough.
        return 0
    } catch {
        world.complain(ErrorText.report(of: error))
        return error is UsageError ? 2 : 1
    }
}
