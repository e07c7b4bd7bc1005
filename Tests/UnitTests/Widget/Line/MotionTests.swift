import Hosts
import Line
import Snapshot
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

    /// For how long a running bar colours the last move of a symbol.
    private func seconds(of name: String = "AAPL", in rig: Rig, for host: Hosts.Host = .waybar) throws -> Double {
        var motion = Motion()
        motion.shortestPacedSeconds = host.abilities.shortestHighlight
        let ticker = Snapshot(of: [], alsoNeeding: [try symbol(name)], settings: rig.settings, from: Inputs(rig.world))
            .ticker(
                try symbol(name), at: rig.now)
        return motion.paced(by: try #require(ticker.reading?.lastMove)).highlightSeconds
    }

    @Test func aHighlightLastsAThirdOfTheTimeBetweenPollsOrTicks() throws {
        let rig = try Rig()
        try rig.write("AAPL 1", to: Sandbox.holdings)
        for price in ["101", "102"] {
            rig.list("AAPL", Market.Listing(price: price))
            rig.run(for: 15)
        }
        #expect(try [seconds(in: rig), seconds(of: "@holdings", in: rig)] == [5, 5])
        rig.startStreaming()
        rig.tick("AAPL", 103)
        #expect(
            try [seconds(in: rig), seconds(of: "@holdings", in: rig), seconds(in: rig, for: .tmux)] == [1, 1, 1.2])
    }

    @Test(arguments: [(0.01, 0.35), (3, 1), (200, 5)])
    func aFeedSetsItsOwnPace(gap: Double, expected: Double) throws {
        let rig = try Rig()
        rig.feed("AAPL", "1")
        rig.now += gap
        rig.feed("AAPL", "2")
        #expect(try seconds(in: rig) == expected)
    }

    @Test func withoutAnimationOnlyTheEndOfTheHighlightIsDrawn() {
        #expect(frames(Motion(highlightSeconds: 5)) == [0, 5000])
    }
}
