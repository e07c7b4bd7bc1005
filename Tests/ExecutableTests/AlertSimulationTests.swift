import Formats
import Testing

@testable import Support

/// Random prices, restarts, kills, log-outs, sleep and files that come and go, against a model that knows only the rule for a level.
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
        /// Since the last audit.
        var crossings = 0

        mutating func follow(_ prices: [Int]) {
            for price in prices {
                if isArmed, isMet(price) { crossings += 1 }
                isArmed = isArmed ? !isMet(price) : isBack(price)
            }
        }
    }

    private struct Simulation {
        private static let alerts = "AAPL above 500\nAAPL below 490"
        private static let settings = #"{"tickSeconds":1,"onAlert":"true"}"#

        let rig: Rig
        let source: Source
        var random: Seeded
        var levels = [
            Level(text: "AAPL above 500", isMet: { $0 >= 500 }, isBack: { $0 <= 495 }),
            Level(text: "AAPL below 490", isMet: { $0 <= 490 }, isBack: { $0 >= 495 }),
        ]
        /// What has gone wrong since the last audit.
        var mishaps: Set<String> = []
        private var todaysPrices: [Int] = []

        init(_ source: Source, seed: UInt64) throws {
            self.source = source
            random = Seeded(state: seed)
            rig = try Rig(alerts: Self.alerts, settings: Self.settings)
            list([495])
            if source == .feed { rig.feed("AAPL", "495") } else { rig.run(for: 1) }
            if source == .stream { rig.startStreaming() }
        }

        private mutating func list(_ prices: [Int]) {
            todaysPrices += prices
            // No two days have the very same high or low.
            let margin = (rig.now / day).rounded(.down).truncatingRemainder(dividingBy: 512) / 1_024
            let (low, high) = (Double(todaysPrices.min() ?? 0) - margin, Double(todaysPrices.max() ?? 0) + margin)
            let range = #""regularMarketDayLow":\#(low),"regularMarketDayHigh":\#(high)"#
            rig.list("AAPL", Market.Listing(price: "\(prices.last ?? 0)", close: "495", meta: range))
        }

        /// Makes one publication of all these prices.
        private mutating func publish(_ prices: [Int]) throws {
            rig.now += 1
            list(prices)
            switch source {
            case .feed: rig.command("feed", input: prices.map { #"{"symbol":"AAPL","price":\#($0)}"# + "\n" }.joined())
            case .poll: try rig.force("AAPL")
            case .stream:
                for price in prices { rig.stream.send(tickMessage("AAPL", Float(price), at: rig.now)) }
                rig.stepStreamer()
            }
        }

        private func restart() {
            rig.restart()
            if source == .stream { rig.startStreaming() }
        }

        private mutating func suffer() throws {
            let wordings = ["aapl > 500\r\nAAPL under 490\r\n", "# mine\nAAPL below 490\nMSFT above 1\nAAPL over 500"]
            let mishap = random.pick(["edit", "emptied", "deleted", "log-out", "typo", "no settings", "", "", "", ""])
            switch mishap {
            case "edit": try rig.write(random.pick(wordings), to: Rig.alerts)
            case "emptied": try rig.write("", to: Rig.alerts)
            case "deleted": rig.files.delete("/home/" + Rig.alerts)
            case "log-out": rig.routes.isLoggedIn.update { $0 = false }
            case "typo": try rig.write("{,,", to: Sandbox.settings)
            case "no settings": rig.files.delete("/home/" + Sandbox.settings)
            default: return
            }
            mishaps.insert(mishap)
        }

        mutating func playRound() throws {
            try suffer()
            // A new refresher would not stream at the same pace without the settings.
            let mayRestart = source != .stream || rig.text(of: Sandbox.settings) == Self.settings
            if mayRestart, random.int(1...8) == 1 { restart() }
            var prices = (1...(source == .poll ? 1 : random.int(1...25))).map { _ in random.int(488...502) }
            let earlier = todaysPrices
            if mayRestart, random.int(1...6) == 1 { rig.files.kill(after: random.int(0...6)) }
            try publish(prices)
            if rig.files.revive() {
                mishaps.insert("kill")
                // Prices that die with a publisher before it has saved anything were never known to us.
                let wereSaved = rig.files.replaced.value.contains { $0.contains(/quotes.jsonl$|alerts.json$/) }
                let present = Array(prices.suffix(1))
                prices = wereSaved ? prices : present
                todaysPrices = earlier + prices
                list(present)
                restart()
                try publish(present)
            }
            for index in levels.indices { levels[index].follow(prices) }
        }

        /// Sleeps into the next day, whose prices so far only its high and low tell of.
        mutating func sleep() throws {
            rig.now += 2 * minute
            try publish(Array(todaysPrices.suffix(1)))
            rig.now += day
            todaysPrices = []
            let prices = (1...4).map { _ in random.int(488...502) }
            try publish(prices)
            mishaps.insert("sleep")
            for index in levels.indices {
                let level = levels[index]
                let isUnseen = level.isArmed && !prices.suffix(1).contains(where: level.isMet)
                levels[index].follow((isUnseen ? prices.filter(level.isMet).prefix(1) : []) + prices.suffix(1))
            }
        }

        /// Puts everything right, and checks what each route has told. Gives the mishaps, if there was a crossing.
        mutating func audit() throws -> Set<String> {
            try rig.write(Self.alerts, to: Rig.alerts)
            try rig.write(Self.settings, to: Sandbox.settings)
            rig.routes.isLoggedIn.update { $0 = true }
            rig.now += minute
            _ = rig.line()
            restart()
            let most = mishaps.contains("kill") ? 2 : 1
            for level in levels {
                let runs = rig.routes.ran.value.count { $0.alert == level.text }
                #expect((level.crossings...most * level.crossings).contains(runs), "\(level.text) after \(mishaps)")
            }
            let crossings = levels.reduce(0) { $0 + $1.crossings }
            let shown = rig.notices.value.reduce(0) { $0 + (Int($1.title.words[0]) ?? 1) }
            #expect((crossings...most * crossings).contains(shown), "after \(mishaps)")
            for log in [rig.routes.ran, rig.notices] { log.update { $0 = [] } }
            for index in levels.indices { levels[index].crossings = 0 }
            defer { mishaps = [] }
            return crossings > 0 ? mishaps : []
        }
    }

    @Test(arguments: Source.allCases, 1...4)
    func eachCrossingIsToldAndOnlyAKillRepeatsOne(source: Source, seed: Int) throws {
        var simulation = try Simulation(source, seed: UInt64(seed))
        var audits: [Set<String>] = []
        for _ in 1...80 {
            if source == .poll, simulation.random.int(1...4) == 1 { try simulation.sleep() }
            for _ in 1...simulation.random.int(1...4) { try simulation.playRound() }
            audits.append(try simulation.audit())
        }
        #expect(audits.count { $0.contains("kill") } >= 3)
        let survived = Set(audits.filter { !$0.contains("kill") }.joined())
        #expect(survived.count == (source == .poll ? 7 : 6), "\(survived)")
    }
}
