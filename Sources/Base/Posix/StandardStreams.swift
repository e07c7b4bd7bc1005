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
