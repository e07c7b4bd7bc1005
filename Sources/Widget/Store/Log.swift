import Formats
import Posix
import Prices

/// What has changed in the background, where nobody sees an error. Its words are our own, and hold no key or sum.
///
/// It takes no lock, so a drawing can write to it, and so can a process that holds one.
package struct Log: Sendable {
    /// A fault that lasts is written down once in this long.
    private static let repeatSeconds = Seconds.hour
    /// Leaves room within the limit for the lines of processes that write at the same moment.
    private static let spareBytes = 4_000

    fileprivate let home: Home

    private var file: StoredFile { home.file("log", in: .state) }

    /// `TIME SUBJECT: EVENT`, the oldest first.
    package var lines: [String] { TextFile((try? file.contents()) ?? []).lines }

    /// Adds a line, unless the subject's last one already says the same.
    package func note(_ subject: String, _ event: String) {
        guard let path = file.path else { return }
        let now = home.files.clock.now()
        let entry = "\(subject): \(home.withoutUserName(event))".printable.limited(to: Limits.textLength)
        let lines = lines
        let last = lines.lazy.reversed().compactMap { $0.cut(at: " ") }.first { $0.after.hasPrefix(subject + ": ") }
        let lastTime = last.flatMap { CivilTime.parse(iso: $0.before) } ?? -.infinity
        if last?.after == entry, abs(now - lastTime) < Self.repeatSeconds { return }
        // A log that cannot be written has nowhere to say so, but `doctor` tries its folder.
        try? add(CivilTime.isoText(now) + " " + entry + "\n", to: path, after: lines)
    }

    private func add(_ line: String, to path: String, after lines: [String]) throws {
        try home.files.makeFolder(path.parentPath)
        let mostBytes = Limits.logBytes - Self.spareBytes
        if (file.stamp?.size ?? 0) > mostBytes {
            let tail = lines.map { $0 + "\n" }.joined().utf8.suffix(mostBytes / 2)
            let wholeLines = tail.drop { $0 != UInt8(ascii: "\n") }.dropFirst()
            try home.files.replace(path, with: Array(wholeLines), .oldOrNew)
        }
        try home.files.writeAtEnd(path, with: Array(line.utf8))
    }

    /// Does a job that nobody is waiting for. If it fails, that is noted, and the result is nil.
    @discardableResult
    package func attempt<Result>(_ subject: String, _ job: () throws -> Result) -> Result? {
        do { return try job() } catch {
            note(subject, "failed: \(error)")
            return nil
        }
    }
}

extension Home {
    package var log: Log { Log(home: self) }

    /// The text with `~` for the home folder, so that it can be pasted into a bug report.
    package func withoutUserName(_ text: String) -> String {
        root.map { text.parts(around: $0 + "/").joined(by: "~/") } ?? text
    }
}
