extension Host {
    package static var i3blocks: Host {
        Host(
            name: "i3blocks", abilities: Abilities(paging: .always),
            encode: { frame, theme in PangoMarkup.encode(frame.spans, theme: theme) },
            // i3blocks may leave the last of several quick lines unread.
            repeats: Repeats(echo: { $0 + 0.25 }), snippets: { [.i3blocks] })
    }
}
