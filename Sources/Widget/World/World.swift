import Formats
import Posix
import Store

/// Everything outside the program. The demo and the tests are other worlds, in which the same code runs.
///
/// It never changes. It is a class because many values hold one, and copying a struct cost 7% of a drawing.
package final class World: Sendable {
    package let environment: Environment
    package let clock: Clock
    package let home: Home
    package let streams: StandardStreams
    package let network: Network
    /// Nil where prices are real.
    package let simulation: (any Simulation)?
    /// Whether other processes can see this home, so that locks and a background process make sense.
    package let isShared: Bool
    /// Starts one of our own internal commands in a process of its own, and does not wait for it.
    package let startCommand: @Sendable (String) throws -> Void
    /// Ends the real process at once, with success. In any other world it returns.
    package let finish: @Sendable () -> Void

    package init(
        environment: Environment, clock: Clock, home: Home, streams: StandardStreams, network: Network,
        simulation: (any Simulation)? = nil, isShared: Bool = false,
        startCommand: @escaping @Sendable (String) throws -> Void = { _ in },
        finish: @escaping @Sendable () -> Void = {}
    ) {
        self.environment = environment
        self.clock = clock
        self.home = home
        self.streams = streams
        self.network = network
        self.simulation = simulation
        self.isShared = isShared
        self.startCommand = startCommand
        self.finish = finish
    }

    package static var real: World {
        World(
            environment: .process, clock: .system, home: Home(files: Disk(), environment: .process), streams: .process,
            network: .system(.process), isShared: true
        ) { command in
            let path = ThisProcess.executable ?? Environment.process.locate("tickline") ?? "tickline"
            let child = try Child(detaching: path, [command], environment: Environment.process.assignments())
            _ = startThread { _ = child.reap(waiting: true) }
        } finish: {
            ThisProcess.end(status: 0)
        }
    }

    package func with(streams: StandardStreams) -> World {
        World(
            environment: environment, clock: clock, home: home, streams: streams, network: network,
            simulation: simulation, isShared: isShared, startCommand: startCommand, finish: finish)
    }

    package var now: Double { clock.now() }

    /// The start, in UTC, of the user's own date.
    package var today: Double { clock.date(at: now) }

    package func warn(_ faults: [Problem]) {
        for fault in faults { warn(fault.description) }
    }

    package func warn(_ message: String) { complain("tickline: " + message) }

    /// Writes to standard error, where a failure has nowhere left to be reported.
    package func complain(_ text: String) {
        try? streams.errors.send(text.pieces { $0 == "\n" }.map { $0.printable + "\n" }.joined())
    }
}
