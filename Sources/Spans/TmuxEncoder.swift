import Formats

/// Markup for the output of a `#(…)` job in tmux's status line.
enum TmuxEncoder {
    static func encode(_ spans: [Span], theme: Theme) -> String {
        guard !spans.isEmpty else { return "" }
        let body = spans.joinedByClickToken { token, stretch in
            var text = ""
            for span in stretch {
                let attributes = attributes(of: theme.paint(span.style), on: theme.background)
                text += attributes.isEmpty ? escaped(span.text) : "#[\(attributes)]\(escaped(span.text))#[default]"
            }
            // In a tag of its own, since tmux 3.3 drops any tag with a word that it does not know.
            return token.map { "#[range=user|\($0)]\(text)#[norange]" } ?? text
        }
        // Between these two, `default` means whatever the theme had set.
        return "#[push-default]" + body + "#[pop-default]"
    }

    private static func attributes(of paint: Theme.Paint, on background: Color?) -> String {
        var words: [String] = []
        if let color = paint.color { words.append("fg=" + name(of: color)) }
        if let background { words.append("bg=" + name(of: background)) }
        if paint.isDim { words.append("dim") }
        if paint.isUnderlined { words.append("underscore") }
        return words.joined(by: ",")
    }

    private static func name(of color: Color) -> String {
        guard let index = color.palette else { return color.hex }
        // Many themes use bright black as the bar's background, so grey is a fixed mid-tone.
        return index < 8 ? Color.names[index] : "colour" + String(index == 8 ? 244 : index)
    }

    /// Output is expanded and then parsed, and each pass halves a run of `#`, but the first spares one before `[`.
    private static func escaped(_ text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "#")) else { return text }
        var output = ""
        var run = 0
        for scalar in text.unicodeScalars {
            if scalar == "#" {
                run += 1
                continue
            }
            output += String(repeating: "#", count: run * (scalar == "[" ? 2 : 4))
            output.unicodeScalars.append(scalar)
            run = 0
        }
        // An empty tag closes a final run, so that it reads the same whatever comes next.
        return run == 0 ? output : output + String(repeating: "#", count: run * 2) + "#[]"
    }
}
