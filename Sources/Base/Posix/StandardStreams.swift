import CLibrary

/// Somewhere that bytes come from or go to.
package protocol ByteStream: Sendable {
    /// Nil for a stream that is only in memory.
    var descriptor: Descriptor? { get }

    /// The bytes that are there to read. Empty at the end of the stream.
    func readSome() throws(SystemError) -> [UInt8]
    func send(_ bytes: [UInt8]) throws(SystemError)
}

extension ByteStream {
    package var isTerminal: Bool { descriptor?.isTerminal ?? false }

    /// Reads to the end, or stops once it has more than `limit` bytes.
    package func readAll(limit: Int) throws(SystemError) -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count <= limit, case let more = try readSome(), !more.isEmpty { bytes += more }
        return bytes
    }

    package func send(_ text: String) throws(SystemError) { try send(Array(text.utf8)) }
}

/// A program's input, output and errors.
package struct StandardStreams: Sendable {
    package static var process: StandardStreams {
        StandardStreams(input: Descriptor.input, output: Descriptor.output, errors: Descriptor.errors)
    }

    package let input: any ByteStream
    package let output: any ByteStream
    package let errors: any ByteStream

    package init(input: any ByteStream, output: any ByteStream, errors: any ByteStream) {
        self.input = input
        self.output = output
        self.errors = errors
    }
}

/// A file that the user named, open for reading. It may be a pipe or a terminal, and then reads wait for it.
package final class OpenFile: ByteStream {
    private let file: Descriptor

    package init(_ path: String) throws(SystemError) {
        file = Descriptor(try attempt(path) { open(path, O_RDONLY | O_CLOEXEC) }, name: path)
    }

    deinit { file.release() }

    package var descriptor: Descriptor? { file }

    package func readSome() throws(SystemError) -> [UInt8] { try file.readSome() }
    package func send(_ bytes: [UInt8]) throws(SystemError) { try file.send(bytes) }
}
