import Formats
import Providers

extension Command {
    /// The installer saves this as `tickline.1`.
    static var manual: Command {
        Command(name: "__manual", summary: "print the man page") { _, world in
            try world.streams.output.send(ManPage.text)
        }
    }
}

private enum ManPage {
    static var text: String {
        var lines = [
            ".TH TICKLINE 1 \"\" \"\(Help.version)\" \"User Commands\"", ".SH NAME",
            "tickline \\- stock tickers for status bars and prompts", ".SH SYNOPSIS", ".B tickline",
            "[\\fICOMMAND\\fR] [\\fIflags\\fR]",
            ".SH DESCRIPTION",
        ]
        lines += section(for: .line) + [".SH COMMANDS", "Each also takes \\-\\-demo and \\-\\-help."]
        for command in Command.listed { lines += [".SS \"\(escaped(command.heading))\""] + section(for: command) }
        lines += [".SH ENVIRONMENT"]
        lines += item("TICKLINE_OFFLINE", "set to 1, makes no request and works from the cache")
        lines += item("TICKLINE_GATEWAY", "sends every request to GATEWAY/real host/path")
        lines += item(
            Catalog.standard.keyNames.joined(separator: ", "), "API keys; they win over those in the key file")
        lines += item("NO_COLOR, BROWSER, TERMINAL", "have their usual meanings")
        lines += [".SH FILES"]
        lines += item("$XDG_CONFIG_HOME/tickline/", "config.jsonc, favorites, holdings, alerts and keys")
        lines += item("$XDG_DATA_HOME/tickline/", "the paper portfolio's ledger, and copies of what an import replaced")
        lines += item(
            "$XDG_STATE_HOME/tickline/", "whether the line is hidden, the page, how alerts stand, back-offs and quotas")
        lines += item("$XDG_CACHE_HOME/tickline/", "the shared cache, which is safe to delete")
        lines += [
            ".SH EXIT STATUS", "0 on success, and whenever the line is drawn; 1 on failure; 2 for a usage error.",
        ]
        return lines.joined(separator: "\n") + "\n"
    }

    private static func section(for command: Command) -> [String] {
        let options = command.name.isEmpty ? command.allOptions : command.options
        return [escaped(command.summary.asSentence)] + options.flatMap { item(Help.usage(of: $0), $0.summary) }
            + [".PP", "Example: \\fB\(escaped(command.example))\\fR"]
    }

    private static func item(_ term: String, _ meaning: String) -> [String] {
        [".TP", "\\fB\(escaped(term))\\fR", escaped(meaning)]
    }

    private static func escaped(_ text: String) -> String {
        text.escaping { ["\\": "\\e", "-": "\\-", "'": "\\(aq", "\"": "\\(dq", "^": "\\(ha"][$0] }
    }
}
