#if canImport(Glibc)
import Glibc

/// Reports changes in folders, through inotify.
final class FolderEvents {
    /// Reads as ready after a change.
    let descriptor: Descriptor
    private var watches: [Int32] = []

    init?() {
        let raw = inotify_init1(O_CLOEXEC | O_NONBLOCK)
        guard raw >= 0 else { return nil }
        descriptor = Descriptor(raw, name: "inotify")
    }

    deinit { descriptor.release() }

    func discard() { _ = try? descriptor.readSome(limit: 8_192) }

    /// Watches each folder, or the nearest above it while it does not exist. False if one cannot be watched.
    func watch(_ folders: [String]) -> Bool {
        let current = folders.map(add)
        for watch in watches where !current.contains(watch) { inotify_rm_watch(descriptor.raw, watch) }
        watches = current
        return !current.contains(-1)
    }

    private func add(_ folder: String) -> Int32 {
        let mask = UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE_SELF)
        let watch = inotify_add_watch(descriptor.raw, folder, mask)
        guard watch < 0, errno != ENOSPC, folder.parentPath != folder else { return watch }
        let above = add(folder.parentPath)
        // The folder may have been made just before its parent was watched.
        return max(above, inotify_add_watch(descriptor.raw, folder, mask))
    }
}
#else
import Darwin

/// Reports changes in folders, through kqueue.
final class FolderEvents {
    private let queue: KernelQueue
    private var watched: [Descriptor] = []

    /// Reads as ready after a change.
    var descriptor: Descriptor { queue.descriptor }

    init?() {
        guard let queue = try? KernelQueue() else { return nil }
        self.queue = queue
    }

    deinit {
        discard()
        descriptor.release()
    }

    /// Drops the pending reports by closing the folders, which also ends their watches.
    func discard() {
        for folder in watched { folder.release() }
        watched = []
    }

    /// Watches each folder, or the nearest above it while it does not exist. False if one cannot be watched.
    func watch(_ folders: [String]) -> Bool {
        discard()
        return folders.allSatisfy(add)
    }

    private func add(_ folder: String) -> Bool {
        if addIfThere(folder) { return true }
        guard folder.parentPath != folder, add(folder.parentPath) else { return false }
        // The folder may have been made just before its parent was watched.
        return addIfThere(folder) || access(folder, R_OK) != 0
    }

    private func addIfThere(_ path: String) -> Bool {
        // A descriptor that is only for events does not keep a disk from being ejected.
        guard let folder = try? Descriptor(opening: path, O_EVTONLY | O_DIRECTORY) else { return false }
        watched.append(folder)
        let notes = NOTE_WRITE | NOTE_DELETE | NOTE_RENAME | NOTE_REVOKE
        return (try? queue.watch(folder, filter: EVFILT_VNODE, notes: notes)) != nil
    }
}
#endif
