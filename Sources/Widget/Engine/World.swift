import Alerts
import Formats
import Money
import Posix
import Prices
import Providers
import Store

/// Everything outside the program. The demo and the tests are other worlds, in which the same code runs.
///
/// It never changes, and is a class because so many values hold one that the code to copy it added up.
package final class World: Sendable {
    package let environment: Environment
    package let clock: Clock
    package let home: Home
    package let streams: StandardStreams
    package let network: Network
    /// Nil where prices are real.
    package let simulation: (any Simulation)?
    /// Whether readers start a refresher, in a process of its own.
    private let hasRefresher: Bool
    /// Has the alerts' outbox delivered, without waiting.
    package let callCourier: @Sendable (AlertWatch.Mail) -> Void

    package init(
        environment: Environment, clock: Clock, home: Home, streams: StandardStreams, network: Network,
        simulation: (any Simulation)? = nil, hasRefresher: Bool = false,
        callCourier: @escaping @Sendable (AlertWatch.Mail) -> Void = { _ in }
    ) {
        self.environment = environment
        self.clock = clock
        self.home = home
        self.streams = streams
        self.network = network
        self.simulation = simulation
        self.hasRefresher = hasRefresher
        self.callCourier = callCourier
    }

    package static var real: World {
        let home = Home(files: Disk(), environment: .process)
        return World(
            environment: .process, clock: .system, home: home, streams: .process,
            network: .system(.process), hasRefresher: true,
            callCourier: { Courier.call(for: $0, in: home, environment: .process) })
    }

    package func with(streams: StandardStreams) -> World {
        World(
            environment: environment, clock: clock, home: home, streams: streams, network: network,
            simulation: simulation, hasRefresher: hasRefresher, callCourier: callCourier)
    }

    package var now: Double { clock.now() }

    /// The start, in UTC, of the user's own date.
    package var today: Double { clock.date(at: now) }

    /// The lock that the one refresher holds. Nil in a world that has no refresher.
    package var refresherLock: ProcessLock? {
        hasRefresher ? home.refresherLockFile.path.map(ProcessLock.init) : nil
    }

    package func warn(_ faults: [Problem]) {
        for fault in faults { warn(fault.description) }
    }

    package func warn(_ message: String) { complain("tickline: " + message) }

    /// Writes to standard error, where a failure has nowhere left to be reported.
    package func complain(_ text: String) {
        try? streams.errors.send(text.pieces { $0 == "\n" }.map { $0.printable + "\n" }.joined())
    }
}

/// Made-up prices, which the process that draws them puts in the cache itself.
package protocol Simulation: Sendable {
    /// One word that marks the prices as not real, for the line and as a key in JSON.
    var tag: String { get }
    /// A line that says the same under every view.
    var notice: String { get }

    /// Called before prices are read, and must not wait.
    func prepare(_ symbols: [Symbol], in world: World)
    /// When `prepare` next has something new.
    func nextArrival(after now: Double) -> Double
    /// Changes the settings that the simulation cannot work with.
    func adjust(_ settings: inout Settings)
}

/// The providers that there are, and the way to them.
package struct Network: Sendable {
    /// Makes a transport whose requests take at most `seconds`, and end once `isCancelled` says so.
    package typealias Connect =
        @Sendable (_ seconds: Int, _ isCancelled: @escaping @Sendable () -> Bool) -> any Transport

    /// A function, so that drawing never has to build the catalog.
    package let catalog: @Sendable () -> Catalog
    /// Nil when nothing may be fetched.
    let connect: Connect?

    /// Nil when nothing may be streamed.
    package let sockets: (any SocketOpener)?

    package init(catalog: @escaping @Sendable () -> Catalog, connect: Connect?, sockets: (any SocketOpener)? = nil) {
        self.catalog = catalog
        self.connect = connect
        self.sockets = sockets
    }

    /// Through the system's `curl` and `openssl`.
    package static func system(_ environment: Environment) -> Network {
        guard !environment.isOffline else { return Network(catalog: { .standard }, connect: nil) }
        return Network(
            catalog: { .standard }, connect: { Curl(environment: environment, seconds: $0, isCancelled: $1) },
            sockets: OpenSSL(environment: environment))
    }

    package var isOffline: Bool { connect == nil }
}
