/// A program that is given its input at the start, and whose output is read as it comes. It is killed when this goes.
package final class PipedChild {
    package enum Outcome: Sendable {
        case exited(status: Int32, output: [UInt8])
        case timedOut, tooMuchOutput, cancelled
    }

    private let child: Child
    private let reader: Descriptor
    private var status: Int32?
    /// What it has printed, and nobody has taken yet.
    package var output: [UInt8] = []

    /// With `joinsErrors`, what it writes to standard error is part of its output.
    package init(_ path: String, _ arguments: [String], environment: [String], input: String, joinsErrors: Bool = false)
        throws(SystemError)
    {
        let (reader, writer) = try Descriptor.makePipe()
        defer { writer.release() }
        do {
            let feed = try Descriptor.makePipe()
            defer { feed.reader.release() }
            // A long input does not fit in a pipe, so writing it must not hold up the reading.
            defer {
                runInBackground {
                    try? feed.writer.send(input)
                    feed.writer.release()
                }
            }
            let streams = [feed.reader, writer, joinsErrors ? writer : nil]
            child = try Child(path, arguments, environment: environment, streams: streams)
        } catch {
            reader.release()
            throw error
        }
        self.reader = reader
    }

    deinit {
        if status == nil { child.end() }
        reader.release()
    }

    /// Reads until the output `isEnough`, and then gives nil; or until the program exits or a limit is passed.
    package func read(
        seconds: Double, outputLimit: Int, isCancelled: () -> Bool, until isEnough: ([UInt8]) -> Bool = { _ in false }
    ) -> Outcome? {
        let deadline = Clock.uptime + seconds
        while !isEnough(output) {
            if let status { return .exited(status: status, output: output) }
            if output.count > outputLimit { return .tooMuchOutput }
            if Clock.uptime >= deadline { return .timedOut }
            if isCancelled() { return .cancelled }
            guard Descriptor.wait(for: [reader], seconds: 0.1).ready[0] else { continue }
            let bytes = (try? reader.readSome()) ?? []
            output += bytes
            if bytes.isEmpty { status = child.reap(waiting: true) ?? 0 }
        }
        return nil
    }
}

extension Child {
    /// Runs a program to its end, within limits.
    package static func run(
        _ path: String, _ arguments: [String], environment: [String], input: String, seconds: Double, outputLimit: Int,
        isCancelled: () -> Bool
    ) throws(SystemError) -> PipedChild.Outcome {
        try PipedChild(path, arguments, environment: environment, input: input)
            .read(seconds: seconds, outputLimit: outputLimit, isCancelled: isCancelled) ?? .cancelled
    }
}
