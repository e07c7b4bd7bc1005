import Prices

/// A ticker's moves, as far as they shape the line. All sizes are in percent, up or down.
///
/// A running bar works each out from the last, so that a price that only wobbles moves nothing else in the line.
struct Move: Sendable {
    /// How far a move must drift before the line is arranged anew for it.
    private static let tolerance = 0.25

    /// The larger of the day's move and that after hours. It gives the ticker its place among the movers.
    let size: Double
    /// Whether the line shows it even when its ticker is not on the page.
    let isMover: Bool
    /// Whether `{move}` has a figure after its arrow.
    let showsDay: Bool
    /// Whether `{state}` has the move since the close.
    let showsAfterHours: Bool

    /// Nil where no change is known.
    init?(of reading: Reading?, at now: Double, after earlier: Move? = nil) {
        guard let reading else { return nil }
        let day = reading.day.percent?.magnitude.double
        let afterHours = reading.afterHours?.percent?.magnitude.double
        guard day != nil || afterHours != nil else { return nil }
        let present = max(day ?? 0, afterHours ?? 0)
        size = earlier.map { abs(present - $0.size) < Self.tolerance ? $0.size : present } ?? present
        // The last move of a suspended share would otherwise stand in the line for good.
        isMover = present >= (earlier?.isMover == true ? 2.5 : 3) && now - reading.tradeTime < Seconds.longWeekend
        showsDay = Self.isWorthAFigure(day ?? 0, hadOne: earlier?.showsDay)
        showsAfterHours = Self.isWorthAFigure(afterHours ?? 0, hadOne: earlier?.showsAfterHours)
    }

    private static func isWorthAFigure(_ size: Double, hadOne: Bool?) -> Bool {
        size >= 1 || (hadOne == true && size > 1 - tolerance)
    }
}
