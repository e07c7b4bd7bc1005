import Formats
import Testing

@testable import Support

/// Random prices, restarts, kills and edits, against a model that knows only the rule for a level.
@Suite(.bounded, .slow)
struct AlertSimulationTests {
    enum Source: CaseIterable {
        case feed, poll, stream
    }

    private struct Level {
        let text: String
        let isMet: (Int) -> Bool
        let isBack: (Int) -> Bool
        var isArmed = true

        mutating func crossings(in prices: [Int]) -> Int {
            var count = 0
            for price in prices {
                if isArmed, isMet(price) { count += 1 }
                isArmed = isArmed ? !isMet(price) : isBack(price)
            }
            return count
        }
    }

    private struct Simulation {
        let rig: Rig
        let source: Source
        var random: Seeded
        var levels = [
            Level(text: "AAPL above 500", isMet: { $0 >= 500 }, isBack: { $0 <= 495 }),
            Level(text: "AAPL below 490", isMet: { $0 <= 490 }, isBack: { $0 >= 495 }),
        ]

        init(_ source: Source, seed: UInt64) throws {
            self.source = source
            random = Seeded(state: seed)
            rig = try Rig(alerts: "AAPL above 500\nAAPL below 490", settings: #"{"tickSeconds":1,"onAlert":"true"}"#)
            list(495)
            if source == .feed { rig.feed("AAPL", "495") } else { rig.run(for: 1) }
            if source == .stream { rig.startStreaming() }
        }

        private func list(_ price: Int) { rig.list("AAPL", Market.Listing(price: "\(price)", close: "495")) }

        /// Makes one publication of all these prices.
        func publish(_ prices: [Int]) throws {
            rig.now += 1
            prices.last.map(list)
            switch source {
            case .feed: rig.command("feed", input: prices.map { #"{"symbol":"AAPL","price":\#($0)}"# + "\n" }.joined())
            case .poll: try rig.force("AAPL")
            case .stream:
                for price in prices { rig.stream.send(tickMessage("AAPL", Float(price), at: rig.now)) }
                rig.stepStreamer()
            }
        }

        func restart() {
            rig.restart()
            if source == .stream { rig.startStreaming() }
        }

        /// Leaves the file as an editor does halfway through saving, or as it has saved it in other words.
        mutating func edit() throws {
            let savings = [
                "", "aapl > 500\r\nAAPL under 490\r\n", "# mine\nAAPL below 490\nMSFT above 1\nAAPL over 500",
            ]
            try rig.write(random.pick(savings), to: Rig.alerts)
        }

        /// Gives how many crossings there were, and whether the publisher was killed.
        mutating func playRound() throws -> (crossings: Int, wasKilled: Bool) {
            rig.routes.ran.update { $0 = [] }
            if random.int(1...8) == 1 { restart() }
            if random.int(1...4) == 1 || rig.text(of: Rig.alerts).isEmpty { try edit() }
            var prices = (1...(source == .poll ? 1 : random.int(1...25))).map { _ in random.int(488...502) }
            if random.int(1...3) == 1 { rig.files.kill(after: random.int(0...6)) }
            try publish(prices)
            let wasKilled = rig.files.revive()
            if wasKilled {
                // Prices that die with a publisher before it has saved anything were never known to us.
                let wereSaved = rig.files.replaced.value.contains { $0.contains(/quotes.jsonl$|alerts.json$/) }
                let present = Array(prices.suffix(1))
                prices = wereSaved ? prices : present
                restart()
                try publish(present)
            }
            var total = 0
            for index in levels.indices {
                let crossings = levels[index].crossings(in: prices)
                let told = rig.routes.ran.value.count { $0.alert == levels[index].text }
                #expect(told == crossings || (wasKilled && told == 2 * crossings), "\(levels[index].text): \(prices)")
                total += crossings
            }
            return (total, wasKilled)
        }
    }

    @Test(arguments: Source.allCases, 1...4)
    func eachCrossingIsToldAndOnlyAKillRepeatsOne(source: Source, seed: Int) throws {
        var simulation = try Simulation(source, seed: UInt64(seed))
        let rounds = try (1...200).map { _ in try simulation.playRound() }
        #expect(rounds.count { $0.crossings > 0 && $0.wasKilled } >= 3)
        #expect(rounds.count { $0.crossings > 0 && !$0.wasKilled } >= 20)
    }
}
