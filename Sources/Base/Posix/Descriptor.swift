import CLibrary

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
    /// `firstIndex(of:)` by the C library, which looks at many bytes a step.
    package func indexOfByte(_ byte: UInt8, from start: Int) -> Int? {
        withUnsafeBytes { bytes in
            guard start < bytes.count, let base = bytes.baseAddress,
                let found = memchr(base + start, Int32(byte), bytes.count - start)
            else { return nil }
            return UnsafeRawPointer(found) - base
        }
    }
}
