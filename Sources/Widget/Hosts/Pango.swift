extension Host {
    /// Any bar that takes Pango's markup, one line for each frame.
    package static var pango: Host {
        Host(
            name: "pango", abilities: Abilities(paging: .always),
            // ironbar takes a line with no span in it for plain text, and would show its entities.
            encode: { frame, theme in
                frame.spans.isEmpty ? "" : "<span>" + PangoMarkup.encode(frame.spans, theme: theme) + "</span>"
            })
    }

    package static var i3blocks: Host {
        Host(
            name: "i3blocks", abilities: Abilities(paging: .always), encode: pango.encode,
            // i3blocks may leave the last of several quick lines unread.
            repeats: Repeats(echo: { $0 + 0.25 }), snippets: { [.i3blocks] })
    }
}
