import Formats

@testable import Support

let awkwardLabel = ##"#S ##[x] #[fg=red] %H 5% $1 $(id) `id` \w <&> ! %{F#f00} a#"##

extension Sandbox {
    /// A home with one favorite at $100.00, shown as `label`.
    static func withTicker(label: String = "AAPL", settings: String = "") throws -> Sandbox {
        let sandbox = try Sandbox(
            favorites: "AAPL", settings: #"{\#(settings)"symbols":{"AAPL":{"label":\#(JSON.string(label).text)}}}"#)
        try sandbox.feed("AAPL", "100")
        return sandbox
    }

    /// The same, with an alert armed at $50 on a symbol that is no favorite. It reaches no real desktop.
    static func withAlert() throws -> Sandbox {
        let sandbox = try withTicker()
        for program in ["notify-send", "osascript"] { _ = try sandbox.script(".local/bin/" + program, "true") }
        sandbox.variables["PATH"] = sandbox.path + "/.local/bin:" + (sandbox.variables["PATH"] ?? "")
        try sandbox.feed("MSFT", "49")
        try sandbox.run("alert", "MSFT", "above", "50")
        return sandbox
    }

    var hasNoTickline: Bool { eventually { !processes.contains { $0.contains("tickline --") } } }
}
