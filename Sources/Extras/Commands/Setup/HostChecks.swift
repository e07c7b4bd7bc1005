import Formats
import Hosts
import World

/// Runs each host's own check on those of its usual files that mention tickline.
struct HostChecks {
    let world: World

    var all: [Check] {
        Host.all.flatMap { host -> [Check] in
            guard let check = host.configCheck() else { return [] }
            return Set(check.places.compactMap(path(of:))).sorted().flatMap { run(check, of: host, on: $0) }
        } + TmuxKeyCheck(environment: world.environment).all
    }

    private func path(of place: ConfigCheck.Place) -> String? {
        switch place {
        case .inHome(let name): world.home.root.map { $0 + "/" + name }
        case .inConfigFolder(let name): world.home.base(of: .config).map { $0 + "/" + name }
        case .inFolder(let variable, let name): world.environment[variable].map { $0 + "/" + name }
        }
    }

    private func run(_ check: ConfigCheck, of host: Host, on path: String) -> [Check] {
        guard let bytes = try? world.home.files.contents(of: path, limit: Limits.userFileBytes) else { return [] }
        let lines = TextFile(bytes).lines
        guard lines.contains(where: { $0.includes("tickline") }) else { return [] }
        let mistakes = check.mistakes(lines).map {
            Check(host.name, Problem(path: path, line: $0.line, $0.cause).description, remedy: $0.remedy)
        }
        return mistakes.isEmpty ? [Check(host.name, path)] : mistakes
    }
}
