import Formats
import Hosts
import Posix
import World

/// What `--follow` listens to: the host's mouse events, and the output of the program that `--with` names.
struct HostLink {
    private let act: @Sendable (Gesture) -> Void
    private var session: any HostSession
    private var events: LineReader?
    private var neighbour: (child: Child, input: Descriptor, output: LineReader)?

    /// Nil for a host that sends no events.
    init?(_ request: LineRequest, _ world: World, onGesture: @escaping @Sendable (Gesture) -> Void) {
        guard let session = request.host.session?() else { return nil }
        act = onGesture
        self.session = session
        events = world.streams.input.descriptor.map(LineReader.init)
        guard let command = request.neighbour else { return }
        do {
            let started = try Child.conversing(
                with: "/bin/sh", ["-c", session.script(running: command)], environment: world.environment.assignments())
            neighbour = (started.child, started.input, LineReader(started.output))
        } catch {
            world.warn("\(error)")
            self.session.hear(fromNeighbour: nil)
        }
    }

    var descriptors: [Descriptor] { [events?.descriptor, neighbour?.output.descriptor].compactMap { $0 } }

    func joining(_ frame: String) -> String { session.joining(frame) }

    /// Takes in whatever has come, without waiting.
    mutating func listen() {
        for line in events?.lines() ?? [] {
            let gesture = session.hear(fromHost: line) { [neighbour] in neighbour?.input.offer(Array($0.utf8)) }
            // Off the stream's own thread, since drawing never waits for a lock or a terminal.
            if let gesture { runInBackground { [act] in act(gesture) } }
        }
        if events?.hasEnded == true { events = nil }
        for line in neighbour?.output.lines() ?? [] { session.hear(fromNeighbour: line) }
        guard let ended = neighbour, ended.output.hasEnded else { return }
        session.hear(fromNeighbour: nil)
        neighbour = nil
        runInBackground { [child = ended.child] in _ = child.reap(waiting: true) }
    }
}

/// The lines that have arrived on a descriptor.
private struct LineReader {
    let descriptor: Descriptor
    private(set) var hasEnded = false
    private var splitter = LineSplitter()

    init(_ descriptor: Descriptor) { self.descriptor = descriptor }

    mutating func lines() -> [String] {
        guard descriptor.isReady else { return [] }
        let bytes = (try? descriptor.readSome()) ?? []
        hasEnded = bytes.isEmpty
        return splitter.lines(adding: bytes).compactMap { $0 }
    }
}
