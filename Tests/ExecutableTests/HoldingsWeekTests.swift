import Formats
import Testing

@testable import Support

/// A mixed portfolio through eight days on a fake clock, against a model that works from the trades themselves.
@Suite(.bounded, .slow)
struct HoldingsWeekTests {
    private static let shares = [
        "7203.T": 700.0, "SAP.DE": 80, "HSBA.L": 900, "AAPL": 90, "FUND": 200, "BTC-USD": 0.1,
    ]

    /// Tokyo has a holiday on Tuesday, and New York on Thursday. The fund is priced at noon on the day after.
    private static func tapes(seed: UInt64) -> [String: Tape] {
        var random = Seeded(state: seed)
        let weekdays = [-4, -3, 0, 1, 2, 3, 4, 7, 8]
        func tape(
            _ name: String, _ currency: String, _ price: Double, _ hours: Tape.Hours, type: String = "EQUITY",
            days: [Int] = weekdays
        ) -> Tape {
            let swing = type == "CURRENCY" ? 0.003 : 0.05
            return Tape(name, type, currency, price: price, swing: swing, hours: hours, days: days, random: &random)
        }
        let europe = Tape.Hours(regular: 7...15.5)
        let rates = Tape.Hours(regular: -1...22.5)
        let all = [
            tape("7203.T", "JPY", 3_000, Tape.Hours(regular: 0...6.5), days: weekdays.filter { $0 != 1 }),
            tape("SAP.DE", "EUR", 220, europe), tape("HSBA.L", "GBp", 1_500, europe),
            tape(
                "AAPL", "USD", 330, Tape.Hours(regular: 13.5...20, extended: 8...23.5),
                days: weekdays.filter { $0 != 3 }),
            tape(
                "FUND", "USD", 50, Tape.Hours(regular: 36...36), type: "MUTUALFUND", days: weekdays.filter { $0 != 3 }),
            tape("BTC-USD", "USD", 90_000, Tape.Hours(regular: 0...23.5), type: "CRYPTOCURRENCY", days: Array(-2...8)),
            tape("EURUSD=X", "USD", 1.16, rates, type: "CURRENCY"),
            tape("GBPUSD=X", "USD", 1.34, rates, type: "CURRENCY"),
            tape("JPY=X", "JPY", 157, rates, type: "CURRENCY"),
        ]
        return Dictionary(uniqueKeysWithValues: all.map { ($0.name, $0) })
    }

    private struct Model {
        let tapes: [String: Tape]
        let held: [String: Double]
        let hoursEast: Double
        let currency: String

        private func date(_ time: Double) -> Int { Int((time + hoursEast * hour) / day) }

        /// The last trade that belongs to a session or leads up to one.
        private func sessionTrade(_ name: String, at now: Double) throws -> Tape.Trade {
            let shown = try #require(tapes[name]?.shownTrade(at: now))
            return shown.part == .post ? try #require(tapes[name]?.lastRegularTrade(at: now)) : shown
        }

        /// The worth of the shares and of €2,000 in cash, with each listing at `price`.
        private func worth(_ price: (String) throws -> Double) throws -> Double {
            let (euro, pound, yen) = try (price("EURUSD=X"), price("GBPUSD=X"), 1 / price("JPY=X"))
            let dollars = ["USD": 1, "EUR": euro, "GBp": pound / 100, "JPY": yen]
            var sum = 2_000 * euro
            for (name, count) in held {
                sum += try count * price(name) * #require(dollars[tapes[name]?.currency ?? ""])
            }
            return try sum / #require(dollars[currency])
        }

        func total(at now: Double) throws -> (worth: Double, change: Double) {
            let today = try held.keys.map { date(try sessionTrade($0, at: now).time) }.max()
            let present = try worth { try #require(tapes[$0]?.shownTrade(at: now)).price }
            let before = try worth { name in
                let session = try sessionTrade(name, at: now)
                if date(session.time) == today { return try #require(tapes[name]?.close(before: session)) }
                let shown = try #require(tapes[name]?.shownTrade(at: now))
                return try date(#require(tapes[name]).lastChange(upTo: shown)) == today ? session.price : shown.price
            }
            return (present, present - before)
        }
    }

    /// With an `interval` of 15 seconds, every price is stale by the next step, as if the machine slept in between.
    @Test(arguments: [(9.0, "JPY"), (2, "EUR"), (-7, "USD")], [(true, 900), (false, 900), (true, 15)])
    func theTotalAgreesAtEveryStepAndOnlyItsWorthFiresAlerts(
        user: (hoursEast: Double, currency: String), setup: (hasCoin: Bool, interval: Int)
    ) throws {
        let tapes = Self.tapes(seed: UInt64(user.hoursEast + 24) + UInt64(setup.interval))
        let held = Self.shares.filter { setup.hasCoin || $0.key != "BTC-USD" }
        let model = Model(tapes: tapes, held: held, hoursEast: user.hoursEast, currency: user.currency)
        let rig = try Rig(
            favorites: "@holdings", settings: #"{"currency":"\#(user.currency)","interval":\#(setup.interval)}"#,
            at: monday, hoursEast: user.hoursEast)
        try rig.write(held.map { "\($0) \($1)\n" }.joined() + "cash 2000 EUR", to: Sandbox.holdings)
        let levels = [0.25, 0.5, 0.75, 1, 1.5, 2]
        try rig.write(levels.map { "@holdings move \($0)%\n" }.joined(), to: Rig.alerts)
        let tolerance = user.currency == "JPY" ? 7 : 0.07
        var last = (worth: 0.0, percent: 0.0)
        var levelsMetByBaseAlone = 0

        for now in stride(from: monday + minute, to: monday + 8 * day, by: hour / 2) {
            var market = rig.market([:])
            market.listings = tapes.compactMapValues { $0.listing(at: now) }
            rig.respond(market.handler)
            rig.now = now
            let told = rig.fired.count
            rig.run(for: 2)

            let expected = try model.total(at: now)
            let shown = rig.command("--for", "json").json[0]
            let worth = try #require(shown["price"].double)
            let when: Comment = "\((now - monday) / hour) hours into the week"
            try #require(shown["state"].string != "stale", when)
            try #require(abs(worth - expected.worth) < tolerance, when)
            try #require(abs(worth - #require(shown["previousClose"].double) - expected.change) < tolerance, when)
            let percent = abs(expected.change / (expected.worth - expected.change)) * 100
            if abs(expected.worth - last.worth) < 1e-6 {
                #expect(rig.fired.count == told, when)
                levelsMetByBaseAlone += levels.count { last.percent < $0 && $0 <= percent }
            }
            last = (expected.worth, percent)
        }
        // The week must put the alerts to the test. With a coin, a new day starts at every midnight.
        #expect(levelsMetByBaseAlone > 0 || !setup.hasCoin)
        #expect(rig.fired.count >= 9)
    }
}
