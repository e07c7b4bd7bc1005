extension Host {
    /// Anything that takes bare text.
    package static var plain: Host {
        Host(
            name: "plain", abilities: Abilities(color: false, paging: .onlyWhileFollowing),
            encode: { frame, _ in frame.spans.text }, framing: Framing(redrawsInPlace: true))
    }
}
