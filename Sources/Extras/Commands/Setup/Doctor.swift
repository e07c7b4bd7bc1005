import Engine
import Formats
import Spans

/// One thing that `doctor` looked at.
struct Check {
    let subject: String
    let result: String
    /// What the user should do; nil if all is well.
    var remedy: String?

    init(_ subject: String, _ result: String, remedy: String? = nil) {
        self.subject = subject
        self.result = result
        self.remedy = remedy
    }

    init(_ subject: String, _ fault: Problem, remedy: String) { self.init(subject, fault.description, remedy: remedy) }
}

extension Command {
    static var doctor: Command {
        Command(
            name: "doctor", summary: "check the set-up, and say how to mend what is wrong", options: [.json, .ascii],
            example: "tickline doctor"
        ) { invocation, world in
            let settings = world.settingsFile.settings
            let isHung = world.isRefresherHung
            let prices = PriceChecks(fetcher: Fetcher(world, settings: settings), isRefresherHung: isHung)
            let sections = [
                ("Files", FileChecks(world: world, keys: prices.fetcher.pool.keys).all), ("Fetching", prices.fetching),
                ("Providers", prices.providers), ("Symbols", prices.symbols),
                ("Alerts", AlertChecks(world: world, settings: settings, isRefresherHung: isHung).all),
                ("Hosts", HostChecks(world: world).all),
            ].filter { !$0.1.isEmpty }
            let everyCheck = sections.flatMap(\.1)
            let problems = everyCheck.count { $0.remedy != nil }
            let indent = (everyCheck.map(\.subject.cellWidth).max() ?? 0) + 2

            var lines: [[Span]] = []
            for (title, checks) in sections {
                lines.append([Span(title, Style(bold: true))])
                for check in checks {
                    let mark = check.remedy == nil ? Span("  ok  ", .muted) : Span("  !!  ", Style(.accent, bold: true))
                    lines.append([mark] + [Span(check.subject)].padded(to: indent) + [Span(check.result)])
                    if let remedy = check.remedy {
                        lines.append([.spaces(6 + indent), Span("Remedy: " + remedy, .accent)])
                    }
                }
            }
            lines += [[], [Span(problems == 0 ? "No problems found." : counted(problems, "problem") + " found.")]]
            let rows = sections.flatMap { title, checks in
                checks.map { check in
                    JSON([
                        "section": .string(title.lowercased()), "subject": .string(check.subject),
                        "ok": .bool(check.remedy == nil),
                        "result": .string(check.result), "remedy": check.remedy.map(JSON.string),
                    ])
                }
            }
            try Output(invocation, world, settings: settings).print(
                lines, json: JSON(["problems": JSON(problems), "checks": .array(rows)]))
            if problems > 0 { throw AlreadyReported() }
        }
    }
}
