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

    /// A zsh whose prompt is repainted as prices change.
    func startLive(
        in sandbox: Sandbox, columns: Int = 90, before: String = "", after: String = ""
    ) throws -> Terminal {
        try start("zsh", in: sandbox, columns: columns, before: "TICKLINE_LIVE=1\n" + before, after: after)
    }
}

/// Options that change how zsh reads a script.
let unusualZshOptions = [
    "sh_glob", "ksh_arrays", "err_return", "warn_nested_var warn_create_global",
    "sh_word_split glob_subst rc_expand_param no_clobber no_unset",
]
