import Prices
import Spans
import Testing
import Views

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
        return chart.lines(width: width, height: height, price: \.text) { "t\(Int($0))" }
    }

    private func trace(_ history: History) -> [String] { draw(history).map { $0.text.replacing(/[.:]/, with: "-") } }

    @Test func theLegendIsLevelWithTheGrid() {
        #expect(
            trace(history([100, 500])) == [
                "--------** 500", "------***- 400", "----**---- 300", "-***------ 200", "**-------- 100", "t0      t1",
            ])
    }

    @Test func flatSingleAndEmptySeries() {
        #expect(trace(history([100, 100]))[2] == "********** 100")
        #expect(trace(history([100]))[2].contains(/^-+\*-+ 100$/))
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

    @Test func theGradientFadesDownwards() {
        let high = history([1] + Array(repeating: 9, count: 40))
        let dots = draw(high, ascii: false, width: 40, height: 10)[1...8].map { row in
            row.filter { $0.style.isDim && $0.style.ink == .up }.text.unicodeScalars.reduce(0) {
                $0 + ($1.value & 0xFF).nonzeroBitCount
            }
        }
        #expect(dots == dots.sorted(by: >))
        #expect(dots[0] > 4 * dots[6])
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
        #expect(history.volumeByPrice(bands: 3) == [5, 5, 10])
    }

    @Test func itFillsItsRoomAndNoMore() {
        for (width, height) in [(30, 8), (80, 12), (200, 50)] {
            var chart = PriceChart(history((1...300).map { $0 * $0 % 97 + 1 }, volume: 1), glyphs: Glyphs())
            (chart.showsVolumeByPrice, chart.averageLength) = (true, 20)
            let lines = chart.lines(width: width, height: height, price: \.text) { "\(Int($0))" }
            #expect((height - 3...height).contains(lines.count))
            #expect(lines.map(\.width).max() == width)
        }
    }
}
