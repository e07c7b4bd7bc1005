/// Lets a stream's frames out at a pace that its host can take, with the framing and repeats that it needs.
package struct FramePacer {
    /// A bar may show only the first of frames that arrive together, so none are sent closer than this.
    private static let shortestGap = 0.008

    /// Whether each frame takes the place of the last on a terminal.
    package let isInPlace: Bool
    private let host: Host
    private var frame = ""
    private var isNew = true
    private var needsEcho = false
    private var lastWrite: Double?
    /// Until when the host wants no new frame. The first frame starts no rest, so a price that it lacked need not wait.
    package private(set) var restEnd: Double = -.infinity

    package init(host: Host, isOnTerminal: Bool) {
        self.host = host
        isInPlace = host.framing.redrawsInPlace && isOnTerminal
    }

    package mutating func offer(_ newFrame: String) {
        guard newFrame != frame else { return }
        frame = newFrame
        isNew = true
    }

    /// For a change that the user is waiting to see.
    package mutating func endRest() { restEnd = -.infinity }

    package var nextWrite: Double {
        guard let lastWrite else { return -.infinity }
        if isNew { return max(lastWrite + Self.shortestGap, restEnd) }
        if needsEcho, let echo = host.repeats.echo { return echo(lastWrite) }
        return lastWrite + host.repeats.heartbeat
    }

    /// The text to write now, if any is due.
    package mutating func take(at now: Double) -> String? {
        // The clock may have been set back.
        lastWrite = lastWrite.map { min($0, now) }
        restEnd = min(restEnd, now + host.repeats.rest)
        guard now >= nextWrite else { return nil }
        if lastWrite != nil { restEnd = now + host.repeats.rest }
        let opening = lastWrite == nil ? host.framing.opening : ""
        needsEcho = isNew
        isNew = false
        lastWrite = now
        return opening + (isInPlace ? "\r" + frame + "\u{1B}[K" : frame + host.framing.terminator)
    }
}
