import Formats

/// ANSI escapes, bare or marked as zero-width for a shell's prompt.
enum TerminalEncoder {
    case ansi, zsh, bash

    func encode(_ spans: [Span], theme: Theme) -> String {
        var output = ""
        for span in spans {
            var paint = theme.paint(span.style)
            if span.style.fade > 0 {
                // What a palette colour looks like is the terminal's secret, so it can only be dimmed.
                if paint.color?.palette == nil { paint = theme.fadedPaint(span.style) } else { paint.isDim = true }
            }
            let (on, off) = Self.codes(for: paint)
            var text = escaped(span.text)
            if self == .ansi, let link = span.link { text = "\u{1B}]8;;\(link.text)\u{1B}\\\(text)\u{1B}]8;;\u{1B}\\" }
            output += on.isEmpty ? text : sequence(on) + text + sequence(off)
        }
        return output
    }

    /// Each attribute is undone by its own code: a full reset would end the surrounding prompt's too.
    private static func codes(for paint: Theme.Paint) -> (on: String, off: String) {
        var (on, off) = ("", "")
        func add(_ start: String, _ end: String) {
            on += on.isEmpty ? start : ";" + start
            off += off.isEmpty ? end : ";" + end
        }
        if paint.isBold || paint.isDim { add(paint.isBold ? "1" : "2", "22") }
        if paint.isUnderlined { add("4", "24") }
        if let color = paint.background { add("48;2;" + channels(of: color), "49") }
        if let color = paint.color { add(code(for: color), "39") }
        return (on, off)
    }

    private static func code(for color: Color) -> String {
        guard let index = color.palette else { return "38;2;" + channels(of: color) }
        return index < 8 ? String(30 + index) : index == 8 ? "90" : "38;5;" + String(index)
    }

    private static func channels(of color: Color) -> String { color.channels.map(String.init).joined(by: ";") }

    private func sequence(_ codes: String) -> String {
        switch self {
        case .ansi: "\u{1B}[" + codes + "m"
        case .zsh: "%{\u{1B}[" + codes + "m%}"
        // Inside a variable, bash prints \[ and \] literally; these are the bytes that they stand for.
        case .bash: "\u{1}\u{1B}[" + codes + "m\u{2}"
        }
    }

    private func escaped(_ text: String) -> String {
        self == .zsh ? text.escaping { $0 == "%" ? "%%" : $0 == ")" ? "%)" : nil } : text
    }
}
