import Formats
import Prices
import Providers
import Research
import Snapshot

extension Command {
    static var show: Command {
        Command(
            name: "show", operands: "SYM", operandCount: 1...1, completion: .favorites,
            summary: "show a chart, figures and headlines",
            options: [.range, .sma, .volumeByPrice, .more, .json, .ascii, .locale],
            example: "tickline show AAPL --range 6mo"
        ) { invocation, world in
            let symbol = try invocation.symbol(invocation.operands[0])
            let options = try DetailOptions(invocation)
            let output = try Output(needingSettings: invocation, world).forCharts
            let inputs = Inputs(world)
            let isFavorite = try inputs.checkedFavorites().symbols().contains(symbol)
            let loader = DetailLoader(symbol, fetcher: output.fetcher)
            let jobs = [loader.history(range: options.range)] + loader.otherParts
            var detail = Detail()
            for fill in output.waiting(forEachOf: jobs, { $0() }) { fill(&detail) }

            let now = world.now
            let snapshot = Snapshot(of: [symbol], settings: output.settings, from: inputs)
            let ticker = snapshot.ticker(symbol, at: now)
            world.warn(snapshot.portfolios.faults)
            output.warnOfRefusedPrices(to: [ticker])
            let hasAnything =
                detail.history?.value != nil
                || (ticker.state != .unknown && (detail.about?.value != nil || detail.news?.value?.isEmpty == false))
            if ticker.reading == nil, ticker.position == nil, !hasAnything {
                guard ticker.state == .unknown else {
                    throw Problem.lookUp("nothing could be fetched for \(symbol.text)", detail.history?.problem)
                }
                throw Problem("unknown symbol \(symbol.text)", remedy: output.suggestions(for: symbol))
            }
            let view = DetailView(
                ticker, detail: detail, options: options, isFavorite: isFavorite,
                priceCredit: world.network.catalog().credit(for: ticker),
                buyingHint: snapshot.portfolios.suggestsPaperTrades ? "tickline buy \(symbol.text.shellWord) 1" : nil,
                viewport: output.viewport)
            try output.print(view.lines, json: detail.json(ticker, options: options, isFavorite: isFavorite))
        }
    }
}

extension DetailOptions {
    init(_ invocation: Invocation) throws {
        self.init()
        if let text = invocation[.range] {
            range = try invocation.choice(text, "range", among: ChartRange.allCases, name: \.rawValue)
        }
        averageLength = try invocation.integer(.sma, from: 0, to: 10_000)
        showsVolumeByPrice = try invocation[.volumeByPrice].map(invocation.isOn)
        showsWholeAbout = invocation.has(.more)
    }
}
