import Spans

extension Host {
    /// A terminal, and the prompts that take its escapes as they are.
    package static var ansi: Host {
        Host(
            name: "ansi", abilities: Abilities(roll: true, paging: .onlyWhileFollowing),
            encode: { frame, theme in frame.spans.ansiText(theme: theme) }, framing: Framing(redrawsInPlace: true),
            snippets: { [.fish, .starship] })
    }
}

extension [Span] {
    /// For a terminal, with colours and links.
    package func ansiText(theme: Theme) -> String { ANSIMarkup(hasLinks: true).encode(self, theme: theme) }
}
