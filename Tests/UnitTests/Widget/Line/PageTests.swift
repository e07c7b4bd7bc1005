import Formats
import Prices
import Spans
import Testing

@testable import Line
@testable import Support

/// The page, the movers and the count, in a line that cannot hold everything.
@Suite(.bounded)
struct PageTests {
    /// The page that a bar shows.
    private func line(of rig: Rig, width: Int, _ flags: String...) -> String {
        let markup = rig.command(["--for", "pango", "--width", "\(width)"] + flags).output
        return markup.replacing(/<[^>]*>|\n/, with: "").replacing("&amp;", with: "&").replacing("&gt;", with: ">")
            .trimmed
    }

    /// The pages that `next` turns through.
    private func pages(of rig: Rig, width: Int) -> [String] {
        var pages: [String] = []
        while case let page = line(of: rig, width: width), page != pages.first, pages.count < 20 {
            pages.append(page)
            rig.command("next")
        }
        return pages
    }

    @Test(arguments: [
        (17, "AAPL 336.64 ▼1.1%"), (26, "AAPL 336.64 ▼1.1%  »11"), (30, "AAPL 336.64 ▼1.1%  NVDA ▲6.2%"),
        (40, "AAPL 336.64 ▼1.1%  NVDA ▲6.2%  »10"),
        (60, "AAPL 336.64 ▼1.1%  MSFT 511.35 ▲  NVDA ▲6.2%  TSLA ▼5.8%  »8"),
        (80, "AAPL 336.64 ▼1.1%  MSFT 511.35 ▲  S&P 500 6,910.4 ▲  NVDA ▲6.2%  TSLA ▼5.8%  »7"),
    ])
    func roomGoesToWhatMattersMost(width: Int, expected: String) throws {
        #expect(line(of: try Rig.withTwelveFavorites(), width: width) == expected)
    }

    @Test func aChosenFormatIsThePagesAndASCIIHasACount() throws {
        #expect(
            line(of: try Rig.withTwelveFavorites(), width: 60, "--format", "{symbol}={price}", "--ascii")
                == "AAPL=$336.64  MSFT=$511.35  NVDA +6.2%  TSLA -5.8%  >8")
    }

    @Test func aLargeMoveIsInViewOnEveryPageAndEveryPriceOnOne() throws {
        let pages = pages(of: try Rig.withTwelveFavorites(), width: 60)
        #expect(pages.allSatisfy { $0.contains("▼5.8%") && $0.contains("▲6.2%") }, "\(pages)")
        #expect(pages.joined(by: " ").ranges(of: #/\d\.\d+ /#).count == 12, "\(pages)")
    }

    @Test func theLineHoldsStillAndGoesBackToItsFirstPageAfterAVisit() throws {
        let rig = try Rig.withTwelveFavorites()
        func firstLabel(after seconds: Double) -> String {
            rig.now += seconds
            return line(of: rig, width: 40).words[0]
        }
        #expect([0, 8, 8, 100].map(firstLabel) == ["AAPL", "AAPL", "AAPL", "AAPL"])
        rig.command("next")
        #expect(rig.command("--for", "bash", "--rotate", "--width", "40").output.hasPrefix("AAPL"))
        #expect([0, 299, 1].map(firstLabel) == ["MSFT", "MSFT", "AAPL"])
        rig.command("previous")
        #expect(firstLabel(after: 0) == "V")
        try rig.write(#"{"rotateSeconds":0}"#, to: Sandbox.settings)
        #expect(firstLabel(after: 600) == "V")
    }

    @Test(arguments: [40, 60])
    func aPinIsAtTheLeftOfEveryPage(width: Int) throws {
        let pages = pages(
            of: try Rig.withTwelveFavorites(settings: #"{"symbols":{"META":{"pin":true}}}"#), width: width)
        #expect(pages.count > 4 && pages.allSatisfy { $0.hasPrefix("META 640.20 ▲  ") }, "\(pages)")
    }

    @Test func aPinWithNoRoomBesideAnotherHasTheFirstPage() throws {
        let pages = pages(of: try Rig.withTwelveFavorites(settings: #"{"symbols":{"META":{"pin":true}}}"#), width: 18)
        #expect(pages.prefix(3) == ["META 640.20 ▲  »11", "AAPL 336.64 ▼1.1%", "MSFT 511.35 ▲  »11"])
    }

    @Test func alertsComeBeforePinsAndMovers() throws {
        let rig = try Rig.withTwelveFavorites(
            settings: #"{"symbols":{"META":{"pin":true}}}"#, alerts: "KO above 70.2\nV above 346")
        rig.feed("KO", each: "70.3")
        rig.feed("V", each: "346.1")
        #expect(line(of: rig, width: 60) == "⚑ V 346.10 ▲  ⚑ KO 70.30 ▲  META 640.20 ▲  NVDA ▲6.2%  »8")
        #expect(pages(of: rig, width: 32) == ["⚑ V 346.10 ▲  ⚑ KO 70.30 ▲  »10"])
    }

    @Test func tradingMarketsComeFirstAndAnOutageReordersNothing() throws {
        let rig = try Rig.withTwelveFavorites()
        for name in ["AAPL", "MSFT"] { rig.feed(name, "1", #""previousClose":1,"state":"closed""#) }
        #expect(line(of: rig, width: 40) == "S&P 500 6,910.4 ▲  NVDA ▲6.2%  »10")
        rig.now += 7 * minute
        #expect(line(of: rig, width: 40) == "S&P 500 6,910.4 ▲ 7m  NVDA ▲6.2% 7m  »10")
    }

    @Test func theLastMoveOfASuspendedShareIsNoNews() throws {
        let rig = try Rig.withTwelveFavorites()
        rig.feed("V", "34", #""time":\#(Int(rig.now - 5 * day))"#)
        #expect(line(of: rig, width: 40) == "AAPL 336.64 ▼1.1%  NVDA ▲6.2%  »10")
    }

    @Test func aYieldKeepsItsPriceAsAMover() throws {
        let tickers = try [quote(), quote("B"), quote("^TNX", "4.13", close: "4")].map { ticker($0) }
        var composer = LineComposer(
            style: TickerStyle(), layout: Layout(width: 44), pages: .held(every: nil), isFollowing: false)
        #expect(composer.frame(of: tickers, now: monday).spans.text == "AAPL 336.64 ▼1.1%  US 10Y 4.13 ▲3.3%  »1")
    }

    @Test func theLargerOfTheTwoMovesRanksAMover() throws {
        var late = try quote("LATE", "100.2", close: "100")
        late.extended = Quote.Extended(price: try amount("92"), state: .post, time: monday, until: monday + hour)
        let tickers = try [quote(), quote("B"), quote("UP", "106", close: "100"), late].map { ticker($0) }
        var composer = LineComposer(
            style: TickerStyle(), layout: Layout(width: 44), pages: .held(every: nil), isFollowing: false)
        #expect(composer.frame(of: tickers, now: monday).spans.text == "AAPL 336.64 ▼1.1%  LATE ▲ post ▼8.2%  »2")
    }

    @Test func inARunningBarAMoverStaysUntilItIsUnderTwoAndAHalfPercent() throws {
        var composer = LineComposer(
            style: TickerStyle(), layout: Layout(width: 32), pages: .held(every: nil), isFollowing: true)
        let shown = try ["102.99", "103", "102.5", "102.49", "102.99"].map { price in
            let tickers = try [quote(), quote("B"), quote("UP", price, close: "100")].map { ticker($0) }
            return composer.frame(of: tickers, now: monday).spans.text.contains("UP")
        }
        #expect(shown == [false, true, true, false, false])
    }

    /// A ticker, and the texts that may stand for it, worked out without the code under test.
    private struct Sample {
        let ticker: Ticker
        let label: String
        /// In tenths of a percent.
        let size: Int
        /// From the fullest to the shortest.
        let forms: [String]

        var brief: String { forms[1] }
        var mover: String { forms[3] }
    }

    private func sample(_ place: Int, _ random: inout Seeded) throws -> Sample {
        let label = random.pick(["A", "トヨタ自動車", "🚀 moon", "S&P 500", "Euro Stoxx 50"]) + "#\(place)#"
        let tenths = random.pick([-1, 1]) * (random.int(0...3) == 0 ? random.int(30...250) : random.int(1...29))
        let cents = 10_000 + 10 * tenths
        let price = "\(cents / 100).\(cents % 100 / 10)0"
        let (arrow, figure) = (tenths > 0 ? "▲" : "▼", "\(abs(tenths) / 10).\(abs(tenths) % 10)")
        let move = arrow + (abs(tenths) >= 10 ? figure + "%" : "")
        var ticker = ticker(try quote("S\(place)", price, close: "100"), label: label)
        ticker.isPinned = random.int(0...9) == 0
        let forms = ["$\(price) \(arrow)\(figure)0%", "\(price) \(move)", "\(price) \(arrow)", move, arrow]
        return Sample(ticker: ticker, label: label, size: abs(tenths), forms: forms.map { label + " " + $0 })
    }

    @Test func anyTickersFitAnyWidth() throws {
        var random = Seeded(state: 3)
        var withMover = 0
        for _ in 0..<600 {
            let samples = try (0..<random.int(1...14)).map { try sample($0, &random) }
            let width = random.int(0...110)
            var steadiness: Steadiness?
            let pages = Layout(width: width).pages(
                of: samples.map(\.ticker), style: TickerStyle(), now: monday, steadiness: &steadiness
            ).map(\.text)
            let context: Comment = "\(width): \(pages)"

            for page in pages {
                #expect(page.cellWidth <= width, context)
                let parts = page.isEmpty ? [] : page.parts(around: "  ")
                let shown = samples.filter { !Set($0.forms).isDisjoint(with: parts) }
                let count = "»\(samples.count - shown.count)"
                let hasCount = parts.last == count
                // Each part is one whole form of one ticker, so no number is cut and none is doubled.
                #expect(parts.count == shown.count + (hasCount ? 1 : 0) && count != (hasCount ? "»0" : ""), context)
                #expect(hasCount || count == "»0" || page.isEmpty || page.cellWidth + 2 + count.count > width, context)
            }
            for sample in samples where sample.brief.cellWidth <= width {
                #expect(pages.contains { $0.contains(sample.brief) || $0.contains(sample.forms[0]) }, context)
            }
            let first = samples.first(where: \.ticker.isPinned) ?? samples[0]
            let movers = samples.filter { $0.size >= 30 && $0.label != first.label }
            guard let size = movers.map(\.size).max(), case let largest = movers.filter({ $0.size == size }),
                largest.allSatisfy({ first.brief.cellWidth + 2 + $0.mover.cellWidth <= width })
            else { continue }
            withMover += 1
            #expect(pages[0].contains(first.label) && largest.contains { pages[0].contains($0.label) }, context)
        }
        #expect(withMover > 200)
    }
}
