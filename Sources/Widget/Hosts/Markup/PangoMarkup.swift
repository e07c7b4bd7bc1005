import Formats
import Spans

/// The markup of GTK and of other programs that draw text with Pango.
enum PangoMarkup {
    /// In 1024ths of a point: what lines the tops of small digits up with the others'.
    private static let priceTagRise = 2_000
    /// How far a digit travels to give way to the next.
    private static let digitHeight = 6_000.0

    /// The highest that a digit gets: a price tag's, halfway to the next.
    private static let highestRise = priceTagRise + Int(digitHeight) / 2

    /// Two spaces of no width that fix the line's height, which would otherwise follow a rolling digit and move the
    /// rest. A bar centres its text, so they lie equally far above and below it, to keep it level with other modules.
    static let anchors: String =
        "<span rise='\(highestRise)'>\u{200B}</span><span rise='-\(highestRise)'>\u{200B}</span>"

    static func encode(_ spans: [Span], theme: Theme) -> String { encode(lines: [spans], theme: theme) }

    static func encode(lines: [[Span]], theme: Theme) -> String {
        var output: [UInt8] = []
        output.reserveCapacity(384 * lines.count)
        func write(_ text: String) { text.withBytes { output.append(contentsOf: $0) } }
        // A table uses a few styles many times, so each opening tag is built once.
        var tags: [Span] = []
        for number in lines.indices {
            if number > 0 { write("\n") }
            for span in lines[number] {
                let known = tags.firstIndex { $0.style == span.style }
                if known == nil { tags.append(span.with(text: openingTag(for: span.style, theme: theme))) }
                let opening = tags[known ?? tags.count - 1].text
                write(opening)
                write(span.text.escaping(entity(for:)))
                if !opening.isEmpty { write("</span>") }
            }
        }
        return String(decoding: output, as: UTF8.self)
    }

    static func entity(for scalar: Unicode.Scalar) -> String? {
        switch scalar {
        case "&": "&amp;"
        case "<": "&lt;"
        case ">": "&gt;"
        default: nil
        }
    }

    private static func openingTag(for style: Style, theme: Theme) -> String {
        let paint = theme.fadedPaint(style)
        let rise = (style.isSmall ? priceTagRise : 0) + Int(style.slide * digitHeight)
        // A digit is faintest, at 65%, where it gives way to the next. That softens the jump and leaves it legible.
        let rollOpacity = 1 - 0.7 * abs(style.slide)
        // A colour has less contrast to give up than the bar's own text has.
        let dimOpacity = paint.color == nil ? 0.6 : 0.75
        let opacity = Int(((paint.isDim ? dimOpacity : 1) * rollOpacity * 100).rounded())
        var attributes = ""
        if let color = paint.color { attributes += " color='\(color.hex)'" }
        if opacity < 100 { attributes += " alpha='\(opacity)%'" }
        if paint.isBold { attributes += " weight='bold'" }
        if paint.isUnderlined { attributes += " underline='single'" }
        if style.isSmall { attributes += " size='smaller'" }
        if rise != 0 { attributes += " rise='\(rise)'" }
        return attributes.isEmpty ? "" : "<span" + attributes + ">"
    }
}
