import Integrations

extension Host {
    package static var bash: Host {
        Host(
            name: "bash", abilities: Abilities(paging: .never),
            encode: { frame, theme in
                // Inside a variable, bash prints \[ and \] literally; these are the bytes that they stand for.
                ANSIMarkup(beforeEscape: "\u{1}", afterEscape: "\u{2}").encode(frame.spans, theme: theme)
            }, snippets: { [.bash] })
    }
}
