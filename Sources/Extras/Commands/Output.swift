import Formats
import Posix
import Prices
import Providers
import Refresher
import Research
import Settings
import Snapshot
import Spans
import Store
import Views
import World

/// The output of every command but the line: coloured on a terminal, plain in a pipe, or JSON.
struct Output {
    let world: World
    let settings: Settings
    let wantsJSON: Bool
    private(set) var presentation: Presentation

    init(_ invocation: Invocation, _ world: World, settings: Settings = Settings()) {
        self.world = world
        self.settings = settings
        wantsJSON = invocation.has(.json)
        let hasStyles = world.streams.output.isTerminal && world.environment["TERM"] != "dumb"
        let theme = world.environment["NO_COLOR"] == nil ? settings.theme : Theme(name: "mono")
        var style = settings.tickerStyle(
            locale: invocation[.locale], isASCII: invocation.has(.ascii), in: world.environment)
        style.hidesAmounts = Inputs(world).display.hidesAmounts
        presentation = Presentation(
            style: style, theme: hasStyles ? theme : nil,
            notice: world.simulation?.notice)
    }

    /// For a command that cannot do its job with broken settings.
    init(needingSettings invocation: Invocation, _ world: World) throws(Problem) {
        let file = Inputs(world).settingsFile
        if let fault = file.fault { throw fault }
        world.warn(file.warnings)
        self.init(invocation, world, settings: file.settings)
    }

    /// A copy whose theme has the terminal's background colour, for tinting charts. Without true colour, it is
    /// unchanged.
    var forCharts: Output {
        guard presentation.theme != nil, !wantsJSON, ["truecolor", "24bit"].contains(world.environment["COLORTERM"])
        else {
            return self
        }
        var output = self
        output.presentation.theme?.background = Descriptor.terminalBackground().flatMap(Color.init)
        return output
    }

    var viewport: Viewport {
        presentation.viewport(size: world.streams.output.descriptor?.terminalSize, clock: world.clock)
    }
    var fetcher: Fetcher { Fetcher(world, settings: settings) }

    func print(_ lines: [[Span]], json: @autoclosure () -> JSON) throws {
        guard wantsJSON else { return try print(lines) }
        let json = json()
        let tag = world.simulation?.tag
        let marked = json.array.map { rows in JSON.array(rows.map { $0.flagged(tag) }) } ?? json.flagged(tag)
        try world.streams.output.send(marked.text + "\n")
    }

    func print(_ lines: [[Span]]) throws {
        guard !lines.isEmpty else { return }
        let all = lines + presentation.noticeLines(on: viewport)
        try world.streams.output.send(all.map { presentation.encode($0) + "\n" }.joined())
    }

    /// Prints only in the demo, so that a command that is usually silent still shows the demo's watermark.
    func printIfWatermarked(_ text: String) throws {
        if world.simulation != nil { try print(text) }
    }

    /// For a remark after a report. It is left out of JSON output, which it would spoil.
    func printUnlessJSON(_ text: String) throws {
        if !wantsJSON { try print(text) }
    }

    func print(_ text: String) throws { try print(text.parts(around: "\n").map { [Span($0)] }) }
}

extension Output {
    static let searchAdvice = "Try: tickline search NAME"

    /// What to try instead of a symbol that no provider knows.
    func suggestions(for symbol: Symbol) -> String {
        let researcher = fetcher.researcher
        var results = waiting { researcher.search(symbol.text) }.value ?? []
        // The commonest slip is an index without its caret.
        if let index = Symbol("^" + symbol.text), index.defaultLabel != index.text,
            !results.contains(where: { $0.symbol == index })
        {
            results.insert(SearchResult(symbol: index, name: index.defaultLabel, exchange: nil, type: "Index"), at: 0)
        }
        let others = Array(results.filter { $0.symbol != symbol }.prefix(5))
        let lines = SearchView(others, favorites: []).lines(on: viewport)
        return lines.isEmpty ? Self.searchAdvice : "Did you mean:\n" + lines.map(\.text).joined(separator: "\n")
    }

    /// Refuses a bare cost or level that may be in pounds or in pence, while no provider gives a price to check it by.
    func refuseBareSum(for symbol: Symbol) throws {
        guard symbol.mayBeInMinorUnit, !world.network.isOffline, QuoteCache(home: world.home)[symbol]?.quote == nil
        else {
            return
        }
        throw Problem(
            "\(symbol.text) has no price to check that sum's unit by; nothing was changed", remedy: "Try again later.")
    }

    /// Refuses a symbol that no provider knows, since an alert or a total would wait for its price for ever.
    func check(_ symbol: Symbol) throws {
        guard !symbol.isSeries else { return }
        let report = fetch([symbol], isForced: true)
        guard QuoteCache(home: world.home)[symbol]?.quote == nil else { return }
        guard report.unknown.contains(symbol) else {
            return world.warn("\(symbol.text) could not be checked: \(report.cause(for: symbol))")
        }
        throw Problem("unknown symbol \(symbol.text); nothing was changed", remedy: suggestions(for: symbol))
    }
}
