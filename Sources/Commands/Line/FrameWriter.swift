import Posix
import Prices
import Spans

/// Writes a stream's frames at the pace that its host can take, with the repeats that the host needs.
struct FrameWriter {
    /// Polybar shows only the first of lines that arrive together, so none are sent closer than this.
    private static let shortestGap = 0.008

    private let host: Host
    private let isInPlace: Bool
    private var frame = ""
    private var isNew = true
    private var needsEcho = false
    private var lastWrite = -Double.infinity

    init(host: Host) {
        self.host = host
        isInPlace = (host == .ansi || host == .plain) && Descriptor.output.isTerminal
    }

    /// The room on the terminal, if frames are drawn in place. The last column stays free, where a terminal may wrap.
    var terminalWidth: Int? { isInPlace ? Descriptor.output.terminalSize.map { $0.columns - 1 } : nil }

    mutating func offer(_ line: String) {
        if line != frame { (frame, isNew) = (line, true) }
    }

    var nextWrite: Double {
        if isNew { return lastWrite + Self.shortestGap }
        switch host {
        // tmux redraws for only the first line in each second of the clock, and kills a job that is silent for an hour.
        case .tmux: return needsEcho ? lastWrite.rounded(.down) + 1.05 : lastWrite + 30 * Seconds.minute
        case .polybar, .i3blocks: return needsEcho ? lastWrite + 0.25 : .infinity
        // A reader of JSON can tell from this that the stream is alive.
        case .json: return lastWrite + Seconds.minute
        default: return .infinity
        }
    }

    /// Writes the frame if that is due. False if the host has gone.
    mutating func flush(at now: Double) -> Bool {
        // The clock may have been set back.
        lastWrite = min(lastWrite, now)
        guard now >= nextWrite else { return true }
        (needsEcho, isNew, lastWrite) = (isNew, false, now)
        return (try? Descriptor.output.send(isInPlace ? "\r" + frame + "\u{1B}[K" : frame + "\n")) != nil
    }
}
