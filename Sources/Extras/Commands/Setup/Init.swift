import Hosts
import Integrations

extension Command {
    private static var setups: [Snippet] { Host.all.flatMap { $0.snippets() } }

    static var initialize: Command {
        Command(
            name: "init", operands: "HOST", operandCount: 1...1, completion: .words { setups.map(\.name) },
            summary: "print the set-up for a bar or a shell", example: #"eval "$(tickline init zsh)""#
        ) { invocation, world in
            let snippet = try invocation.choice(invocation.operands[0], "host", among: setups, name: \.name)
            try world.streams.output.send(snippet.bytes)
        }
    }
}
