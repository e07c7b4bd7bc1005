import Formats
import Line
import Prices
import Spans

extension Host {
    package static var waybar: Host {
        // Each change restarts GTK's wait before it shows any tooltip, so quick ones would hide every module's.
        let tooltip = Tooltip(
            steadySeconds: 2, text: { WaybarModule(frame: $0, theme: $1).tooltip },
            frame: { WaybarModule(frame: $0, theme: $1).json(tooltip: $2).text })
        return Host(
            name: "waybar", abilities: Abilities(roll: true, slide: true, priceTag: true, paging: .always),
            encode: { tooltip.frame($0, $1, tooltip.text($0, $1)) }, tooltip: tooltip,
            blank: #"{"text":"","class":["hidden"]}"#, snippets: { [.waybar, .waybarCSS] },
            configCheck: {
                let places: [ConfigCheck.Place] = [
                    .inConfigFolder("waybar/config"), .inConfigFolder("waybar/config.jsonc"),
                ]
                return ConfigCheck(places: places, mistakes: WaybarConfig.mistakes(in:))
            })
    }
}

/// What waybar gets: the text, classes for CSS, and a tooltip with every ticker.
private struct WaybarModule {
    let frame: Frame
    let theme: Theme

    func json(tooltip: String) -> JSON {
        var text = PangoMarkup.encode(frame.spans, theme: theme)
        if frame.style.motion.slides, !text.isEmpty { text += PangoMarkup.anchors }
        return .object([
            JSON.Member("text", .string(text)), JSON.Member("tooltip", .string(tooltip)),
            JSON.Member("class", .array(classes.map(JSON.string))),
        ])
    }

    private var classes: [String] {
        var classes = trend
        for state in MarketState.allCases where frame.tickers.contains(where: { $0.state == state }) {
            classes.append(state.rawValue)
        }
        if frame.tickers.contains(where: { $0.alert != nil }) { classes.append("alert") }
        if frame.problem != nil || frame.tickers.contains(where: { $0.brokenFile != nil }) { classes.append("error") }
        return classes
    }

    /// The way that most of the tickers went today.
    private var trend: [String] {
        guard !frame.tickers.isEmpty else { return ["empty"] }
        let rises = frame.tickers.count { $0.state != .stale && $0.reading?.day.direction == .up }
        let falls = frame.tickers.count { $0.state != .stale && $0.reading?.day.direction == .down }
        // Waybar gives every module the class `flat`, so only the second name is of use in CSS.
        if rises == falls { return ["flat", "unchanged"] }
        return [rises > falls ? "up" : "down"]
    }

    var tooltip: String {
        // With the line about a problem, 34 lines of 20 pixels fit beside a bar on a screen 768 pixels high.
        var lines = TickerTable(frame, mostLines: 33).items.map(\.spans)
        if frame.tickers.isEmpty { lines.append([Span("Click to search for a symbol")]) }
        if let problem = frame.problem { lines.append([Span("\(problem.mark): run tickline doctor", .down)]) }
        // GTK would wrap a tooltip at about 70 characters.
        return "<tt><span allow_breaks='false'>" + PangoMarkup.encode(lines: lines, theme: theme) + "</span></tt>"
    }
}

private enum WaybarConfig {
    static func mistakes(in lines: [String]) -> [Problem] {
        let document: JSON
        do { document = try JSON(parsing: lines.joined(by: "\n"), dialect: .relaxed) } catch {
            return [Problem(line: error.line, error.cause, remedy: "mend the file's JSON")]
        }
        return (document.array ?? [document]).flatMap { bar in bar.members.flatMap { mistakes(in: $0, of: bar) } }
    }

    private static func mistakes(in member: JSON.Member, of bar: JSON) -> [Problem] {
        let module = member.value
        guard let command = module["exec"].string, command.includes("tickline") else { return [] }
        var found = ConfigCheck.mistakes(inCommand: command, for: .waybar, line: member.line)
        func report(_ what: String, remedy: String) {
            found.append(Problem(line: member.line, what, remedy: remedy))
        }

        let follows = command.includes("--follow")
        if !command.includes("plain"), module["return-type"].string != "json" {
            report("the output is JSON", remedy: #"add "return-type": "json""#)
        }
        if module["escape"].bool == true {
            report("escape shows the colours' markup as text", remedy: #"remove "escape""#)
        }
        if follows, !module["interval"].isNull {
            report("with an interval, waybar waits for the stream to end", remedy: #"remove "interval""#)
        }
        if let interval = module["interval"].double, interval < 1 {
            report("an interval under a second runs only once", remedy: "use --follow instead")
        }
        if follows, !module["signal"].isNull, module["restart-interval"].isNull {
            report("with a signal alone, waybar waits for the stream to end", remedy: #"add "restart-interval": 5"#)
        }
        let lists = bar.members.map { $0.value.array ?? $0.value["modules"].elements }
        if !lists.contains(where: { $0.contains(.string(member.key)) }), bar["include"].isNull {
            report("no bar shows \(member.key)", remedy: #"add it to "modules-right""#)
        }
        return found
    }
}
