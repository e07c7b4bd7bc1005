import Demo
import Formats
import Money
import Posix
import World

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
        // Whatever reads the output has closed the pipe, as `head` does, which is no failure.
        return 0
    } catch {
        world.complain(report(of: error))
        return error is UsageError ? 2 : 1
    }
}

/// The cause of an error and the next step, for standard error.
private func report(of error: any Error) -> String {
    switch error {
    case is AlreadyReported: ""
    case is TradeRefusal: "\(error)"
    case let error as UsageError:
        "tickline: \(error.message)\nSee 'tickline \(error.command.isEmpty ? "" : error.command + " ")--help'."
    case let problem as Problem where problem.path != nil:
        "tickline: \(problem)\nThe file was left as it is. Mend it and try again."
    case let problem as Problem: "tickline: \(problem)\n\(problem.remedy ?? "")"
    case is SystemError: "tickline: \(error)\n'tickline doctor' checks the folders that tickline needs."
    default: "tickline: \(error)"
    }
}

/// A command line that makes no sense. It exits 2, where any other error exits 1.
struct UsageError: Error {
    let message: String
    /// The command whose help explains it.
    let command: String
}

/// Thrown by a command that has already said what went wrong, and only needs to exit 1.
struct AlreadyReported: Error {}
