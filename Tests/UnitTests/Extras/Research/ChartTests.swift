import Formats
import Prices
import Providers
import Spans
import Testing

@testable import Research
@testable import Support

@Suite(.bounded)
struct ChartTests {
    private func history(_ closes: [Int?], volume: Double = 0) -> History {
        History(
            points: closes.enumerated().map {
                History.Point(time: Double($0), close: $1.flatMap { Amount(String($0)) }, volume: volume)
            })
    }

    private func draw(_ history: History, ascii: Bool = true, width: Int = 14, height: Int = 6, wash: Bool = false)
        -> [[Span]]
    {
        var chart = PriceChart(history, glyphs: Glyphs(ascii: ascii))
        chart.canWash = wash
        return chart.lines(width: width, height: height, price: \.text)
    }

    private func trace(_ history: History) -> [String] { draw(history).dropLast().map(\.text) }

    private func axis(from start: Double, every step: Double, count: Int, offset: Double = 0, width: Int = 80)
        -> [String]
    {
        let points = (0..<count).map { History.Point(time: start + Double($0) * step, close: .one) }
        let history = History(points: points) { $0.map { _ in offset } }
        return draw(history, width: width).last?.text.split(separator: "  ").map { String($0).trimmed } ?? []
    }

    @Test func theLegendIsLevelWithTheLine() {
        #expect(
            trace(history([100, 500])) == [
                "        ** 500", "      ***  400", "    **     300", " ***       200", "**         100",
            ])
    }

    @Test(arguments: [
        ("477.64", "484.32", 2, ["484", "482", "480", "478"]), ("1.1591", "1.1593", 4, ["1.1593", "1.1592", "1.1591"]),
        ("-37.63", "18.27", 2, ["20", "0", "-20", "-40"]),
        ("0.00001234", "0.00001391", 8, ["0.000014", "0.0000135", "0.000013", "0.0000125"]),
        ("61234.5", "98765.4", 2, ["100000", "90000", "80000", "70000", "60000"]),
    ])
    func theLegendHasRoundPrices(low: String, high: String, decimals: Int, labels: [String]) throws {
        let points = try [low, high].enumerated().map { History.Point(time: Double($0), close: try amount($1)) }
        var chart = PriceChart(History(points: points), glyphs: Glyphs(ascii: true))
        chart.decimals = decimals
        let rows = chart.lines(width: 30, height: 6, price: \.text).dropLast()
        #expect(rows.compactMap(\.text.words.last).filter { !$0.contains("*") } == labels)
    }

    @Test func thePreviousCloseIsALineAndDecidesTheColour() throws {
        var chart = PriceChart(history([100, 200]), glyphs: Glyphs(ascii: true))
        chart.previousClose = try amount("500")
        let lines = chart.lines(width: 14, height: 6, price: \.text)
        #expect(lines[0].text == ".......... 500")
        #expect(Set(lines.joined().filter { $0.text.contains("*") }.map(\.style.ink)) == [.down])
    }

    @Test(arguments: [("100", Style.Ink.up), ("115", .down)])
    func theColourCountsFromWhereThePercentageDoes(lastYearsClose: String, ink: Style.Ink) throws {
        let year = History(points: history([112, 110]).points, start: try amount(lastYearsClose))
        #expect(Set(draw(year).joined().filter { $0.text.contains("*") }.map(\.style.ink)) == [ink])
    }

    @Test func timesAreRound() {
        let bell = monday + 13.5 * hour
        #expect(axis(from: bell, every: 300, count: 79, offset: -4 * hour) == (10...16).map { "\($0):00" })
        #expect(
            axis(from: bell, every: 300, count: 79, offset: -4 * hour, width: 40) == [
                "10:00", "12:00", "14:00", "16:00",
            ])
        #expect(
            axis(from: monday + 3.75 * hour, every: 300, count: 40, offset: 5.5 * hour) == ["10:00", "11:00", "12:00"])
        #expect(axis(from: monday, every: day, count: 23) == ["12 Oct", "19 Oct", "26 Oct"])
        #expect(axis(from: monday, every: day, count: 130) == ["Nov", "Dec", "2027", "Feb"])
        #expect(axis(from: monday, every: 7 * day, count: 261, width: 50) == (2027...2031).map(String.init))
    }

    @Test func flatSingleAndEmptySeries() {
        #expect(trace(history([100, 100]))[2] == "********** 100")
        #expect(trace(history([100]))[2].contains(/^ +\* + 100$/))
        #expect(draw(history([nil, nil])).map(\.text) == ["No prices in this range"])
    }

    @Test func aGapIsBridgedAndNeverDrawnAsZero() {
        #expect(trace(history([100, nil, 0, nil, 500])).dropLast() == trace(history([100, 500])).dropLast())
    }

    @Test(arguments: [([5, 1, 5], Style.Ink.up, "0"), ([4, 9, 3], .down, "-25")])
    func theColourFollowsTheEnds(closes: [Int], ink: Style.Ink, percent: String) {
        let inks = draw(history(closes), ascii: false).joined().map(\.style.ink).filter { $0 == .up || $0 == .down }
        #expect(!inks.isEmpty)
        #expect(inks.allSatisfy { $0 == ink })
        #expect(history(closes).changePercent?.text == percent)
    }

    @Test func theTintFadesDownwardsAndWithoutItTheGroundIsBare() {
        let high = history([1] + Array(repeating: 9, count: 40))
        let lowerRight = draw(high, ascii: false, width: 40, height: 10)[1...8].map { $0.text.dropFirst(2) }.joined()
        #expect(!lowerRight.unicodeScalars.contains { (0x2800...0x28FF).contains($0.value) })
        let washes = draw(high, ascii: false, width: 40, height: 10, wash: true)[1...8].map {
            $0.map(\.style.wash).max() ?? 0
        }
        #expect(washes == washes.sorted(by: >))
        #expect(washes[7] > 0)
        #expect(washes[7] < 0.1)
    }

    @Test func indicators() {
        let history = history([10, 20, nil, 30, 10], volume: 5)
        #expect(history.movingAverage(over: 2) == [nil, 15, nil, 25, 20])
        #expect(history.movingAverage(over: 9).allSatisfy { $0 == nil })
        #expect(history.volumeByPrice(bands: 3, on: PriceScale(history.closes)) == [5, 5, 10])
    }

    @Test func itFillsItsRoomAndNoMore() {
        for (width, height) in [(30, 8), (80, 12), (200, 50)] {
            var chart = PriceChart(history((1...300).map { $0 * $0 % 97 + 1 }, volume: 1), glyphs: Glyphs())
            (chart.showsVolumeByPrice, chart.averageLength) = (true, 20)
            let lines = chart.lines(width: width, height: height, price: \.text)
            #expect(lines.count == height)
            #expect(lines.map(\.width).max() == width)
        }
    }
}
