import Formats
import Posix
import Testing

/// The command lines of the processes that have one home.
struct Processes {
    let home: String

    var all: [String] { isLinux ? fromProc : fromPS }

    private var fromProc: [String] {
        Disk().names(in: "/proc").filter { Int($0) != nil && read("/proc/\($0)/environ").contains("HOME=\(home)\0") }
            .map { read("/proc/\($0)/cmdline").replacing("\0", with: " ") }
    }

    /// Slower, but macOS has nothing else.
    var fromPS: [String] {
        let ours = Set(Self.listing(isLinux ? "axwwe" : "-axwwE").filter { $0.contains("HOME=" + home) }.map { $0[0] })
        return Self.listing(isLinux ? "axww" : "-axww").filter { ours.contains($0[0]) }
            .map { $0.dropFirst().joined(separator: " ") }
    }

    /// Each process's words, after its id.
    private static func listing(_ flags: String) -> [[String]] {
        let outcome = try? Child.run(
            "/bin/ps", [flags, "-o", "pid=", "-o", "command="], environment: [], input: "", seconds: 60,
            outputLimit: 1 << 26
        ) { false }
        guard case .exited(0, let output) = outcome else {
            Issue.record("ps failed, so it is unknown what is running")
            return []
        }
        return String(decoding: output, as: UTF8.self).pieces { $0 == "\n" }.map(\.words).filter { !$0.isEmpty }
    }
}
