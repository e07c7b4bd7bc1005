import CLibrary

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
