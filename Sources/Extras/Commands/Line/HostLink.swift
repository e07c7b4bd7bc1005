import Engine
import Formats
import Hosts
import Posix

/// What comes into a stream: the host's mouse events, and the output of the program that `--with` names.
struct HostLink {
    private let world: World
    private var session: any HostSession
    private var events: LineReader?
    private var neighbour: (child: Child, input: Descriptor, output: LineReader)?

    /// Nil for a host that only listens.
    init?(_ request: LineRequest, _ world: World) {
        guard let session = request.host.session?() else { return nil }
        self.world = world
        self.session = session
        events = world.streams.input.descriptor.map(LineReader.init)
        guard let command = request.invocation[.with] else { return }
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
            if let gesture = session.hear(fromHost: line) { act(on: gesture) }
        }
        if events?.hasEnded == true { events = nil }
        for line in neighbour?.output.lines() ?? [] { session.hear(fromNeighbour: line) }
        guard let ended = neighbour, ended.output.hasEnded else { return }
        session.hear(fromNeighbour: nil)
        neighbour = nil
        runInBackground { [child = ended.child] in _ = child.reap(waiting: true) }
    }

    /// Off the stream's own thread, since drawing never waits for a lock or a terminal.
    private func act(on gesture: Gesture) {
        let arguments: [String]
        switch gesture {
        case .forNeighbour(let text):
            neighbour?.input.offer(Array(text.utf8))
            return
        case .turn(let pages): arguments = [pages > 0 ? Command.next.name : Command.previous.name]
        case .click(let token): arguments = [Command.browse.name, Option.window.flag, Option.clicked.flag, token]
        }
        // What a command prints must not get among the frames.
        let aside = world.with(
            streams: StandardStreams(
                input: world.streams.input, output: world.streams.errors, errors: world.streams.errors))
        runInBackground { _ = runTickline(arguments, in: aside) }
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
