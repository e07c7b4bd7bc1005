import Formats
import Posix

/// Which key opens the popup in the tmux that `doctor` runs inside, and whether its status line still has the tickers.
///
/// The snippet that `tickline init tmux` prints binds T, or Q if T is taken, or the key in `@tickline-key`. So only the
/// running server knows which it is.
struct TmuxKeyCheck {
    /// The option in which the snippet keeps the popup's command. Each of our bindings names it.
    private static let popupOption: String = "@tickline-popup"
    private static let secondsToAnswer: Double = 3
    private static let mostBytes: Int = 1_000_000

    let environment: Environment

    /// Empty outside tmux, and in a tmux that has not loaded the snippet.
    var all: [Check] {
        guard environment["TMUX"] != nil else { return [] }
        let unanswered = Check("tmux", "no answer from tmux, so the popup's key is unknown")
        guard let popup = ask(["show-options", "-gqv", Self.popupOption]) else { return [unanswered] }
        guard !popup.isEmpty else { return [] }
        // Every table is listed, since tmux 3.7 prints nothing where a list would have only one key.
        guard let listing = ask(["list-keys"]) else { return [unanswered] }
        return [check(listing.compactMap(TmuxBinding.init))] + lossOfTickers
    }

    /// A theme that loads in the background does so after the snippet, and replaces what that added.
    private var lossOfTickers: [Check] {
        guard let options = ask(["show-options", "-g"]),
            !options.contains(where: { $0.hasPrefix("status-") && $0.includes("@tickline") })
        else { return [] }
        let remedy = "put tickline's line last in tmux.conf, and take the -b out of 'run -b …/tpm'"
        return [Check("tmux", "something has since taken the tickers out of the status line", remedy: remedy)]
    }

    private func check(_ bindings: [TmuxBinding]) -> Check {
        let ours = bindings.filter { $0.command.includes(Self.popupOption) && !$0.isMouse }
        guard ours.isEmpty else { return Check("tmux", ours.map(\.keystrokes).joined(by: " or ") + " opens the popup") }
        let areBothTaken = ["T", "Q"].allSatisfy { key in bindings.contains { $0.table == "prefix" && $0.key == key } }
        return Check(
            "tmux", "no key opens the popup" + (areBothTaken ? ", since T and Q are both taken" : ""),
            remedy: "name a free key above the 'tickline init tmux' line: set -g @tickline-key F9")
    }

    /// The lines that a tmux command prints; nil if tmux is missing, fails or takes too long.
    private func ask(_ command: [String]) -> [String]? {
        guard let program = environment.locate("tmux") else { return nil }
        // TMUX can outlive its server, and without -N `list-keys` would start a new one.
        let outcome = try? Child.run(
            program, ["-N"] + command, environment: environment.assignments(), input: "",
            seconds: Self.secondsToAnswer, outputLimit: Self.mostBytes
        ) { false }
        guard case .exited(0, let output) = outcome else { return nil }
        return String(decoding: output, as: UTF8.self).pieces { $0 == "\n" }.filter { !$0.isEmpty }
    }
}

/// A line of `tmux list-keys`, which reads `bind-key [-r] -T TABLE KEY COMMAND`.
private struct TmuxBinding {
    let table: String
    let key: String
    let command: String

    init?(_ line: String) {
        let words = Array(line.words.drop { $0 != "-T" }.dropFirst())
        guard words.count >= 3 else { return nil }
        table = words[0]
        // tmux puts a backslash before a key that its own syntax uses, such as `$`.
        key = words[1].hasPrefix("\\") ? String(words[1].dropFirst()) : words[1]
        command = words.dropFirst(2).joined(separator: " ")
    }

    var isMouse: Bool { key.includes("Mouse") }

    var keystrokes: String {
        switch table {
        case "prefix": "prefix + " + key
        case "root": key
        default: "\(key) in the key table \(table)"
        }
    }
}
