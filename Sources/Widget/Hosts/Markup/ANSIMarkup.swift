import Formats
import Spans

/// ANSI escapes, for a terminal or a shell's prompt.
struct ANSIMarkup {
    /// What tells a shell that an escape takes no room.
    var beforeEscape = ""
    var afterEscape = ""
    var hasLinks = false
    /// What to write for a character that the shell would act on.
    var quote: (Unicode.Scalar) -> String? = { _ in nil }

    func encode(_ spans: [Span], theme: Theme) -> String {
        var output = ""
        output.reserveCapacity(32 * spans.count)
        for span in spans {
            var paint = theme.paint(span.style)
            if span.style.fade > 0 {
                // Only the terminal knows a palette colour's RGB value, so such a colour is dimmed and not faded.
                if paint.color?.palette == nil { paint = theme.fadedPaint(span.style) } else { paint.isDim = true }
            }
            let (on, off) = Self.codes(for: paint)
            var text = span.text.escaping(quote)
            if hasLinks, let link = span.link { text = "\u{1B}]8;;\(link.text)\u{1B}\\\(text)\u{1B}]8;;\u{1B}\\" }
            write(on, to: &output)
            output += text
            write(off, to: &output)
        }
        return output
    }

    /// Each attribute is undone by its own code: a full reset would end the surrounding prompt's too.
    private static func codes(for paint: Theme.Paint) -> (on: String, off: String) {
        var on = ""
        var off = ""
        func add(_ start: String, _ end: String) {
            on += on.isEmpty ? start : ";" + start
            off += off.isEmpty ? end : ";" + end
        }
        if paint.isBold || paint.isDim { add(paint.isBold ? "1" : "2", "22") }
        if paint.isUnderlined { add("4", "24") }
        if paint.isReversed { add("7", "27") }
        if let color = paint.background { add("48;2;" + channels(of: color), "49") }
        if let color = paint.color { add(code(for: color), "39") }
        return (on, off)
    }

    private static func code(for color: Color) -> String {
        guard let index = color.palette else { return "38;2;" + channels(of: color) }
        switch index {
        case ..<8: return String(30 + index)
        case 8: return "90"
        default: return "38;5;" + String(index)
        }
    }

    private static func channels(of color: Color) -> String { color.channels.map(String.init).joined(by: ";") }

    private func write(_ codes: String, to output: inout String) {
        guard !codes.isEmpty else { return }
        output += beforeEscape
        output += "\u{1B}[" + codes + "m"
        output += afterEscape
    }
}
