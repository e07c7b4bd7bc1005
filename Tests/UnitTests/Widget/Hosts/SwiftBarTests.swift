import Formats
import Hosts
import Prices
import Spans
import Testing

@testable import Line
@testable import Support

@Suite(.bounded)
struct SwiftBarTests {
    private static let parameters = " | ansi=true emojize=false symbolize=false font=Menlo size=12"

    private func lines(
        _ spans: [Span] = [], tickers: [Ticker] = [], problem: BrokenFile? = nil, theme: Theme = Theme()
    ) -> [String] {
        let frame = Frame(
            spans: spans, pageCount: 1, tickers: tickers, problem: problem, tag: nil, style: TickerStyle(),
            template: nil, now: monday)
        return Host.swiftbar.encode(frame, theme).pieces { $0 == "\n" }
    }

    /// The steps by which SwiftBar gets from a line to its text: the first bar, backslashes, and then colours.
    private func shown(_ line: String) -> String {
        let title = (line.cut(at: "|")?.before ?? line).replacing(/^[ ]+|[ ]+$/, with: "")
        let unescaped = title.replacing(/\\(.)/) { ["n": "\n", "t": "\t"][$0.1] ?? $0.1 }
        return unescaped.replacing("\\e", with: "\u{1B}").replacing(/\x1B\[[0-9;]*m/, with: "")
    }

    @Test func theLineHasItsColours() {
        let spans = [Span("$1."), Span("56", .up), Span(" ▼", .down), Span(" x", Style(dim: true))]
        let title = "\u{1B}[0m$1.\u{1B}[32m56\u{1B}[31m ▼\u{1B}[38;5;245m x\u{1B}[0m"
        #expect(lines(spans).prefix(3) == ["~~~", title + Self.parameters + " dropdown=false", "---"])
    }

    @Test(arguments: [
        ("blue", "34"), ("#a6e3a1", "32"), ("#f38ba8", "31"), ("#3b8eea", "34"), ("#d9730d", "33"), ("#c0f", "35"),
        ("#000", "38;5;232"), ("#fff", "38;5;255"),
    ])
    func aColourBecomesOneThatItCanDraw(color: String, code: String) {
        var theme = Theme()
        theme.up = Color(color)
        #expect(lines([Span("1", .up)], theme: theme)[1].hasPrefix("\u{1B}[\(code)m1"))
    }

    @Test(arguments: [
        "a | bash=/bin/x", "--", "---", "~~~", "a~~~~b", ":mushroom:", #""it's""#, #"\n\t\\ \"#, #"\e[31mx"#, "  a  ",
    ])
    func aLabelStaysText(label: String) throws {
        let all = lines([Span(label)], tickers: [ticker(try quote(), label: label)])
        try #require(all.count == 4)
        let expected = label.replacing("|", with: "│")
        #expect(shown(all[1]) == expected)
        #expect(shown(all[3]).hasPrefix(expected))
        for line in [all[1], all[3]] {
            #expect(!line.hasPrefix("--"))
            #expect(!line.contains("~~~"))
            #expect(line.cut(at: "|")?.after.hasPrefix(String(Self.parameters.dropFirst(2))) == true)
        }
    }

    @Test func spansDoNotAddUpToAReset() {
        #expect(!lines([Span("~~"), Span("~", Style(bold: true))])[1].contains("~~~"))
    }

    @Test func eachRowOpensItsSymbolButForTheCountOfTheRest() throws {
        let tickers = try (1...82).map { ticker(try quote("S\($0)")) }
        let menu = Array(lines(tickers: tickers).dropFirst(3))
        try #require(menu.count == 80)
        for (row, ticker) in zip(menu.dropLast(), tickers) {
            #expect(shown(row).words.prefix(2) == [ticker.label, "$336.64"])
            #expect(row.hasSuffix(" --clicked \(ticker.symbol.clickToken)\""))
        }
        #expect(shown(menu[79]) == "and 3 more")
        #expect(menu[79].hasSuffix(Self.parameters))
    }

    @Test func anEmptyMenuOffersASearchAndNamesAProblem() {
        let menu = lines(problem: .config).dropFirst(3)
        #expect(menu.map(shown) == ["Search for a symbol", "!config: run tickline doctor"])
        #expect(menu.map { $0.contains("browse --window") } == [true, false])
    }
}
