import CLibrary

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

    /// How long to leave the kernel alone after it has refused, as when another program has taken all its watches.
    private static let retrySeconds = 5.0

    private let paths: [String]
    private var events: FileEvents?
    private var lastTry = 0.0
    /// Called before each new try after a refusal.
    package var onRefusal: () -> Void = {}

    init(paths: [String]) {
        self.paths = paths
        start()
    }

    private func start() {
        lastTry = Clock.uptime
        events = FileEvents()
        watch()
    }

    /// Whether `wait` reports every change, so that there is no need to look after any other waking.
    package var missesNothing: Bool { events != nil && FileEvents.longestWait == .infinity }

    /// Returns after `seconds`, or sooner. `peer` is a pipe whose reader may go.
    @discardableResult
    package func wait(seconds: Double, orFor others: [Descriptor] = [], peer: Descriptor? = nil) -> Waking {
        if events == nil, Clock.uptime - lastTry >= Self.retrySeconds {
            onRefusal()
            start()
            // A change may have come between the caller's last look and the new watches.
            return .change
        }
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

#if canImport(Glibc)
/// Reports changes in files and folders through inotify, and jumps of the clock through a timer.
final class FileEvents {
    static let longestWait: Double = .infinity

    private let inotify: Descriptor
    /// It never runs out, but is cancelled whenever the clock is set or the machine wakes.
    private let timer: Descriptor
    private var watches: [Int32] = []

    /// One of them reads as ready after a change.
    var descriptors: [Descriptor] { [inotify, timer] }

    init?() {
        inotify = Descriptor(inotify_init1(O_CLOEXEC | O_NONBLOCK), name: "inotify")
        timer = Descriptor(timerfd_create(CLOCK_REALTIME, O_CLOEXEC | O_NONBLOCK), name: "timer")
        var never = itimerspec(it_interval: timespec(), it_value: timespec(tv_sec: .max, tv_nsec: 0))
        let flags = Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
        guard inotify.raw >= 0, timerfd_settime(timer.raw, flags, &never, nil) == 0 else { return nil }
    }

    deinit { for descriptor in descriptors { descriptor.release() } }

    func discard() { for descriptor in descriptors { _ = try? descriptor.readSome(limit: 8_192) } }

    /// Watches each path, or the nearest folder above it while it does not exist. False if one cannot be watched.
    func watch(_ paths: [String]) -> Bool {
        // A folder further up may be renamed, and only that folder hears of it.
        let above = Set(paths.flatMap { sequence(first: $0.parentPath) { $0 == $0.parentPath ? nil : $0.parentPath } })
        let renames = above.map { inotify_add_watch(inotify.raw, $0, UInt32(IN_MOVE_SELF | IN_MASK_ADD)) }.filter {
            $0 >= 0
        }
        let current = renames + paths.map(add)
        for watch in watches where !current.contains(watch) { inotify_rm_watch(inotify.raw, watch) }
        watches = current
        return !current.contains(-1)
    }

    private func add(_ path: String) -> Int32 {
        let ofContents = IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_DELETE
        let mask = UInt32(ofContents | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF | IN_DONT_FOLLOW)
        let watch = inotify_add_watch(inotify.raw, path, mask)
        guard watch < 0, errno != ENOSPC, path.parentPath != path else { return watch }
        let above = add(path.parentPath)
        // It may have been made just before its folder was watched.
        return max(above, inotify_add_watch(inotify.raw, path, mask))
    }
}
#else
/// Reports changes in folders, through kqueue.
final class FileEvents {
    /// It reports neither a write in place nor the end of a suspend, so those are seen only by looking.
    static let longestWait: Double = 1

    private let queue: KernelQueue
    private var watched: [Descriptor] = []

    /// Reads as ready after a change.
    var descriptors: [Descriptor] { [queue.descriptor] }

    init?() {
        guard let queue = try? KernelQueue() else { return nil }
        self.queue = queue
    }

    deinit {
        discard()
        queue.descriptor.release()
    }

    /// Drops the pending reports by closing the folders, which also ends their watches.
    func discard() {
        for folder in watched { folder.release() }
        watched = []
    }

    /// Watches each path's folder, or the nearest above it while it does not exist. False if one cannot be watched.
    func watch(_ paths: [String]) -> Bool {
        discard()
        return Set(paths.map(\.parentPath)).allSatisfy(add)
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
