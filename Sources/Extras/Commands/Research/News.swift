import Formats
import Research
import Store

extension Command {
    static var news: Command {
        Command(
            name: "news", operands: "SYM", operandCount: 1...1, completion: .favorites,
            summary: "list the newest headlines",
            options: [.open, .share, .json, .ascii], example: "tickline news AAPL --open 1"
        ) { invocation, world in
            let symbol = try invocation.symbol(invocation.operands[0])
            let toOpen = try invocation.integer(.open, from: 1, to: 1_000)
            let toShare = try invocation.integer(.share, from: 1, to: 1_000)
            guard toOpen == nil || toShare == nil else {
                throw invocation.error("--open and --share cannot be used together")
            }
            let output = try Output(needingSettings: invocation, world)
            let loader = DetailLoader(symbol, fetcher: output.fetcher)
            if QuoteCache(home: world.home)[symbol] == nil { _ = output.fetch([symbol], isForced: false) }
            let finding = output.waiting { loader.headlines() }
            guard let headlines = finding.value else {
                throw Problem.lookUp("no news could be fetched", finding.problem)
            }
            guard let number = toOpen ?? toShare else {
                return try output.print(NewsView(finding).lines(on: output.viewport), json: NewsView(finding).json)
            }
            try output.open(try headlines.link(number: number, toShare: toShare != nil))
        }
    }

    static var open: Command {
        Command(
            name: "open", operands: "SYM", operandCount: 1...1, completion: .favorites,
            summary: "open the quote's page in the browser",
            example: "tickline open AAPL"
        ) { invocation, world in
            try Output(invocation, world).open(
                try invocation.symbol(invocation.operands[0]).webPage())
        }
    }
}

extension Output {
    fileprivate func open(_ address: WebAddress) throws {
        try address.openInBrowser(of: world.environment)
        try print("Opened " + address.text)
    }
}
