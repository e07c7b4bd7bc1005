/// Wakes a waiting process when something in a few folders changes.
///
/// macOS reports only that a file was made, replaced or removed. A write in place is seen when the wait times out.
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

    /// Returns after `seconds`, or sooner if a folder may have changed or one of `others` has input. False if the
    /// reader of `peer` has gone.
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
