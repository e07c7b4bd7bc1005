import Formats
import Spans

extension Host {
    /// A label in Qt's rich text, such as that of KDE's Command Output widget.
    package static var qt: Host {
        Host(
            name: "qt", abilities: Abilities(paging: .always),
            // Qt takes a text for rich only if it starts with a tag.
            encode: { frame, theme in
                "<font>" + frame.spans.map { QtMarkup.encode($0, theme: theme) }.joined() + "</font>"
            })
    }
}

private enum QtMarkup {
    static func encode(_ span: Span, theme: Theme) -> String {
        let paint = theme.fadedPaint(span.style)
        var text = span.text.escaping(entity(for:))
        if paint.isBold { text = "<b>" + text + "</b>" }
        if paint.isUnderlined { text = "<u>" + text + "</u>" }
        return paint.colorOrGrey.map { "<font color='\($0.hex)'>" + text + "</font>" } ?? text
    }

    /// Qt folds a run of spaces into one, even of no-break spaces unless they are written as entities.
    private static func entity(for scalar: Unicode.Scalar) -> String? {
        scalar == " " ? "&nbsp;" : PangoMarkup.entity(for: scalar)
    }
}
