import Formats
import Hosts
import Prices
import Spans
import Testing

@testable import Line
@testable import Support

@Suite(.bounded)
struct LayoutTests {
    private func tickers(_ names: String...) throws -> [Ticker] { try names.map { ticker(try quote($0)) } }

    private func pages(_ tickers: [Ticker], width: Int? = nil, format: String? = nil) throws -> [String] {
        var layout = Layout()
        layout.width = width
        layout.template = try format.map(Template.init)
        var steadiness: Steadiness?
        return layout.pages(of: tickers, style: TickerStyle(), now: monday, steadiness: &steadiness).map(\.text)
    }

    @Test(arguments: [
        ("full", "AAPL $336.64 ▼1.11%"), ("Compact", "AAPL 336.64▼"), ("{symbol}: {change}", "AAPL: -$3.78"),
        ("{label} {name}  {shares} {price}", "AAPL $336.64"), ("{name} {number}", "336.64"),
        ("{{{number}}}", "{336.64}"),
        ("{spark}", "▁▂▃▄▅▆▇█"),
    ])
    func templates(format: String, expected: String) throws {
        var quote = try quote()
        quote.spark = Quote.spark(of: (0...16).map { (Double($0), Double($0)) })
        #expect(try pages([ticker(quote)], format: format) == [expected])
    }

    @Test(arguments: [
        ("100", "A 100.00"), ("99.97", "A 99.97 ▼"), ("100.99", "A 100.99 ▲"), ("101", "A 101.00 ▲1.0%"),
        ("103.249", "A 103.25 ▲3.2%"), ("94.25", "A 94.25 ▼5.8%"), ("1500", "A 1,500.0 ▲1,400.0%"),
    ])
    func briefGivesTheSizeOfAMoveFromOnePercent(price: String, expected: String) throws {
        #expect(try pages([ticker(try quote("A", price, close: "100"))], format: "brief") == [expected])
    }

    @Test(arguments: [
        ("A", "336.64", "USD", "336.64"), ("^A", "6910.39", "USD", "6,910.4"), ("A", "97208.49", "USD", "97,208"),
        ("A=X", "1.15924", "USD", "1.1592"), ("A=X", "157.1234", "JPY", "157.12"), ("A.L", "1545.2", "GBp", "1,545.2p"),
        ("A", "712345.67", "USD", "712,346"), ("A", "999.996", "USD", "1,000.0"), ("A", "9999.96", "USD", "10,000"),
        ("A", "0.0000957", "USD", "0.0000957"), ("A", "-1037.63", "USD", "-1,037.6"), ("A", "7", "USD", "7.00"),
    ])
    func briefShowsFiveDigits(name: String, price: String, currency: String, expected: String) throws {
        let ticker = ticker(try quote(name, price, close: nil, currency: currency), label: "A")
        #expect(try pages([ticker], format: "brief") == ["A " + expected])
    }

    @Test func decimalsThatTheUserSetWinOverFiveDigits() throws {
        let quote = try quote("A", "97208.49", close: nil)
        let ticker = Ticker(quote.symbol, entry: .quote(quote), at: monday, decimals: 2)
        #expect(try pages([ticker], format: "brief") == ["A 97,208.49"])
    }

    @Test(arguments: [("6910.41", "6,910.4"), ("6910.34", "6,910[.4]"), ("6910.45", "6,910{.4}")])
    func changedDigitsAreJudgedByTheTextOnShow(earlier: String, expected: String) throws {
        let ticker = ticker(try quote("A", "6910.39", from: earlier))
        #expect(Fields(ticker, style: TickerStyle(), now: monday)[.short].marked == expected)
    }

    @Test func aMoveIsTheProvidersOwnFigureAndFollowsTheLocale() throws {
        var given = try quote("A", "0.01", close: "0.01")
        given.changePercent = try amount("-4.449")
        let style = TickerStyle(numbers: NumberStyle(locale: "de_DE"))
        #expect(Fields(ticker(given), style: style, now: monday)[.move].marked == "{▼4,4%}")
        #expect(try pages([ticker(try quote("A", close: nil))], format: "brief") == ["A 336.64"])
    }

    @Test func anUnknownFieldListsTheKnownOnes() {
        let message = #expect(throws: Problem.self) { try Template("{prise}") }?.cause ?? ""
        #expect(message.hasPrefix("unknown field 'prise'; did you mean 'price'? Known: label, symbol, name, price,"))
        #expect(throws: Problem.self) { try Template("{price") }
        #expect(throws: Problem.self) { try Template("compat") }
    }

    @Test func briefIsUsedIfItShowsEverything() throws {
        let two = try tickers("A", "B")
        #expect(try pages(two, width: 34) == ["A $336.64 ▼1.11%  B $336.64 ▼1.11%"])
        #expect(try pages(two, width: 33) == ["A 336.64 ▼1.1%  B 336.64 ▼1.1%"])
        #expect(try pages(two, width: 29) == ["A 336.64 ▼1.1%  »1", "B 336.64 ▼1.1%  »1"])
        #expect(try pages(two, width: 33, format: "full") == ["A $336.64 ▼1.11%  »1", "B $336.64 ▼1.11%  »1"])
    }

    @Test func briefIsUsedWhereFullWouldLoseAField() throws {
        #expect(try pages(tickers("A", "B"), width: 14) == ["A 336.64 ▼1.1%", "B 336.64 ▼1.1%"])
    }

    @Test(arguments: [
        (30, "AAPL $336.64 ▼1.11% 7m"), (21, "AAPL 336.64 ▼1.11% 7m"), (20, "AAPL 336.64 ▼ 7m"),
        (15, "AAPL ▼1.1% 7m"), (12, "AAPL ▼ 7m"), (8, ""),
    ])
    func aWideTickerKeepsItsLabelAndState(width: Int, expected: String) throws {
        let stale = ticker(try quote(at: monday - 7 * minute))
        #expect(
            try pages([stale], width: width, format: "{label} {price} ({change}) {arrow}{percent}{state}") == [expected]
        )
    }

    @Test(arguments: [
        ("{symbol} {name} {price}", 8, "AAPL ▼"), ("Fruit: {price} {change}", 13, "Fruit: 336.64"),
        ("Fruit: {price}", 12, ""), ("{price} {change}", 6, "336.64"),
    ])
    func whateverNamesATickerIsKept(format: String, width: Int, expected: String) throws {
        #expect(try pages([ticker(try quote())], width: width, format: format) == [expected])
    }

    @Test(arguments: [("abc▲€…", 6), ("トヨタ", 6), ("￥円", 4), ("🚀", 2), ("👨‍👩‍👧", 2), ("🇯🇵", 2), ("❤️", 2), ("e\u{301}", 1)])
    func cells(text: String, width: Int) { #expect(text.cellWidth == width) }

    @Test func barsRotateAndPadButPromptsDoNot() throws {
        let tickers = try tickers("A", "LONGER")
        func lines(_ host: Hosts.Host) -> [String] {
            let pages = host.pages(isFollowing: false, rotateSeconds: 8)
            var composer = LineComposer(
                style: TickerStyle(), layout: Layout(width: 24), pages: pages, isFollowing: false)
            return [0, 7, 8, 16].map { composer.frame(of: tickers, now: monday + $0).spans.text }
        }
        let (first, second) = ("A 336.64 ▼1.1%  »1     ", "LONGER 336.64 ▼1.1%  »1")
        #expect(lines(.tmux) == [first, first, second, first])
        #expect(Set(lines(.zsh) + lines(.ansi)) == ["A 336.64 ▼1.1%  »1"])
    }

    @Test func aPageTurnedByHandGetsAWholeTurn() {
        let turner = PageTurner().turned(by: -1, at: 7, every: 8)
        #expect([7, 14.9, 15].map { turner.index(of: 3, at: $0, every: 8) } == [2, 2, 0])
        #expect(turner.nextTurn(after: 9, every: 8) == 15)
        #expect(turner.index(of: 3, at: 1e6, every: 0) == 2)
    }

    @Test func aStreamNeverShrinks() throws {
        let pages = Hosts.Host.polybar.pages(isFollowing: true, rotateSeconds: 8)
        var composer = LineComposer(style: TickerStyle(), layout: Layout(), pages: pages, isFollowing: true)
        let lines = try ["100.02", "99.98"].map {
            composer.frame(of: [ticker(try quote("A", $0, close: "90.9"))], now: monday).spans.text
        }
        #expect(lines == ["A $100.02 ▲10.03%", "A $99.98 ▲9.99%  "])
    }

    @Test func withRotateEachPromptShowsThePageReachedButAWaitingOneStays() throws {
        let rig = try Rig(favorites: "A BB", settings: #"{"rotateSeconds":8}"#, at: monday)
        func prompt() -> String {
            rig.command("--for", "zsh", "--rotate", "--width", "4", "--format", "{label}").output
        }
        for name in ["A", "BB"] { rig.feed(name, "1") }
        var prompts = [prompt()]
        rig.now += 8
        prompts.append(prompt())
        rig.command("next")
        #expect(prompts + [prompt()] == ["A\n", "BB\n", "A\n"])

        let pages = Hosts.Host.zsh.pages(isFollowing: true, rotates: true, rotateSeconds: 8)
        var composer = LineComposer(style: TickerStyle(), layout: Layout(width: 16), pages: pages, isFollowing: true)
        let two = try tickers("A", "B")
        #expect([8, 16].map { composer.frame(of: two, now: monday + $0).spans.text.prefix(1) } == ["B", "B"])
    }
}
