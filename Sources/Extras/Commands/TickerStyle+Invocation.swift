import Engine
import Line
import Spans

extension TickerStyle {
    /// As the flags, the settings and the environment say, in that order.
    init(
        _ invocation: Invocation, _ world: World, settings: Settings, motion: Motion? = nil, hasColor: Bool = true,
        hasPriceTag: Bool = false
    ) {
        let numbers = settings.numberStyle(locale: invocation[.locale], in: world.environment)
        let isASCII = invocation.has(.ascii)
        self.init(
            numbers: isASCII ? numbers.ascii : numbers, glyphs: Glyphs(ascii: isASCII, theme: settings.theme),
            motion: motion ?? Motion(highlightSeconds: settings.highlightSeconds ?? Motion.usualHighlightSeconds),
            hasColor: hasColor, hasPriceTag: hasPriceTag)
    }
}
