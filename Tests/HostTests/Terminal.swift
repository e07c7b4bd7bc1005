import Formats
import Foundation
import Posix
import Testing

@testable import Support

/// A real terminal to type into and read from: a private tmux server with no status line.
final class Terminal {
    private let sandbox: Sandbox
    private let socket: String

    init(_ sandbox: Sandbox, columns: Int = 80, rows: Int = 24, running command: String) throws {
        self.sandbox = sandbox
        socket = sandbox.path + "/runs/terminal-" + UUID().uuidString.prefix(4)
        try sandbox.write("set -g status off\nset -g default-terminal tmux-256color\n", to: "runs/terminal.conf")
        try tmux(
            "-f", "runs/terminal.conf", "new-session", "-d", "-x", "\(columns)", "-y", "\(rows)",
            "unset TMUX; " + command)
    }

    deinit { close() }

    func close() { _ = try? sandbox.start(["tmux", "-S", socket, "kill-server"]).wait() }

    @discardableResult func tmux(_ words: String...) throws -> String { try tmux(words) }

    private func tmux(_ words: [String]) throws -> String {
        let result = try sandbox.start(["tmux", "-u", "-S", socket] + words).wait()
        try #require(result.status == 0, "\(result.errors)")
        return result.output
    }

    /// Keys by tmux's names for them; anything else is typed as it is.
    func press(_ keys: String...) throws { for key in keys { try tmux("send-keys", "--", key) } }

    var text: String { (try? tmux("capture-pane", "-p")) ?? "" }
    var rows: [String] { TextFile(Array(text.utf8)).lines }
    /// With colours as escapes, written as `^[[32m`.
    var styled: String { ((try? tmux("capture-pane", "-pe")) ?? "").replacing("\u{1B}", with: "^[") }
    var cursor: String { (try? tmux("display-message", "-p", "#{cursor_x} #{cursor_y}").trimmed) ?? "" }

    func expect(_ wanted: String, absent: Bool = false, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let isSo = eventually { (wanted.contains("^[") ? styled : text).contains(wanted) != absent }
        try #require(
            isSo, "\(absent ? "still there" : "not there"): \(wanted)\n\(styled)", sourceLocation: sourceLocation)
    }
}
