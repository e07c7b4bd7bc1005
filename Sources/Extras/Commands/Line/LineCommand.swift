import Engine
import Formats
import Hosts
import Line
import Prices

extension Command {
    static var line: Command {
        Command(
            name: "", summary: "print the favorites' prices as one line, for a status bar or a prompt",
            options: [.host, .symbols, .group, .format, .width, .rotate, .follow, .with, .ascii, .locale],
            example: "tickline add AAPL '^GSPC' BTC-USD && tickline"
        ) { invocation, world in
            let request = try LineRequest(invocation, world)
            if request.follows {
                var follower = Follower(request, world)
                return follower.run()
            }
            var scene = LineScene(request, world)
            world.warn(scene.faults)
            // Drawing exits 0 whatever happens, since bars hide or respawn a command that fails.
            let framing = request.host.framing
            try? world.streams.output.send(framing.opening + scene.line(at: world.now) + framing.terminator)
            var launcher = RefresherLauncher(world)
            scene.keepFresh(with: &launcher)
        }
    }
}

/// The line's flags, checked.
struct LineRequest {
    let invocation: Invocation
    let host: Host
    let symbols: [Symbol]?
    let template: Template?
    let width: Int?

    var follows: Bool { invocation.has(.follow) }

    init(_ invocation: Invocation, _ world: World) throws {
        self.invocation = invocation
        let usualHost: Host = world.environment["NO_COLOR"] == nil ? .ansi : .plain
        host =
            try invocation[.host].map { try invocation.choice($0, "host", among: Host.all, name: \.name) }
            ?? usualHost
        symbols = try invocation[.symbols].map { try invocation.symbols(in: [$0]) }
        width = try invocation.integer(.width, from: 0, to: Limits.width)
        template = try invocation[.format].map { text in
            do throws(Problem) { return try Template(text) } catch { throw invocation.error(error.description) }
        }
        if invocation.has(.with), host.session == nil || !invocation.has(.follow) {
            throw invocation.error(
                "--with needs --follow and --for "
                    + Host.all.filter { $0.session != nil }.map(\.name).joined(by: " or "))
        }
        if symbols != nil, invocation.has(.group) {
            throw invocation.error("--symbols and --group cannot be used together")
        }
    }
}
