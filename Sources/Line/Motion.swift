/// The life of a highlight. Every frame is a pure function of the time since the tick.
package struct Motion: Sendable {
    package static let frameSeconds: Double = 1.0 / 60

    package var highlightSeconds: Double = 30
    package var rollSeconds: Double = 0
    package var fades: Bool = false
    /// Whether the host can draw a digit between two rows.
    package var slides: Bool = false

    package init() {}

    private var fadeStart: Double { highlightSeconds - (fades ? min(0.4, highlightSeconds / 3) : 0) }

    func isHighlighted(age: Double) -> Bool { age >= 0 && age < highlightSeconds }
    func isRolling(age: Double) -> Bool { age >= 0 && age < rollSeconds }
    func fade(age: Double) -> Double { age > fadeStart ? (age - fadeStart) / (highlightSeconds - fadeStart) : 0 }

    /// Seconds until a tick of this age looks different.
    package func secondsToNextFrame(age: Double) -> Double {
        if isRolling(age: age) { return Self.frameSeconds }
        guard isHighlighted(age: age) else { return .infinity }
        return age < fadeStart ? fadeStart - age : min(2 * Self.frameSeconds, highlightSeconds - age)
    }
}
