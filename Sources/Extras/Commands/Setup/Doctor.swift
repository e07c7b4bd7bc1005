import Formats
import Refresher
import Snapshot
import Spans
import Store

/// One thing that `doctor` looked at.
struct Check {
    typealias Section = (title: String, checks: [Check])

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

    /// The result and any remedy, on one line.
    var summary: String { result + (remedy.map { "; " + $0 } ?? "") }
}

extension Command {
    static var doctor: Command {
        Command(
            name: "doctor", summary: "check the set-up, and say how to mend what is wrong",
            options: [.live, .json, .ascii], example: "tickline doctor --live"
        ) { invocation, world in
            let output = Output(invocation, world, settings: Inputs(world).settingsFile.settings)
            guard try invocation.has(.live) ? checkServices(output) : checkSetup(output) else {
                throw AlreadyReported()
            }
        }
    }

    /// False if there is a problem.
    private static func checkSetup(_ output: Output) throws -> Bool {
        let world = output.world
        let isHung = RefresherProcess(world).isHung
        let prices = PriceChecks(fetcher: output.fetcher, isRefresherHung: isHung)
        var report = Report([
            ("Files", FileChecks(world: world, keys: prices.fetcher.pool.keys).all), ("Fetching", prices.fetching),
            ("Providers", prices.providers), ("Symbols", prices.symbols),
            ("Alerts", AlertChecks(world: world, settings: output.settings, isRefresherHung: isHung).all),
            ("Hosts", HostChecks(world: world).all),
        ])
        if report.problems > 0 { report.log = world.home.log.lines.suffix(8) }
        try output.print(report.lines(), json: report.json)
        return report.problems == 0
    }

    /// False if no provider gave a price.
    private static func checkServices(_ output: Output) throws -> Bool {
        let live = try LiveChecks(output: output)
        let report = Report(live.sections)
        let verdict =
            live.working.isEmpty ? "No provider gave a price." : "Prices came from \(live.working.joined(by: ", "))."
        try output.print(report.lines(verdict: verdict), json: report.json)
        return !live.working.isEmpty
    }
}

/// What `doctor` prints.
private struct Report {
    private let sections: [Check.Section]
    /// The last lines of the log.
    var log: [String] = []

    init(_ sections: [Check.Section]) { self.sections = sections.filter { !$0.checks.isEmpty } }

    var problems: Int { sections.flatMap(\.checks).count { $0.remedy != nil } }

    func lines(verdict: String? = nil) -> [[Span]] {
        let indent = (sections.flatMap(\.checks).map(\.subject.cellWidth).max() ?? 0) + 2
        var lines = sections.flatMap {
            [[Span($0.title, Style(bold: true))]] + self.lines(of: $0.checks, indent: indent)
        }
        if !log.isEmpty { lines += [[Span("The log ends", Style(bold: true))]] + log.map { [Span("  " + $0)] } }
        let count = problems == 0 ? "No problems found." : counted(problems, "problem") + " found."
        return lines + [[], [Span([count, verdict].compactMap { $0 }.joined(by: " "))]]
    }

    /// A remedy that neighbours share follows the last of them.
    private func lines(of checks: [Check], indent: Int) -> [[Span]] {
        zip(checks, checks.dropFirst().map(\.remedy) + [nil]).flatMap { check, nextRemedy in
            let mark = check.remedy == nil ? Span("  ok  ", .muted) : Span("  !!  ", Style(.accent, bold: true))
            let finding = [mark] + [Span(check.subject)].padded(to: indent) + [Span(check.result)]
            guard let remedy = check.remedy, remedy != nextRemedy else { return [finding] }
            return [finding]
                + ("Remedy: " + remedy).parts(around: "\n").map { [.spaces(6 + indent), Span($0, .accent)] }
        }
    }

    var json: JSON {
        let rows = sections.flatMap { title, checks in
            checks.map { check in
                JSON([
                    "section": .string(title.lowercased()), "subject": .string(check.subject),
                    "ok": .bool(check.remedy == nil), "result": .string(check.result),
                    "remedy": check.remedy.map(JSON.string),
                ])
            }
        }
        return JSON([
            "problems": JSON(problems), "checks": .array(rows), "log": log.isEmpty ? nil : .array(log.map(JSON.string)),
        ])
    }
}
