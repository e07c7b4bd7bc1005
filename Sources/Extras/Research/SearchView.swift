import Formats
import Prices
import Providers
import Spans
import Views

/// Search results, with favorites starred.
package struct SearchView {
    private let results: [SearchResult]
    private let favorites: [Symbol]

    package init(_ results: [SearchResult], favorites: [Symbol]) {
        self.results = results
        self.favorites = favorites
    }

    /// One line for each result.
    package func lines(on viewport: Viewport) -> [[Span]] {
        let rows = results.map { result in
            [
                [
                    Span(favorites.contains(result.symbol) ? viewport.glyphs.star + " " : "  ", .accent),
                    Span(result.symbol.text, Style(bold: true)),
                ],
                [Span(result.name ?? "")], [Span(result.exchange ?? "", .muted)], [Span(result.type ?? "", .muted)],
            ]
        }
        return Table([.left, .flexible, .left, .left], rows: rows).lines(width: viewport.width, glyphs: viewport.glyphs)
    }

    package var json: JSON {
        .array(
            results.map { result in
                JSON([
                    "symbol": .string(result.symbol.text), "name": JSON(orNull: result.name),
                    "exchange": JSON(orNull: result.exchange),
                    "type": JSON(orNull: result.type),
                    "favorite": .bool(favorites.contains(result.symbol)),
                ])
            })
    }
}
