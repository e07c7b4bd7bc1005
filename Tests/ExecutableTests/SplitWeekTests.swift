import Formats
import Prices
import Testing

@testable import Support

/// Shares that split during eight days on a fake clock, while the provider, the machine and the user all misbehave.
///
/// The model knows nothing of splits: one changes nobody's worth, so the truth is the first count at the tape's price.
@Suite(.bounded, .slow)
struct SplitWeekTests {
    /// A share that is held 1,900 times and splits once.
    private struct Share {
        let tape: Tape
        let terms: (new: Int, old: Int)
        /// The midnight before the first session at the new count.
        let session: Double
        /// Whether the provider restates the earlier prices from that session on.
        let restates: Bool
        /// Whether it lists the split only a day later.
        let isLate: Bool
        var count = 1_900.0

        var start: Double { session + (tape.hours.extended ?? tape.hours.regular).lowerBound * hour }
        var ratio: Double { Double(terms.new) / Double(terms.old) }

        func listing(at now: Double) -> Market.Listing? {
            tape.listing(at: now) { trade in
                let isNew = trade.session >= session || (restates && now >= start)
                return (trade.price / (isNew ? ratio : 1) * 10_000).rounded() / 10_000
            }
        }

        func listedSplits(at now: Double) -> [(time: Double, new: String, old: String)] {
            let opening = session + tape.hours.regular.lowerBound * hour
            return now < start + (isLate ? 20 * hour : 0) ? [] : [(opening, "\(terms.new)", "\(terms.old)")]
        }
    }

    /// Only a restated close gives away a split that is not listed, so the late one is of Tuesday, after a night in
    /// which the machine was on and the cache was left alone.
    private func shares(random: inout Seeded) -> [Share] {
        let allTerms = [(5, 4), (15, 19), (10, 1), (1, 8)].shuffled(using: &random)
        return allTerms.enumerated().map { place, terms in
            let hours =
                Bool.random(using: &random)
                ? Tape.Hours(regular: 7...15.5) : Tape.Hours(regular: 13.5...20, extended: 8...23.5)
            let tape = Tape(
                "S\(place)", "EQUITY", "USD", price: 200, swing: 0.015, hours: hours,
                days: [-4, -3, 0, 1, 2, 3, 4, 7, 8],
                random: &random)
            let date = place == 0 ? 1 : [-3, 2, 3, 4, 7].randomElement(using: &random) ?? 2
            return Share(
                tape: tape, terms: terms, session: monday + Double(date) * day,
                restates: place == 0 || Bool.random(using: &random), isLate: place == 0)
        }
    }

    @Test(arguments: 1...12 as ClosedRange<UInt64>)
    func theTotalIsRightOrInDoubtAtEveryStep(seed: UInt64) throws {
        var random = Seeded(state: seed)
        var shares = shares(random: &random)
        let rig = try Rig(
            favorites: "@holdings", settings: #"{"interval":900}"#, at: monday, hoursEast: Double(seed) - 6)
        func saveHoldings(comment: String) throws {
            // Only a dated row can be older than our first sight of it.
            let rows = shares.map {
                "\($0.tape.name) \($0.count)\($0.session < monday || seed % 2 == 0 ? " 2026-09-01" : "")"
            }
            try rig.write((["# " + comment] + rows.shuffled(using: &random)).joined(by: "\n"), to: Sandbox.holdings)
        }
        try saveHoldings(comment: "mine")
        try rig.write("@holdings move 7%", to: Rig.alerts)
        let off = monday + .random(in: 2.5...5, using: &random) * day
        var unansweredUntil = 0.0
        var seen = (right: 0, unchecked: 0, split: 0)

        for now in stride(from: monday + minute, to: monday + 9 * day, by: hour / 2)
        where !(off..<off + 2.5 * day).contains(now) {
            rig.now = now
            let isLastDay = now > monday + 8 * day
            switch isLastDay ? -1 : Int.random(in: 0..<60, using: &random) {
            case 0, 1: unansweredUntil = now + .random(in: 1...12, using: &random) * hour
            case 2...4 where now > monday + 2 * day: try rig.write("", to: ".cache/tickline/quotes.jsonl")
            case 5...10: try saveHoldings(comment: "edited at \(now)")
            case 11...13: rig.restart()
            default: break
            }
            serve(shares, answersSplits: now >= unansweredUntil, in: rig)
            let truth = try shares.reduce(0) { try $0 + 1_900 * #require($1.tape.shownTrade(at: now)).price }
            for _ in 0..<3 {
                rig.run(for: 1)
                let total = rig.command("--for", "json").json[0]
                guard let worth = total["price"].double, total["state"].string != "stale" else { continue }
                try #require(abs(worth / truth - 1) < 1e-4, "\((now - monday) / hour) hours into the week")
                seen.right += 1
            }
            let line = rig.line()
            if line.hasSuffix("unchecked") { seen.unchecked += 1 }
            guard line == "!split" else { continue }
            seen.split += 1
            guard isLastDay || Int.random(in: 0..<6, using: &random) == 0 else { continue }
            // The user takes the count from the broker, and either types it into the file or runs `hold`.
            let advice = rig.command("holdings").output
            for (place, share) in shares.enumerated() where advice.contains("hold \(share.tape.name) ") {
                shares[place].count = 1_900 * Double(share.terms.new) / Double(share.terms.old)
                try #require(advice.contains("hold \(share.tape.name) \(Amount(shares[place].count)?.text ?? "")\n"))
                if Bool.random(using: &random) {
                    try saveHoldings(comment: "settled")
                } else {
                    rig.command("hold", share.tape.name, "\(shares[place].count)")
                }
            }
        }
        #expect(rig.fired == [])
        #expect(shares.allSatisfy { $0.count != 1_900 } && rig.line().hasPrefix("Holdings $"))
        // Doubt is no way out: the total must be shown for most of the time.
        #expect(seen.split >= 4 && seen.right > 3 * 150 && seen.unchecked < 80, "\(seen)")
    }

    private func serve(_ shares: [Share], answersSplits: Bool, in rig: Rig) {
        var market = rig.market([:])
        for share in shares { market.listings[share.tape.name] = share.listing(at: rig.now) }
        rig.respond(market.handler)
        let listed = Dictionary(uniqueKeysWithValues: shares.map { ($0.tape.name, $0.listedSplits(at: rig.now)) })
        rig.report { answersSplits ? listed[$0] : nil }
    }
}
