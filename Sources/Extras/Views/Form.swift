import Spans

/// A title, some labelled fields and a message.
package struct Form {
    private let title: String
    private let subtitle: String?
    private let fields: [(label: String, value: [Span])]

    package init(title: String, subtitle: String?, fields: [(label: String, value: [Span])]) {
        self.title = title
        self.subtitle = subtitle
        self.fields = fields
    }

    package static func choices(_ names: [String], chosen: String) -> [Span] {
        names.map { $0 == chosen ? Span("[\($0)] ", Style(.accent, bold: true)) : Span(" \($0)  ", .muted) }
    }

    /// What has been typed, with a cursor.
    package static func entry(_ text: String) -> [Span] { [Span(text, Style(bold: true)), Span("_", .muted)] }

    package func lines(saying message: [String], on viewport: Viewport) -> [[Span]] {
        let heading = [Span(title, Style(bold: true)), Span(subtitle.map { "  " + $0 } ?? "")]
        let table = Table([.left, .left], rows: fields.map { [[Span($0.label, .muted)], $0.value] })
        let remarks = viewport.paragraphs(message, Style(bold: true))
        return [heading, []] + table.lines(glyphs: viewport.glyphs) + [[]] + remarks
    }
}
