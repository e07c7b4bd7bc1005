import Formats
import Spans

extension Host {
    package static var polybar: Host {
        Host(
            name: "polybar", abilities: Abilities(roll: true, clicks: true, paging: .always),
            encode: { frame, theme in PolybarMarkup.encode(frame.spans, theme: theme) },
            // Polybar shows only the first of lines that it finds waiting together.
            repeats: Repeats(echo: { $0 + 0.25 }), snippets: { [.polybar] },
            configCheck: {
                ConfigCheck(places: [.inConfigFolder("polybar/config"), .inConfigFolder("polybar/config.ini")]) {
                    PolybarSection.all(in: $0).flatMap(\.mistakes)
                }
            })
    }
}

/// Polybar's formatting tags.
private enum PolybarMarkup {
    /// A shell runs this, with a token that holds nothing of the symbol. The colon is escaped for polybar.
    private static let clickCommand = #"PATH="$PATH\:$HOME/.local/bin" tickline browse --window --clicked "#

    static func encode(_ spans: [Span], theme: Theme) -> String {
        spans.joinedByClickToken { token, stretch in
            var output = ""
            for span in stretch {
                let paint = theme.fadedPaint(span.style)
                // Only `%{` is special. Every brace is set apart, since a `%` may end the span before it.
                var text = span.text.escaping { $0 == "{" ? "%{O0}{" : nil }
                if paint.isUnderlined { text = "%{u\((theme.base ?? .grey).hex)}%{+u}\(text)%{-u}" }
                output += color(of: paint, in: theme).map { "%{F\($0)}\(text)%{F-}" } ?? text
            }
            return token.map { "%{A1:\(clickCommand)\($0):}\(output)%{A}" } ?? output
        }
    }

    /// Polybar has no dim text, so a colour is made translucent, and grey stands in for the bar's own, which is unknown.
    private static func color(of paint: Theme.Paint, in theme: Theme) -> String? {
        guard paint.isDim else { return paint.color?.hex }
        return paint.color.map { "#bf" + $0.hex.dropFirst() } ?? (theme.muted ?? .grey).hex
    }
}

/// One section of polybar's configuration.
private struct PolybarSection {
    private var keys: [String: (value: String, line: Int)] = [:]

    static func all(in lines: [String]) -> [PolybarSection] {
        var sections = [PolybarSection()]
        for (index, line) in lines.map(\.trimmed).enumerated() {
            if line.hasPrefix("[") { sections.append(PolybarSection()) }
            guard let (key, value) = line.cut(at: "=") else { continue }
            sections[sections.count - 1].keys[key.trimmed] = (value.trimmed, index + 1)
        }
        return sections
    }

    var mistakes: [Problem] {
        guard let (command, line) = keys["exec"], command.includes("tickline") else { return [] }
        var found = ConfigCheck.mistakes(inCommand: command, for: .polybar, line: line)
        func report(_ what: String, on line: Int, remedy: String) {
            found.append(Problem(line: line, what, remedy: remedy))
        }
        let isTail = keys["tail"]?.value == "true"
        if command.includes("--follow"), !isTail {
            report("polybar waits for the stream to end", on: line, remedy: "add tail = true")
        }
        if isTail, keys["interval"] == nil {
            report("a command that ends is restarted without a pause", on: line, remedy: "add interval = 5")
        }
        if let limit = keys["label-maxlen"] {
            report("label-maxlen cuts through colour tags", on: limit.line, remedy: "remove it, and use --width")
        }
        return found
    }
}
