import Formats
import Testing

@testable import Support

@Suite(.bounded)
struct TotalsPaceTests {
    /// How often each symbol is polled in ten minutes, and in how many rounds.
    private func polls(alerts: String = "", settings: String = "{}") throws -> (counts: [Int], rounds: Int) {
        let rig = try Rig(alerts: alerts, favorites: "SHOWN @holdings", settings: settings)
        try rig.write("SHOWN 1\nHELD 1\nOTHER 1", to: Sandbox.holdings)
        rig.respond(rig.market(["SHOWN": "101", "HELD": "101", "OTHER": "101"]).handler)
        for _ in 1...60 {
            rig.run(for: 10)
            #expect(rig.line("@holdings").hasSuffix("Holdings $303.00 ▲1.00%"))
        }
        let polls = rig.requests(to: "spark")
        let counts = ["SHOWN", "HELD", "OTHER"].map { name in polls.count { $0.request.symbols.contains(name) } }
        return (counts, Set(polls.map(\.time)).count)
    }

    @Test func aSymbolThatOnlyCountsTowardsATotalIsPolledOnceAMinute() throws {
        #expect(try polls() == ([40, 10, 10], 40))
    }

    @Test func anAlertOrTheUsersIntervalKeepsThePace() throws {
        #expect(try polls(alerts: "HELD above 500") == ([40, 40, 10], 40))
        #expect(try polls(alerts: "@holdings above 500") == ([40, 10, 10], 40))
        #expect(try polls(settings: #"{"interval":20}"#) == ([30, 30, 30], 30))
    }

    @Test(arguments: [10.0, 25, 40])
    func theyComeToShareOneRoundWithAStreamedFavorite(headStart: Double) throws {
        let rig = try Rig(favorites: "SHOWN")
        rig.respond(rig.market(["SHOWN": "101", "HELD": "101"]).handler)
        rig.startStreaming()
        for second in 0..<600 {
            if Double(second) == headStart { try rig.write("HELD 1", to: Sandbox.holdings) }
            rig.tick("SHOWN", 101 + Float(second % 2))
        }
        let polls = rig.requests(to: "spark").filter { $0.time > rig.now - 5 * minute }
        #expect(polls.map(\.request.symbols) == Array(repeating: ["SHOWN", "HELD"], count: 5))
    }
}
