import Formats
import Line
import Spans
import Testing

@testable import Hosts
@testable import Support

@Suite(.bounded)
struct FramePacerTests {
    /// When a frame that never changes is written, over an hour.
    private func writeTimes(_ host: Host) -> [Double] {
        var pacer = FramePacer(host: host, isOnTerminal: false)
        pacer.offer("frame")
        var times = [100.5]
        while let now = times.last, pacer.take(at: now) == "frame\n", pacer.nextWrite < 3_600 {
            pacer.offer("frame")
            times.append(pacer.nextWrite)
        }
        return times
    }

    @Test func aFrameIsRepeatedOnlyAsItsHostNeeds() {
        #expect(writeTimes(.tmux) == [100.5, 101.05, 1_901.05])
        #expect(writeTimes(.polybar) == [100.5, 100.75])
        #expect(writeTimes(.json).prefix(3) == [100.5, 160.5, 220.5])
        for host in [Host.plain, .ansi, .waybar, .zsh] { #expect(writeTimes(host) == [100.5]) }
    }

    @Test func framesThatComeTogetherAreSpacedAndTheLastWins() {
        var pacer = FramePacer(host: .polybar, isOnTerminal: false)
        var written: [String?] = []
        for (frame, time) in [("a", 1), ("b", 1.001), ("c", 1.01)] {
            pacer.offer(frame)
            written.append(pacer.take(at: time))
        }
        #expect(written == ["a\n", nil, "c\n"])
    }

    @Test func aHostMayWantMoreThanOneStringALine() {
        var host = Host.json
        host.framing = Host.Framing(opening: "{\"version\":1}\n[\n", terminator: ",\n")
        var pacer = FramePacer(host: host, isOnTerminal: false)
        var written = ""
        for time in [1.0, 2] {
            pacer.offer("[\(time)]")
            written += pacer.take(at: time) ?? ""
        }
        #expect(written == "{\"version\":1}\n[\n[1.0],\n[2.0],\n")
    }

    @Test func aPromptIsRepaintedAtMostEveryFiveSeconds() {
        var pacer = FramePacer(host: .zsh, isOnTerminal: false)
        let written = (0..<24).filter { step in
            pacer.offer("frame \(step)")
            return pacer.take(at: Double(step) / 2) != nil
        }
        #expect(written == [0, 1, 11, 21])
        pacer.endRest()
        #expect(pacer.take(at: 12) == "frame 23\n")
    }

    @Test func waybarsTooltipChangesAtMostEveryTwoSeconds() throws {
        var encoder = FrameEncoder(host: .waybar, theme: Theme())
        var composer = LineComposer(style: TickerStyle(), layout: Layout(), pages: .held(every: nil), isFollowing: true)
        let shown = try (0..<6).map { step in
            let tickers = [ticker(try quote("A", "10\(step)", close: nil))]
            let json = try JSON(parsing: encoder.encode(composer.frame(of: tickers, now: monday + Double(step) / 2)))
            return [json["text"], json["tooltip"]].compactMap { $0.string?.firstMatch(of: /\$10(\d)/)?.1 }.joined()
        }
        #expect(shown == ["00", "10", "20", "30", "44", "54"])
        #expect(encoder.nextCatchUp == monday + 4)
    }
}
