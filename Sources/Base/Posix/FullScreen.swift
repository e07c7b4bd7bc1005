import CLibrary

/// The whole terminal, taken over for keys and drawing, and given back as it was.
package final class FullScreen {
    package enum Event {
        case input([Key])
        /// Nothing was typed, but the screen may have been resized or cleared.
        case redraw
        case idle
        case quit
    }

    // Turn on, and off again: the alternate screen, a hidden cursor, no wrapping, bracketed paste and mouse reports.
    private static let enterCodes = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?2004h\u{1B}[?1000h\u{1B}[?1006h"
    private static let leaveCodes = "\u{1B}[0m\u{1B}[?1006l\u{1B}[?1000l\u{1B}[?2004l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"
    /// A signal handler can reach nothing but a global. It is set once, before any handler.
    nonisolated(unsafe) private static var signalPipe: Int32 = -1

    private var original = termios()
    private var decoder = KeyDecoder()
    private let signals: Descriptor

    package init() throws(SystemError) {
        let (reader, writer) = try Descriptor.makePipe()
        signals = reader
        Self.signalPipe = writer.raw
        try attempt("terminal") { tcgetattr(0, &original) }
        let forward: Suspension.Handler = { number in
            var byte = UInt8(truncatingIfNeeded: number)
            _ = write(FullScreen.signalPipe, &byte, 1)
        }
        for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGCONT] { signal(number, forward) }
        Suspension.handle(with: forward)
        enter()
    }

    private func enter() {
        var raw = original
        raw.c_lflag &= ~tcflag_t(ECHO | ICANON | IEXTEN)
        raw.c_iflag &= ~tcflag_t(IXON)
        withUnsafeMutableBytes(of: &raw.c_cc) { ($0[Int(VMIN)], $0[Int(VTIME)]) = (1, 0) }
        tcsetattr(0, TCSANOW, &raw)
        try? Descriptor.output.send(Self.enterCodes)
    }

    package func leave() {
        try? Descriptor.output.send(Self.leaveCodes)
        // What is left of a paste or a turn of the wheel must not reach the shell.
        tcsetattr(0, TCSAFLUSH, &original)
    }

    package func nextEvent(within seconds: Double) -> Event {
        let (ready, peerIsGone) = Descriptor.wait(for: [signals, .input], peer: .output, seconds: seconds)
        if peerIsGone { return .quit }
        if ready[0], let number = try? signals.readSome(limit: 1).first {
            switch Int32(number) {
            case SIGWINCH: break
            case SIGCONT: enter()
            case SIGTSTP:
                leave()
                Suspension.stop()
            default: return .quit
            }
            return .redraw
        }
        guard ready[1] else { return .idle }
        guard var bytes = try? Descriptor.input.readSome(limit: 4_096), !bytes.isEmpty else { return .quit }
        // Over a slow line, an arrow's first byte may come alone, and would be taken for Esc.
        if bytes.last == 0x1B, Descriptor.wait(for: [.input], seconds: 0.03).ready[0] {
            bytes += (try? Descriptor.input.readSome(limit: 4_096)) ?? []
        }
        return .input(decoder.keys(adding: bytes))
    }
}
