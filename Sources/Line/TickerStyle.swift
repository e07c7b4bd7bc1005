import Prices
import Spans

/// How tickers are written: the settings, narrowed to what the host can do.
package struct TickerStyle: Sendable {
    package var numbers: NumberStyle = NumberStyle()
    package var glyphs: Glyphs = Glyphs()
    package var motion: Motion = Motion()
    /// Without colour, a closed market is marked by a word.
    package var hasColor: Bool = true
    package var hasPriceTag: Bool = false

    package init() {}

    /// Somebody's text, in characters that the host can show.
    package func text(_ text: String) -> String { glyphs.isASCII ? text.asciiOnly : text }
}
