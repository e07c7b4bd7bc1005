import Formats

/// Polybar's formatting tags.
enum PolybarEncoder {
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
                // Polybar has no dim text.
                let color = paint.isDim ? theme.muted ?? .grey : paint.color
                output += color.map { "%{F\($0.hex)}\(text)%{F-}" } ?? text
            }
            return token.map { "%{A1:\(clickCommand)\($0):}\(output)%{A}" } ?? output
        }
    }
}
