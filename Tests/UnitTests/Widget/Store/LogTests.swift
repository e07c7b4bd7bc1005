import Formats
import Posix
import Store
import Testing

@testable import Support

@Suite(.bounded)
struct LogTests {
    @Test func onlyAChangeOrAnHourMakesALine() throws {
        let rig = try Rig()
        for (subject, event) in [("a", "down"), ("b", "down"), ("a", "down"), ("a", "up"), ("a", "down")] {
            rig.home.log.note(subject, event)
        }
        rig.now += hour
        rig.home.log.note("b", "down")
        #expect(
            rig.text(of: ".local/state/tickline/log") == """
                2026-10-05T15:00:00.000Z a: down
                2026-10-05T15:00:00.000Z b: down
                2026-10-05T15:00:00.000Z a: up
                2026-10-05T15:00:00.000Z a: down
                2026-10-05T16:00:00.000Z b: down

                """)
    }

    @Test func aLineIsOneLineWithoutTheUsersName() throws {
        let rig = try Rig()
        rig.home.log.attempt("cache") { throw Problem(path: "/home/.cache/x", "a\nb\u{1B}[2J") }
        #expect(rig.home.log.lines.count == 1)
        #expect(rig.logged[0].hasPrefix("cache: failed: ~/.cache/x: a") && !rig.logged[0].contains("\u{1B}"))
    }

    @Test func itKeepsItsLatestLinesWithinTheLimit() throws {
        let sandbox = try Sandbox()
        let file = ".local/state/tickline/log"
        try sandbox.write(String(repeating: "junk\n", count: 300_000), to: file)
        for number in 1...200 {
            sandbox.home.log.note("a", "\(number) " + String(repeating: "€", count: 300))
            try #require(sandbox[file].utf8.count <= 64_000)
        }
        let numbers = sandbox.home.log.lines.map { Int($0.words[2]) }
        #expect(numbers.count >= 50 && numbers == Array((201 - numbers.count)...200))
    }
}
