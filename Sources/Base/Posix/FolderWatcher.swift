/// Wakes a waiting process when something in a few folders changes.
///
/// On macOS that is a file's being made, replaced or removed. One that is written in place waits for the next look.
package final class FolderWatcher {
    /// How often to look where the kernel will not tell us.
    private static let pollSeconds = 0.05

    private let folders: [String]
    private var events: FolderEvents?

    init(folders: [String]) {
        self.folders = folders
        events = FolderEvents()
        watch()
    }

    /// Returns after `seconds`, or sooner if something may have changed or `others` have input. False if `peer`'s reader has gone.
    package func wait(seconds: Double, orFor others: [Descriptor], peer: Descriptor?) -> Bool {
        guard let events else {
            return !Descriptor.wait(for: others, peer: peer, seconds: min(seconds, Self.pollSeconds)).peerIsGone
        }
        let (ready, peerIsGone) = Descriptor.wait(for: [events.descriptor] + others, peer: peer, seconds: seconds)
        if ready[0] {
            events.discard()
            watch()
        }
        return !peerIsGone
    }

    private func watch() {
        if events?.watch(folders) == false { events = nil }
    }
}
