import Formats
import Posix

/// One `curl`, and so one connection, for a row of requests that are known beforehand. Starting it costs far more than
/// a request does: about 55 ms of CPU, most of it to read the system's certificates.
///
/// curl sends each request as soon as the last is answered, and stops at a status of 400 or more or a broken
/// transfer, so none follows a refusal. If the caller goes on, another curl takes the rest.
final class CurlRun: Transport, @unchecked Sendable {
    /// curl's status for an option that it does not know. `--fail-with-body` came with 7.76.
    private static let unknownOption: Int32 = 2

    private let curl: Curl
    private let lock = Lock()
    /// The requests whose replies have yet to be taken, in order.
    private var expected: ArraySlice<Request>
    /// The curl that is still at work. Letting go of it ends it.
    private var child: PipedChild?
    /// Follows each reply. No service can know it, and so no reply can pass for two.
    private let boundary = "\u{1E}" + String(UInt64.random(in: .min ... .max), radix: 36)

    init(_ curl: Curl, expecting requests: [Request]) {
        self.curl = curl
        expected = requests[...]
    }

    var route: String { curl.route }

    func send(_ request: Request) throws(FetchError) -> Reply {
        lock.lock()
        defer { lock.unlock() }
        guard let place = expected.firstIndex(where: { $0.address == request.address }) else {
            return try curl.send(request)
        }
        // Standard error is not buffered, so the boundary comes as soon as its reply is whole.
        let options = [
            "--fail-early", "--fail-with-body", "--no-buffer",
            "--write-out", "%{stderr}\(boundary) %{exitcode} %{http_connect}\n",
        ]
        if place != expected.startIndex { child = nil }
        let running =
            if let child { child } else {
                try curl.start(Array(expected[place...]), adding: options, joinsErrors: true)
            }
        child = nil
        expected = expected[(place + 1)...]
        let outcome = try curl.read(running) { boundaryLine(in: $0) != nil }
        guard let line = boundaryLine(in: running.output) else {
            guard case .exited(Self.unknownOption, _) = outcome else { throw .connectionLost }
            expected = []
            return try curl.send(request)
        }
        let output = running.output
        running.output.removeFirst(line.upperBound + 1)
        let codes = String(decoding: output[line], as: UTF8.self).words.dropFirst().map { Int32($0) ?? 1 }
        if codes.first == 0 { child = running }
        return try curl.reply(
            to: request, in: output[..<line.lowerBound], exitCode: codes.first ?? 1, proxyStatus: Int(codes.last ?? 0))
    }

    /// Skips from one 0x1E to the next, which is quick: that byte starts the boundary, and is not in a reply's text.
    private func boundaryLine(in output: [UInt8]) -> Range<Int>? {
        var next = 0
        while let start = output.indexOfByte(0x1E, from: next) {
            if output[start...].starts(with: boundary.utf8) {
                return output.indexOfByte(10, from: start).map { start..<$0 }
            }
            next = start + 1
        }
        return nil
    }
}
