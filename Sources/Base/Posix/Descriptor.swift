import CLibrary
import Formats

/// An open file, pipe or terminal. Whoever opens one closes it.
package struct Descriptor: ByteStream {
    static let input: Descriptor = Descriptor(0, name: "standard input")
    static let output: Descriptor = Descriptor(1, name: "standard output")
    static let errors: Descriptor = Descriptor(2, name: "standard error")

    let raw: Int32
    let name: String

    init(_ raw: Int32, name: String) {
        self.raw = raw
        self.name = name
    }

    /// Never inherited by a child, and never waits for the other end of a FIFO.
    init(opening path: String, _ flags: Int32, mode: mode_t = 0o600) throws(SystemError) {
        self.init(try attempt(path) { open(path, flags | O_CLOEXEC | O_NONBLOCK, mode) }, name: path)
    }

    /// Opens or makes a file of ours that holds nothing of value. If another user left it behind, it is made anew.
    init(claiming path: String, _ flags: Int32 = 0) throws(SystemError) {
        try Disk().checkOwner(of: path.parentPath)
        if access(path, R_OK | W_OK) != 0, errno == EACCES { unlink(path) }
        try self.init(opening: path, O_RDWR | O_CREAT | flags)
    }

    static func makePipe() throws(SystemError) -> (reader: Descriptor, writer: Descriptor) {
        var ends: [Int32] = [0, 0]
        // No child may start between these two steps, or it would hold the pipe open.
        Child.spawning.lock()
        defer { Child.spawning.unlock() }
        try attempt("pipe") { pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (Descriptor(ends[0], name: "pipe"), Descriptor(ends[1], name: "pipe"))
    }

    package var descriptor: Descriptor? { self }
    package var isTerminal: Bool { isatty(raw) == 1 }

    func release() { close(raw) }

    package func readSome() throws(SystemError) -> [UInt8] { try readSome(limit: 1 << 16) }

    func readSome(limit: Int) throws(SystemError) -> [UInt8] {
        try [UInt8](unsafeUninitializedCapacity: limit) { buffer, count throws(SystemError) in
            count = try attempt(name) { [buffer] in read(raw, buffer.baseAddress, limit) }
        }
    }

    package func send(_ bytes: [UInt8]) throws(SystemError) {
        var sent = 0
        while sent < bytes.count {
            do {
                sent += try attempt(name) { bytes[sent...].withUnsafeBytes { write(raw, $0.baseAddress, $0.count) } }
            } catch  where error.code == EAGAIN {
                // A host may hand us a pipe that does not block.
                var request = pollfd(fd: raw, events: Int16(POLLOUT), revents: 0)
                poll(&request, 1, -1)
            }
        }
    }

    /// Sends a few bytes without waiting, for a reader that may never read. False if there was no room for them all.
    @discardableResult
    package func offer(_ bytes: [UInt8]) -> Bool {
        _ = fcntl(raw, F_SETFL, O_NONBLOCK)
        return write(raw, bytes, bytes.count) == bytes.count
    }
}

extension [UInt8] {
    /// `firstIndex(of:)` by the C library, which looks at many bytes a step. It saves 6% of a drawing with 1,000
    /// symbols cached.
    package func indexOfByte(_ byte: UInt8, from start: Int) -> Int? {
        withUnsafeBytes { bytes in
            guard start < bytes.count, let base = bytes.baseAddress,
                let found = memchr(base + start, Int32(byte), bytes.count - start)
            else { return nil }
            return UnsafeRawPointer(found) - base
        }
    }
}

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
