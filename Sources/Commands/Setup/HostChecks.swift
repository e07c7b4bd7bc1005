import Formats
import Store

/// Looks through the bars' usual configuration files for the mistakes that are known to break a ticker.
struct HostChecks {
    private typealias Mistake = (line: Int, what: String, remedy: String)

    let world: World

    var all: [Check] {
        let config = world.home.base(of: .config).map { $0 + "/" } ?? "/nonexistent/"
        let dotfile = world.isDemo ? [] : [world.environment["HOME"].map { $0 + "/.tmux.conf" }].compactMap { $0 }
        return checks("tmux", in: dotfile + [config + "tmux/tmux.conf"], find: tmux)
            + checks("waybar", in: ["waybar/config", "waybar/config.jsonc"].map { config + $0 }, find: waybar)
            + checks("polybar", in: ["polybar/config", "polybar/config.ini"].map { config + $0 }, find: polybar)
    }

    private func checks(_ host: String, in paths: [String], find: ([String]) -> [Mistake]) -> [Check] {
        paths.flatMap { path -> [Check] in
            guard let bytes = try? world.home.files.contents(of: path, limit: Limits.userFileBytes) else { return [] }
            let lines = TextFile(bytes).lines
            guard lines.contains(where: { $0.includes("tickline") }) else { return [] }
            let mistakes = find(lines).map { Check(host, "\(path):\($0.line): \($0.what)", remedy: $0.remedy) }
            return mistakes.isEmpty ? [Check(host, path)] : mistakes
        }
    }

    /// What every host needs of the command that it runs.
    private func mistakes(in command: String, host: String, line: Int) -> [Mistake] {
        var mistakes: [Mistake] = []
        if !command.includes("--for \(host)"), !command.includes("--for=\(host)"), !command.includes("--for plain") {
            mistakes.append((line, "\(host) cannot show the default ANSI colours", "add --for \(host)"))
        }
        if command.includes("--follow"), !command.words.contains("exec") {
            mistakes.append((line, "the stream will outlive \(host)", "start it with exec: exec tickline --follow ..."))
        }
        return mistakes
    }

    private func tmux(_ lines: [String]) -> [Mistake] {
        let lines = lines.enumerated().map { (number: $0 + 1, text: $1.trimmed) }.filter { !$0.text.hasPrefix("#") }
        let setup = lines.last { $0.text.includes("tickline init tmux") }
        var found: [Mistake] = []
        for (number, text) in lines {
            let side = ["status-left", "status-right"].first(where: text.words.contains)
            if text.includes("#{tickline}"), (setup?.number ?? 0) < number {
                found.append((number, "nothing fills #{tickline}", "put the 'tickline init tmux' line after this one"))
            } else if side == "status-right", let setup, setup.number < number,
                !text.words.contains(where: { $0.hasPrefix("-") && $0.includes("a") }),
                !lines.contains(where: { $0.text.includes("status-left") && $0.text.includes("#{tickline}") })
            {
                found.append(
                    (
                        number, "this replaces the tickers added on line \(setup.number)",
                        "put the 'tickline init tmux' line last"
                    ))
            }
            guard
                let job = text.parts(around: "#(").dropFirst().first(where: {
                    String($0.prefix { $0 != ")" }).includes("tickline")
                })
            else { continue }
            found += mistakes(in: String(job.prefix { $0 != ")" }), host: "tmux", line: number)
            if let side, !lines.contains(where: { $0.text.includes(side + "-length") }) {
                found.append((number, "tmux cuts \(side) short by default", "set -g \(side)-length 120"))
            }
        }
        return found
    }

    private func waybar(_ lines: [String]) -> [Mistake] {
        let document: JSON
        do { document = try JSON(parsing: lines.joined(separator: "\n"), dialect: .relaxed) } catch {
            return [(error.line, error.cause, "mend the file's JSON")]
        }
        return (document.array ?? [document]).flatMap { bar in
            bar.members.flatMap { member -> [Mistake] in
                let (module, line) = (member.value, member.line)
                guard let command = module["exec"].string, command.includes("tickline") else { return [] }
                let follows = command.includes("--follow")
                let isListed = bar.members.contains {
                    ($0.value.array ?? $0.value["modules"].elements).contains(.string(member.key))
                }
                let rules: [(isBroken: Bool, what: String, remedy: String)] = [
                    (
                        !command.includes("plain") && module["return-type"].string != "json", "the output is JSON",
                        #"add "return-type": "json""#
                    ),
                    (module["escape"].bool == true, "escape shows the colours' markup as text", #"remove "escape""#),
                    (
                        follows && !module["interval"].isNull, "with an interval, waybar waits for the stream to end",
                        #"remove "interval""#
                    ),
                    (
                        module["interval"].double.map { $0 < 1 } == true, "an interval under a second runs only once",
                        "use --follow instead"
                    ),
                    (
                        follows && !module["signal"].isNull && module["restart-interval"].isNull,
                        "with a signal alone, waybar waits for the stream to end", #"add "restart-interval": 5"#
                    ),
                    (
                        module["format"].string?.includes("{text}") == true, "{text} fails before waybar 0.12",
                        #"remove "format""#
                    ),
                    (!isListed && bar["include"].isNull, "no bar shows \(member.key)", #"add it to "modules-right""#),
                ]
                return mistakes(in: command, host: "waybar", line: line)
                    + rules.filter(\.isBroken).map { (line, $0.what, $0.remedy) }
            }
        }
    }

    private func polybar(_ lines: [String]) -> [Mistake] {
        var sections: [[String: (value: String, line: Int)]] = [[:]]
        for (index, line) in lines.map(\.trimmed).enumerated() {
            if line.hasPrefix("[") { sections.append([:]) }
            if let (key, value) = line.cut(at: "=") {
                sections[sections.count - 1][key.trimmed] = (value.trimmed, index + 1)
            }
        }
        return sections.flatMap { section -> [Mistake] in
            guard let (command, line) = section["exec"], command.includes("tickline") else { return [] }
            let isTail = section["tail"]?.value == "true"
            var found = mistakes(in: command, host: "polybar", line: line)
            if command.includes("--follow"), !isTail {
                found.append((line, "polybar waits for the stream to end", "add tail = true"))
            }
            if isTail, section["interval"] == nil {
                found.append((line, "a command that ends is restarted without a pause", "add interval = 5"))
            }
            if let limit = section["label-maxlen"] {
                found.append((limit.line, "label-maxlen cuts through colour tags", "remove it, and use --width"))
            }
            return found
        }
    }
}
