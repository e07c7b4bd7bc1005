/// Lets a process sleep until one of a few files or folders changes, or the clock jumps, as it does after a suspend.
package final class FileWatcher {
    package enum Waking {
        /// The time is up, or one of the other descriptors has input.
        case other
        /// A file may have changed.
        case change
        case peerIsGone
    }

    /// How often to look where the kernel will not tell us.
    private static let pollSeconds = 0.05

    private let paths: [String]
    private var events: FileEvents?

    init(paths: [String]) {
        self.paths = paths
        events = FileEvents()
        watch()
    }

    /// Returns after `seconds`, or sooner. `peer` is a pipe whose reader may go.
    @discardableResult
    package func wait(seconds: Double, orFor others: [Descriptor] = [], peer: Descriptor? = nil) -> Waking {
        let ours = events?.descriptors ?? []
        let longest = events == nil ? Self.pollSeconds : FileEvents.longestWait
        let (ready, peerIsGone) = Descriptor.wait(for: ours + others, peer: peer, seconds: min(seconds, longest))
        guard !peerIsGone else { return .peerIsGone }
        guard ready.prefix(ours.count).contains(true) else { return .other }
        events?.discard()
        watch()
        return .change
    }

    /// What a path leads to changes with the file itself, with the names in its folder, and with any link on the way.
    private func watch() {
        var places: Set<String> = []
        for path in paths {
            let (real, links) = Disk.resolving(path)
            places.formUnion(links + [real, real.parentPath])
        }
        if events?.watch(Array(places)) == false { events = nil }
    }
}
