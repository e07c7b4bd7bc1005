import CLibrary

extension Descriptor {
    /// The next byte that is typed on this terminal, with no wait for Enter and no echo. Nil at the end of the input.
    ///
    /// Ctrl-C comes as a byte too, since its signal would leave the terminal without its echo.
    package func readKey() throws(SystemError) -> UInt8? {
        var original = termios()
        try attempt("terminal") { tcgetattr(raw, &original) }
        var keys = original
        keys.c_lflag &= ~tcflag_t(ECHO | ICANON | ISIG)
        withUnsafeMutableBytes(of: &keys.c_cc) { ($0[Int(VMIN)], $0[Int(VTIME)]) = (1, 0) }
        tcsetattr(raw, TCSANOW, &keys)
        defer { tcsetattr(raw, TCSANOW, &original) }
        return try readSome(limit: 1).first
    }
}
