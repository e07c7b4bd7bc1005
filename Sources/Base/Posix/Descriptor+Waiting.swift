import CLibrary

extension Descriptor {
    /// Whether a read would return at once.
    package var isReady: Bool { Self.wait(for: [self], seconds: 0).ready[0] }

    /// Waits up to `seconds`, and at most an hour, for input on any of `readers` or for `peer`'s other end to close. A
    /// signal ends the wait early.
    package static func wait(
        for readers: [Descriptor], peer: Descriptor? = nil, seconds: Double
    ) -> (ready: [Bool], peerIsGone: Bool) {
        let seconds = min(max(seconds, 0), 3_600)
        #if canImport(Glibc)
        return polling(readers, peer: peer, seconds: seconds)
        #else
        guard let peer else { return (selecting(readers, seconds: seconds), false) }
        return queueing(readers, peer: peer, seconds: seconds)
        #endif
    }

    private static func polling(_ readers: [Descriptor], peer: Descriptor?, seconds: Double)
        -> (ready: [Bool], peerIsGone: Bool)
    {
        var requests = readers.map { pollfd(fd: $0.raw, events: Int16(POLLIN), revents: 0) }
        requests.append(pollfd(fd: peer?.raw ?? -1, events: 0, revents: 0))
        poll(&requests, nfds_t(requests.count), Int32((seconds * 1000).rounded(.up)))
        let isGone = Int32(requests[readers.count].revents) & (POLLHUP | POLLERR) != 0
        return (requests.dropLast().map { $0.revents != 0 }, isGone)
    }

    #if !canImport(Glibc)
    /// Waits with a kqueue on `peer`. Darwin's `poll` reports a hang-up only if it is also asked for room to write, and
    /// would then return at once for any pipe that is not full.
    private static func queueing(_ readers: [Descriptor], peer: Descriptor, seconds: Double)
        -> (ready: [Bool], peerIsGone: Bool)
    {
        guard let queue = try? KernelQueue() else { return (selecting(readers, seconds: seconds), false) }
        defer { queue.descriptor.release() }
        do { try queue.watch(peer, filter: EVFILT_WRITE) } catch {
            // A pipe whose reader has gone already is refused, and so is a device that cannot hang up.
            return (selecting(readers, seconds: error.isBrokenPipe ? 0 : seconds), error.isBrokenPipe)
        }
        let deadline = Clock.uptime + seconds
        while true {
            var ready = selecting(readers + [queue.descriptor], seconds: max(0, deadline - Clock.uptime))
            let hasPeerChanged = ready.removeLast()
            let isGone = hasPeerChanged && queue.takeHangUp()
            // Any other change is only room to write.
            if isGone || !hasPeerChanged || ready.contains(true) || Clock.uptime >= deadline { return (ready, isGone) }
        }
    }

    /// Waits with `select`, which takes only descriptors under `FD_SETSIZE`. Darwin's `poll` does not work on
    /// terminals, nor its kqueue on all of them.
    private static func selecting(_ readers: [Descriptor], seconds: Double) -> [Bool] {
        let highest = readers.map(\.raw).max() ?? -1
        guard highest < FD_SETSIZE else { return polling(readers, peer: nil, seconds: seconds).ready }
        var set = fd_set()
        for reader in readers { __darwin_fd_set(reader.raw, &set) }
        let microseconds = Int((seconds * 1e6).rounded(.up))
        var limit = timeval(tv_sec: microseconds / 1_000_000, tv_usec: Int32(microseconds % 1_000_000))
        guard select(highest + 1, &set, nil, nil, &limit) >= 0 else {
            // Unlike `select`, `poll` says which descriptor is at fault.
            return errno == EINTR ? readers.map { _ in false } : polling(readers, peer: nil, seconds: seconds).ready
        }
        return readers.map { __darwin_fd_isset($0.raw, &set) != 0 }
    }
    #endif
}
