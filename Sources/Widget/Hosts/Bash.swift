import Formats

extension Host {
    package static var bash: Host {
        Host(
            name: "bash", abilities: Abilities(paging: .never),
            encode: { frame, theme in
                // Inside a variable, bash prints \[ and \] literally; these are the bytes that they stand for.
                ANSIMarkup(beforeEscape: "\u{1}", afterEscape: "\u{2}").encode(frame.spans, theme: theme)
            }, snippets: { [.bash] },
            configCheck: {
                ConfigCheck(places: [.inHome(".bashrc"), .inHome(".bash_profile")], mistakes: bashMistakes(in:))
            })
    }

    private static func bashMistakes(in lines: [String]) -> [Problem] {
        let startup = ShellStartup(lines, of: .bash, prompts: ["PS1"])
        guard let setupLine = startup.setupLine else { return startup.mistakes }
        let overwriting = startup.lines.filter { line in
            line.number > setupLine
                && ShellStartup.value(of: "PROMPT_COMMAND", in: line.text)?.includes("PROMPT_COMMAND") == false
        }
        return startup.mistakes
            + overwriting.map { line in
                let what = "this drops the hook that line \(setupLine) added"
                return Problem(
                    line: line.number, what, remedy: "put the 'tickline init bash' line last")
            }
    }
}
