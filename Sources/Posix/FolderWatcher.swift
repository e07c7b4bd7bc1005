#if canImport(Glibc)
import Glibc
#else
import Darwin
#endif

/// Wakes a waiting process when something in a few folders changes.
package final class FolderWatcher {
    /// How often to look where the kernel will not tell us.
    private static let pollSeconds = 0.05

    private let folders: [String]
    private var events: Descriptor?
    private var watches: [Int32] = []

    init(folders: [String]) {
        self.folders = folders
        #if canImport(Glibc)
        let raw = inotify_init1(O_CLOEXEC | O_NONBLOCK)
        events = raw < 0 ? nil : Descriptor(raw, name: "inotify")
        #endif
        watch()
    }

    deinit { events?.release() }

    /// Returns after `seconds`, or sooner if something may have changed or `others` have input. False if `peer`'s reader has gone.
    package func wait(seconds: Double, orFor others: [Descriptor], peer: Descriptor?) -> Bool {
        guard let events else {
            return !Descriptor.wait(for: others, peer: peer, seconds: min(seconds, Self.pollSeconds)).peerIsGone
        }
        let (ready, peerIsGone) = Descriptor.wait(for: [events] + others, peer: peer, seconds: seconds)
        if ready[0] {
            _ = try? events.readSome(limit: 8_192)
            watch()
        }
        return !peerIsGone
    }

    /// Watches each folder, or the nearest above it while it does not exist.
    private func watch() {
        #if canImport(Glibc)
        guard let events else { return }
        let mask = UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF)
        func add(_ folder: String) -> Int32 {
            let watch = inotify_add_watch(events.raw, folder, mask)
            guard watch < 0, errno != ENOSPC, folder.parentPath != folder else { return watch }
            let above = add(folder.parentPath)
            // The folder may have been made just before its parent was watched.
            return max(above, inotify_add_watch(events.raw, folder, mask))
        }
        let current = folders.map(add)
        for watch in watches where !current.contains(watch) { inotify_rm_watch(events.raw, watch) }
        watches = current
        if current.contains(-1) {
            events.release()
            self.events = nil
        }
        #endif
    }
}
