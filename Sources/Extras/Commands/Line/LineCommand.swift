import Bar
import Formats
import Hosts
import Line
import Posix
import World

extension Command {
    static var line: Command {
        Command(
            name: "", summary: "print the favorites' prices as one line, for a status bar or a prompt",
            options: [.host, .symbols, .group, .format, .width, .rotate, .follow, .with, .ascii, .locale],
            example: "tickline add AAPL '^GSPC' BTC-USD && tickline"
        ) { invocation, world in
            let request = try LineRequest(invocation, world)
            guard request.follows else { return request.draw(in: world) }
            var follower = Follower(request, world) { act(on: $0, in: world) }
            follower.run()
        }
    }

    /// What the zsh snippet runs. It takes the line's flags, since `TICKLINE_FLAGS` may hold any of them.
    static var prompt: Command {
        Command(
            name: "__prompt", operands: "[once]", operandCount: 0...1,
            summary: "print the line, and unless told 'once', again if missing prices come", options: line.options
        ) { invocation, world in
            var drawing = PromptDrawing(try LineRequest(invocation, world), world, waits: invocation.operands.isEmpty)
            drawing.run()
        }
    }

    /// Runs the command that a click or the wheel stands for.
    private static func act(on gesture: Gesture, in world: World) {
        let arguments =
            switch gesture {
            case .turn(let pages): [pages > 0 ? next.name : previous.name]
            case .click(let token): [browse.name, Option.window.flag, Option.clicked.flag, token]
            }
        // The bar reads standard output, so whatever the command prints goes to standard error.
        let streams = StandardStreams(
            input: world.streams.input, output: world.streams.errors, errors: world.streams.errors)
        _ = runTickline(arguments, in: world.with(streams: streams))
    }
}

extension LineRequest {
    init(_ invocation: Invocation, _ world: World) throws {
        let named = try invocation[.host].map { try invocation.choice($0, "host", among: Host.all, name: \.name) }
        self.init(for: named ?? (world.environment["NO_COLOR"] == nil ? .ansi : .plain))
        symbols = try invocation[.symbols].map { try invocation.symbols(in: [$0]) }
        group = invocation[.group]
        width = try invocation.integer(.width, from: 0, to: Limits.width)
        template = try invocation[.format].map { text in
            do throws(Problem) { return try Template(text) } catch { throw invocation.error(error.cause) }
        }
        locale = invocation[.locale]
        isASCII = invocation.has(.ascii)
        rotates = invocation.has(.rotate)
        follows = invocation.has(.follow)
        neighbour = invocation[.with]
        if neighbour != nil, host.session == nil || !follows {
            let hosts = Host.all.filter { $0.session != nil }.map(\.name)
            throw invocation.error("--with needs --follow and --for " + hosts.joined(by: " or "))
        }
        if symbols != nil, group != nil { throw invocation.error("--symbols and --group cannot be used together") }
    }
}
