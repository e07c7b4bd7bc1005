import Integrations
import Posix

extension Command {
    static var initialize: Command {
        Command(
            name: "init", operands: "HOST", operandCount: 1...1, completion: .words { Snippet.hosts.map(\.name) },
            summary: "print the set-up for a bar or a shell", example: #"eval "$(tickline init zsh)""#
        ) { invocation, _ in
            let snippet = try invocation.choice(invocation.operands[0], "host", among: Snippet.hosts, name: \.name)
            try Descriptor.output.send(snippet.bytes)
        }
    }
}
