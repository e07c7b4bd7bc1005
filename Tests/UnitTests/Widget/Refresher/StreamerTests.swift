import Formats
import Prices
import Store
import Testing

@testable import Support

/// When there is a connection, and what becomes of polling.
@Suite(.bounded)
struct StreamerTests {
    private static let hours = Market.hours(
        open: monday + 13.5 * hour, close: monday + 20 * hour, early: monday + 8 * hour, late: monday + day)

    private func rig(_ names: [String] = ["AAPL"], settings: String = "{}", at start: Double = monday + 15 * hour)
        throws -> Rig
    {
        let rig = try Rig(favorites: names.joined(by: " "), settings: settings, at: start)
        for name in names { rig.list(name, Market.Listing(price: "101", meta: Self.hours)) }
        rig.startStreaming()
        return rig
    }

    private func polls(of rig: Rig, during body: () -> Void) -> Int {
        let before = rig.requests(to: "yahoo").count
        body()
        return rig.requests(to: "yahoo").count - before
    }

    @Test(arguments: [
        ("{}", true), (#"{"stream":false}"#, false), (#"{"interval":5}"#, false),
        (#"{"interval":5,"stream":true}"#, true),
        (#"{"providers":["cnbc","yahoo"]}"#, false), (#"{"providers":["cnbc"],"stream":true}"#, false), ("{", false),
    ])
    func theSettingsDecide(settings: String, streams: Bool) throws {
        #expect(try rig(settings: settings).stream.attempts.count == (streams ? 1 : 0))
    }

    @Test func theSubscriptionFollowsTheFavorites() throws {
        let rig = try rig(["AAPL", "MSFT"])
        rig.list("NVDA", Market.Listing(price: "101", meta: Self.hours))
        rig.list("FUND", Market.Listing(price: "101", type: "MUTUALFUND", meta: Self.hours))
        try rig.write("AAPL NVDA FUND @mine NOSUCH", to: Sandbox.favorites)
        rig.run(for: 3)
        let expected = [#"{"subscribe":["AAPL","MSFT"]}"#, #"{"unsubscribe":["MSFT"]}"#, #"{"subscribe":["NVDA"]}"#]
        #expect(rig.stream.texts == expected)
        #expect(rig.stream.attempts.count == 1)
    }

    @Test func onlyTheFirstHundredAreAskedFor() throws {
        let rig = try rig((1...101).map { "S\($0)" })
        #expect(try JSON(parsing: rig.stream.texts[0])["subscribe"].elements == (1...100).map { .string("S\($0)") })
    }

    @Test func ticksPutOffThePollsAndSilenceBringsThemBack() throws {
        let rig = try rig(settings: #"{"tickSeconds":0.5}"#)
        #expect(polls(of: rig) { rig.run(for: 4 * minute) } == 16)
        #expect(polls(of: rig) { for second in 0..<600 { rig.tick("AAPL", 101 + Float(second % 7)) } } == 2)
        #expect(polls(of: rig) { rig.run(for: 4 * minute) } == 16)
    }

    @Test func aSymbolThatIsNeverMentionedIsPolledAsBefore() throws {
        let rig = try rig(["AAPL", "QUIET"])
        for second in 0..<120 { rig.tick("AAPL", 101 + Float(second % 7)) }
        #expect(rig.requests().count { $0.request.symbols.contains("QUIET") } == 9)
    }

    @Test func whileItTicksARefusedPollNeedsNoFallback() throws {
        let rig = try rig()
        let market = rig.market(["AAPL": "90"])
        rig.respond { $0.path.contains("yahoo") ? .reply(429, "") : market.reply(to: $0) }
        for _ in 0..<600 { rig.tick("AAPL", 102) }
        #expect(rig.line() == "AAPL $102.00 ▲2.00%")
        #expect(rig.requests(to: "cnbc").isEmpty)
        rig.run(for: 16)
        #expect(rig["AAPL"]?.source == "cnbc")
    }

    @Test func failuresBackOffFromFiveSecondsToFiveMinutes() throws {
        let rig = try rig()
        rig.stream.state.update { $0.fault = .unreachable }
        #expect(polls(of: rig) { rig.run(for: 20 * minute) } == 80)
        let tries = rig.stream.attempts.dropFirst()
        #expect(zip(tries, tries.dropFirst()).map { $1 - $0 } == [10, 20, 40, 80, 160, 300, 300])
        #expect(rig.line() == "AAPL $101.00 ▲1.00%")
    }

    @Test func pongsKeepAQuietLineAndSilenceEndsIt() throws {
        let rig = try rig()
        rig.run(for: 5 * minute)
        #expect(rig.stream.attempts.count == 1)
        #expect(rig.stream.state.value.sent.count { $0.kind == .ping } == 20)
        rig.stream.state.update { $0.answersPings = false }
        rig.run(for: 43)
        #expect(!rig.stream.isConnected)
        rig.run(for: 5)
        #expect(rig.stream.isConnected)
    }

    @Test func aLineThatNeverDeliversIsOpenedAnew() throws {
        let rig = try rig()
        rig.run(for: 11 * minute)
        #expect(rig.stream.attempts.count == 2)
    }

    @Test func itReconnectsOnWakingAndAtTheBell() throws {
        let rig = try rig()
        rig.now = monday + 20 * hour - 30
        rig.run(for: 5)
        #expect(rig.stream.attempts.count == 2)
        rig.run(for: minute)
        #expect(rig.stream.attempts.count == 3)
        #expect(rig.stream.state.value.openCount == 1)
    }

    @Test func thereIsNoConnectionAtNightOrWhileHidden() throws {
        let rig = try rig()
        rig.command("hide")
        rig.run(for: 1)
        #expect(!rig.stream.isConnected)
        #expect(rig.command("doctor").output.contains("off: the line is hidden"))
        rig.command("hide")
        rig.run(for: 1)
        #expect(rig.stream.isConnected)
        rig.now = monday + day + hour
        rig.run(for: 5)
        #expect(!rig.stream.isConnected)
    }
}
