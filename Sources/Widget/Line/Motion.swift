import Prices

/// The timing of a highlight, its roll and its fade. Every frame is a pure function of the time since the tick.
package struct Motion: Sendable {
    /// A bar lays out its text anew for each frame, so a roll gets no more of them than a film does.
    private static let rollFrameSeconds = 1.0 / 24
    /// A colour that fades looks smooth with far fewer frames than a digit that moves.
    private static let fadeFrameSeconds = 0.1

    /// For a line that is drawn once, and so may be looked at for long.
    package static let usualHighlightSeconds: Double = 30

    package var highlightSeconds: Double
    /// If set, a highlight lasts a third of the time between changes, and at least this long. A colour that is nearly
    /// always there would signal nothing.
    package var shortestPacedSeconds: Double?
    package var rollSeconds: Double
    package var fades: Bool
    /// Whether the host can draw a digit between two rows.
    package var slides: Bool

    package init(
        highlightSeconds: Double = usualHighlightSeconds, rollSeconds: Double = 0, fades: Bool = false,
        slides: Bool = false
    ) {
        self.highlightSeconds = highlightSeconds
        self.rollSeconds = rollSeconds
        self.fades = fades
        self.slides = slides
    }

    /// The timing for this move.
    package func paced(by move: Quote.LastMove?) -> Motion {
        guard let shortestPacedSeconds, let move else { return self }
        var motion = self
        motion.highlightSeconds = min(max(move.pace / 3, shortestPacedSeconds), highlightSeconds)
        return motion
    }

    private var fadeStart: Double { highlightSeconds - (fades ? min(0.4, highlightSeconds / 3) : 0) }

    func isHighlighted(age: Double) -> Bool { age >= 0 && age < highlightSeconds }
    func isRolling(age: Double) -> Bool { age >= 0 && age < rollSeconds }
    func fade(age: Double) -> Double { age > fadeStart ? (age - fadeStart) / (highlightSeconds - fadeStart) : 0 }

    /// Seconds until a tick of this age looks different.
    package func secondsToNextFrame(age: Double) -> Double {
        if isRolling(age: age) { return Self.rollFrameSeconds }
        guard isHighlighted(age: age) else { return .infinity }
        return min(max(age, fadeStart) + Self.fadeFrameSeconds, highlightSeconds) - age
    }
}
