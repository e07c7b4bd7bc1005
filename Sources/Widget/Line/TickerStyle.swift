import Prices
import Spans

/// How tickers are written: the settings, narrowed to what the host can do.
package struct TickerStyle: Sendable {
    package var numbers: NumberStyle
    package var glyphs: Glyphs
    package var motion: Motion
    /// Without colour, a closed market is marked by a word.
    package var hasColor: Bool
    package var hasPriceTag: Bool
    /// Whether sums and share counts of the user's own are masked.
    package var hidesAmounts: Bool = false

    package init(
        numbers: NumberStyle = NumberStyle(), glyphs: Glyphs = Glyphs(), motion: Motion = Motion(),
        hasColor: Bool = true, hasPriceTag: Bool = false
    ) {
        self.numbers = numbers
        self.glyphs = glyphs
        self.motion = motion
        self.hasColor = hasColor
        self.hasPriceTag = hasPriceTag
    }

    /// The text of a sum or a share count of the user's own.
    package func amount(_ text: String) -> String { hidesAmounts ? glyphs.mask : text }

    /// A gain or a loss of the user's own, with its sign. Empty if it is not known.
    package func gain(_ sum: Amount?, in currency: Currency) -> [Span] {
        sum.map { [Span(amount(numbers.signedText($0, in: currency)), Style.Ink($0.direction))] } ?? []
    }

    /// An arrow and a percentage. Empty if it is not known.
    package func change(percent: Amount?) -> [Span] {
        percent.map { [Span(glyphs.arrow($0.direction) + numbers.percentText($0), Style.Ink($0.direction))] } ?? []
    }

    /// An arrow, and then the percentage to one decimal. Empty if there is neither.
    func move(_ change: Change, withFigure: Bool) -> [Span] {
        let figure = withFigure ? change.roughPercent : nil
        let direction = figure?.direction ?? change.direction
        let text = glyphs.arrow(direction) + (figure.map { numbers.percentText($0, decimals: 1) } ?? "")
        return text.isEmpty ? [] : [Span(text, Style.Ink(direction))]
    }

    /// Text from a user or a service, in characters that the host can show.
    package func text(_ text: String) -> String { glyphs.isASCII ? text.asciiOnly : text }
}
