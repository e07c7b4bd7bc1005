import Formats
import Testing

@testable import Support

protocol ShellSuite {}

extension ShellSuite {
    /// An interactive shell with the README's set-up, read twice, between `before` and `after`.
    func start(
        _ shell: String, in sandbox: Sandbox, columns: Int = 90, before: String = "", after: String = ""
    ) throws -> Terminal {
        let prompt = shell == "fish" ? "function fish_prompt; echo -n 'ready> '; end" : "PS1='ready> '"
        try sandbox.write(
            [prompt, before, setupLine(for: shell), setupLine(for: shell), after].joined(by: "\n"), to: ".zshrc")
        let command = [
            "bash": "bash --noprofile --rcfile .zshrc", "zsh": "zsh -d",
            "fish": "fish --no-config --private -C 'source .zshrc'",
        ][shell]
        let terminal = try Terminal(sandbox, columns: columns, running: "exec " + (command ?? ""))
        try terminal.expect("ready>")
        return terminal
    }
}
