import Line
import Testing

@testable import Support

@Suite(.bounded)
struct MotionTests {
    /// The ages in milliseconds at which a tick is drawn.
    private func frames(_ motion: Motion) -> [Int] {
        sequence(first: 0.0) { $0 + motion.secondsToNextFrame(age: $0) + 1e-9 }
            .prefix(100).prefix(while: \.isFinite).map { Int(($0 * 1000).rounded()) }
    }

    @Test func aTickTakesSixFramesToRollAndFourToFade() {
        let motion = Motion(highlightSeconds: 5, rollSeconds: 0.25, fades: true)
        #expect(frames(motion) == [0, 42, 83, 125, 167, 208, 250, 4700, 4800, 4900, 5000])
    }

    @Test func withoutAnimationOnlyTheEndOfTheHighlightIsDrawn() {
        #expect(frames(Motion(highlightSeconds: 5)) == [0, 5000])
    }
}
