import Formats
import Spans
import Views

/// What the keys of `browse` do.
enum KeyHelp {
    private static let sections: KeyValuePairs<String, KeyValuePairs<String, String>> = [
        "In the list": [
            "↑↓ j k": "select; also the wheel", "PgUp PgDn": "a page", "Home End": "the first, the last",
            "Enter": "show it; also a click", "s": "sort by change, value, name", "J K": "move it down, up",
            "d": "remove it, after asking",
        ],
        "Everywhere": [
            "/": "search; or paste", "A": "set an alert", "t": "trade on paper", "u": "undo a removal or a move",
            "Esc": "go back, or close the list", "q": "quit",
        ],
        "On a chart": [
            "←→": "another range", "↑↓": "another symbol", "f": "star it, or remove it", "a": "the moving average",
            "v": "volume by price", "m": "the whole description", "n": "all the news", "1-9": "open a story",
            "o": "open its web page",
        ],
        "In the news": ["Enter": "open the story", "s": "share it on X"],
    ]

    /// The help screen, in two columns if they fit.
    static func lines(on viewport: Viewport) -> [[Span]] {
        let blocks = sections.map { title, keys in
            let rows = keys.map { [[Span(spelled($0.key, on: viewport), .accent)].padded(to: 9), [Span($0.value)]] }
            return [[Span(title, Style(bold: true))]]
                + Table([.left, .left], rows: rows).lines(glyphs: viewport.glyphs) + [[]]
        }
        guard viewport.width >= 78 else { return Array(blocks.joined()) }
        return Array(blocks.prefix(2).joined()).beside(Array(blocks.dropFirst(2).joined()), from: 44)
    }

    /// One line of hints, each given as "key meaning". If room is short, `hints` are dropped from the end, while those
    /// in `kept` always stay.
    static func foot(_ hints: [String], kept: [String], on viewport: Viewport) -> [Span] {
        func spans(_ hint: String) -> [Span] {
            guard let (key, meaning) = hint.cut(at: " ") else { return [] }
            return [Span(spelled(key, on: viewport), .accent), Span(" " + meaning, .muted), Span("  ")]
        }
        let end = kept.flatMap(spans)
        var line: [Span] = []
        for hint in hints.map(spans) {
            guard line.width + hint.width + end.width - 2 <= viewport.width else { break }
            line += hint
        }
        return (line + end).dropLast()
    }

    private static func spelled(_ key: String, on viewport: Viewport) -> String {
        viewport.glyphs.isASCII ? key.escaping { ["↑": "up/", "↓": "down", "←": "left/", "→": "right"][$0] } : key
    }
}
