import CLibrary
import Formats

extension Descriptor {
    /// Nil unless this is a terminal that knows its size.
    package var terminalSize: (columns: Int, rows: Int)? {
        var size = winsize()
        guard ioctl(raw, UInt(TIOCGWINSZ), &size) == 0, size.ws_col > 0, size.ws_row > 0 else { return nil }
        return (Int(size.ws_col), Int(size.ws_row))
    }

    /// Asks the terminal for its background colour, as `#rrggbb`.
    package static func terminalBackground() -> String? {
        var original = termios()
        guard tcgetpgrp(input.raw) == getpgrp(), tcgetattr(input.raw, &original) == 0 else { return nil }
        var quiet = original
        quiet.c_lflag &= ~tcflag_t(ECHO | ICANON | ISIG)
        tcsetattr(input.raw, TCSANOW, &quiet)
        defer { tcsetattr(input.raw, TCSANOW, &original) }
        // Reading the answer would swallow whatever has been typed ahead.
        guard !input.isReady else { return nil }
        // Asks for the colour and then for a status report. Every terminal answers the latter, with `ESC [ 0 n`, so one
        // that ignores the colour query does not make us wait.
        try? output.send("\u{1B}]11;?\u{1B}\\\u{1B}[5n")
        var answer = ""
        while !answer.hasSuffix("[0n"), answer.count < 200, wait(for: [input], seconds: 0.5).ready[0],
            let bytes = try? input.readSome(limit: 1), !bytes.isEmpty
        {
            answer += String(decoding: bytes, as: UTF8.self)
        }
        // The answer holds the colour as rgb:1717/1a1a/2121, with one to four hex digits for each channel.
        let channels = answer.cut(at: ":")?.after.pieces { !$0.isASCIIAlphanumeric }.prefix(3) ?? []
        return channels.count == 3 ? "#" + channels.map { ($0 + $0).prefix(2) }.joined() : nil
    }
}
