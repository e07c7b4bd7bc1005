import Formats

/// The mistakes in a shell's start-up file that zsh and bash have in common.
struct ShellStartup {
    private let host: Host
    /// The variables that hold its prompts.
    private let prompts: [String]
    let lines: [(number: Int, text: String)]

    init(_ all: [String], of host: Host, prompts: [String]) {
        self.host = host
        self.prompts = prompts
        lines = ConfigCheck.statements(in: all)
    }

    /// The number of the line that loads the host's snippet.
    var setupLine: Int? { lines.last { $0.text.includes("tickline init " + host.name) }?.number }

    var mistakes: [Problem] {
        lines.compactMap { line in
            mistake(in: line.text).map { Problem(line: line.number, $0.what, remedy: $0.remedy) }
        }
    }

    /// What a line assigns to `variable`, quotes included.
    static func value(of variable: String, in text: String) -> String? {
        guard let (left, right) = text.cut(at: "="), left == variable || left == "export " + variable else {
            return nil
        }
        return right
    }

    private func mistake(in text: String) -> (what: String, remedy: String)? {
        let setup = #"eval "$(tickline init \#(host.name))""#
        if let rest = text.parts(around: "tickline init ").dropFirst().first {
            let name = rest.pieces { !$0.isASCIIAlphanumeric }.first
            if name != host.name, ["zsh", "bash", "fish"].contains(name) {
                return ("this is another shell's set-up", "write " + setup)
            }
            return text.includes("eval $(")
                ? ("without quotes, the set-up becomes one long comment", "write " + setup) : nil
        }
        guard let prompt = prompts.lazy.compactMap({ Self.value(of: $0, in: text) }).first else { return nil }
        let runsTickline = prompt.includes("$(tickline")
        if prompt.hasPrefix("\""), runsTickline || prompt.includes("${TICKLINE"), !prompt.includes("\\$") {
            return ("in double quotes the prices are filled in once, and never again", "use single quotes")
        }
        guard runsTickline, !prompt.includes("--for") else { return nil }
        return ("\(host.name) would count the colours as text, and misplace the cursor", "add --for " + host.name)
    }
}
