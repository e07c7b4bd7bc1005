import Formats
import Foundation
import Testing

@testable import Support

@Suite(.bounded)
struct FollowTests {
    private func follow(_ sandbox: Sandbox, _ flags: String) throws -> Sandbox.Running {
        let running = try sandbox.start([sandbox.tickline, "--follow"] + flags.words)
        #expect(eventually { running.output.contains("\n") })
        return running
    }

    @Test func itPrintsEachChangeAndNothingElse() throws {
        let sandbox = try Sandbox(favorites: "A")
        let stream = try follow(sandbox, "--for plain")
        defer { stream.stop() }
        var expected = "A …\n"
        func next(_ line: String, after change: () throws -> Void) rethrows {
            try change()
            expected += line + "\n"
            #expect(eventually { stream.output == expected }, "\(stream.output)")
        }
        try next("A $100.00") { try sandbox.feed("A", "100") }
        try next("A $99.00 ") { try sandbox.feed("A", "99") }
        try next("A $99.00  B …") { try sandbox.run("add", "B") }
        try next("A  B …") { try sandbox.write(#"{"format":"{label}"}"#, to: Sandbox.settings) }
        try next("") { try sandbox.run("hide") }
        try next("A  B …") { try sandbox.run("hide", "off") }
        try sandbox.feed("OTHER", "1")
        #expect(steadily(for: 1.5) { stream.output == expected })
    }

    @Test func theMarkOfABrokenLedgerFollowsTheFile() throws {
        let sandbox = try Sandbox(favorites: "@portfolio")
        let stream = try follow(sandbox, "--for plain")
        defer { stream.stop() }
        for (text, line) in [("oops\n", "Portfolio ?  !ledger"), ("", "Portfolio $20,000.00 0.00%")] {
            try sandbox.write(text, to: Sandbox.ledger)
            #expect(eventually { stream.output.trimmed.hasSuffix(line) })
        }
    }

    @Test func nextAndPreviousReachEveryStream() throws {
        let sandbox = try Sandbox(favorites: "A B C", settings: #"{"rotateSeconds":0}"#)
        let streams = try (0..<2).map { _ in try follow(sandbox, "--for plain --width 3") }
        defer { for stream in streams { stream.stop() } }
        for (command, page) in [("next", "B"), ("previous", "A"), ("previous", "C")] {
            try sandbox.run(command)
            #expect(eventually { streams.allSatisfy { $0.output.hasSuffix(page + " …\n") } })
        }
    }

    @Test(.slow) func digitsRollAndTheHighlightEndsButJSONNeverRolls() throws {
        let sandbox = try Sandbox(
            favorites: "A", settings: #"{"rollSeconds":10,"highlightSeconds":11,"format":"{number}"}"#)
        try sandbox.feed("A", "1.01")
        let (ansi, json) = (try follow(sandbox, ""), try follow(sandbox, "--for json"))
        try sandbox.feed("A", "1.09")
        #expect(eventually { ansi.output.hasSuffix("\n1.09\n") })
        let digits = ansi.stop().output.matches(of: /32m(\d)/).map { String($0.1) }
        #expect(digits == digits.sorted())
        #expect(Set(digits).count > 2)
        #expect(digits.last == "9")
        #expect(json.stop().output.matches(of: /"text":"(.*?)"/).map(\.1) == ["1.01", "1.09"])
    }

    @Test func withoutAnimationATickIsTwoFrames() throws {
        let sandbox = try Sandbox(
            favorites: "A", settings: #"{"animate":false,"highlightSeconds":600,"format":"{number}"}"#)
        try sandbox.feed("A", "1.01")
        let stream = try follow(sandbox, "")
        let start = realNow
        try sandbox.feed("A", "1.09")
        #expect(eventually { stream.output.contains("32m9") })
        try sandbox.endHighlight(since: start)
        #expect(eventually { stream.output.hasSuffix("\n1.09\n") })
        #expect(stream.stop().output == "1.01\n1.0\u{1B}[32m9\u{1B}[39m\n1.09\n")
    }

    @Test(arguments: ["tmux", "polybar"])
    func theLastFrameIsRepeatedOnceForHostsThatMissIt(host: String) throws {
        let sandbox = try Sandbox(favorites: "A")
        let stream = try follow(sandbox, "--for " + host)
        #expect(eventually { stream.output.count { $0 == "\n" } == 2 })
        #expect(steadily(for: 1.2) { stream.output.count { $0 == "\n" } == 2 })
        let frames = stream.stop().output.split(separator: "\n")
        #expect(frames.count == 2)
        #expect(Set(frames).count == 1)
    }

    @Test func itEndsWhenItsReaderGoesEvenWithNothingToPrint() throws {
        let sandbox = try Sandbox(favorites: "A")
        let pipeline = try sandbox.start([
            "sh", "-c", "\(sandbox.tickline) --follow --for plain | head -n 1; echo ended",
        ])
        #expect(eventually { pipeline.output == "A …\nended\n" })
        pipeline.stop()
    }

    /// With this many, a stream that looked less often the longer its line is would take minutes to notice.
    @Test(.slow) func aVeryLongLineTurnsStaleOnTime() throws {
        let sandbox = try Sandbox(favorites: (1...2_000).map { "S\($0)" }.joined(by: "\n"))
        let stream = try follow(sandbox, "--for plain")
        defer { stream.stop() }
        try sandbox.feed("S1", "1", #""time":\#(Int(realNow) - 295)"#)
        #expect(eventually(within: 45) { stream.output.contains("S1 $1.00 5m") })
    }

    @Test func anAgeKeepsCountingWithNothingElseToWakeTheStream() throws {
        let sandbox = try Sandbox(favorites: "@a")
        let stream = try follow(sandbox, "--for plain")
        defer { stream.stop() }
        try sandbox.feed("@a", "1", #""time":\#(Int(realNow) - 416)"#)
        #expect(eventually(within: 30) { stream.output.contains("$1.00 7m") }, "\(stream.output)")
    }

    /// A bar makes its command the leader of a process group, as `setsid` does, and a wrapping shell does not.
    @Test(
        .needsLinux(for: "i3bar"), arguments: [SIGTERM, SIGKILL],
        [["setsid", "-w"], ["sh", "-c", #""$@"; exit"#, "sh"]])
    func nothingThatTheNeighbourStartedOutlivesTheStream(signal: Int32, wrapper: [String]) throws {
        let sandbox = try Sandbox(favorites: "A")
        let neighbour = "echo $PPID >pid; trap 'touch tidied; exit' TERM; sleep 301 & echo ready; sleep 302 | cat"
        let stream = try sandbox.start(wrapper + [sandbox.tickline, "--follow", "--for", "i3bar", "--with", neighbour])
        defer { stream.stop() }
        func sleeperCount() -> Int { sandbox.processes.count { $0.hasPrefix("sleep 30") } }
        #expect(eventually { stream.output.contains("ready") && sleeperCount() == 2 })
        kill(try #require(Int32(sandbox["pid"].trimmed)), signal)
        #expect(eventually { sleeperCount() == 0 })
        #expect(eventually { (try? sandbox.shell("test -e tidied").status) == 0 })
    }

    @Test(.needsLinux(for: "i3bar"))
    func theNeighbourIsInTheGroupThatAHiddenBarPauses() throws {
        let sandbox = try Sandbox(favorites: "A")
        let neighbour = "[ $(ps -o pgid= $$) = $PPID ] && echo together; exec cat"
        let stream = try sandbox.start([
            "setsid", "-w", sandbox.tickline, "--follow", "--for", "i3bar", "--with", "echo $PPID >pid; " + neighbour,
        ])
        defer { stream.stop() }
        #expect(eventually { stream.output.contains("together") })
        kill(try #require(Int32(sandbox["pid"].trimmed)), SIGTERM)
    }
}
