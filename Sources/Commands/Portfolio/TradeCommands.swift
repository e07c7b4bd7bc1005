import Engine
import Formats
import Portfolio
import Prices
import Spans

extension Command {
    static var buy: Command { trading(.buy, completion: .favorites) }
    static var sell: Command { trading(.sell, completion: .positions) }

    private static func trading(_ side: Trade.Side, completion: Completion) -> Command {
        // A missing amount is refused in the same words as any other that is not valid.
        Command(
            name: side.rawValue, operands: "SYM SHARES", operandCount: 1...2, completion: completion,
            summary: "\(side.rawValue) on paper at the current price",
            options: [.price, .dryRun, .json, .ascii, .locale],
            example: "tickline \(side.rawValue) AAPL 2.5"
        ) { invocation, world in
            let symbol = try invocation.symbol(invocation.operands[0])
            let shares = try Trade.shares(from: invocation.operands.dropFirst().first ?? "", side: side)
            let price = try invocation[.price].map { text in
                guard let price = Amount(text), price > .zero else { throw TradeRefusal.invalidAmount }
                return price
            }
            let output = Output(invocation, world, settings: try world.settings())
            let desk = TradeDesk(output.fetcher)
            let trade = try output.waiting {
                Result { try desk.freshTrade(side, symbol, shares: shares, price: price) }
            }.get()
            let isDryRun = invocation.has(.dryRun)
            let cash = try desk.execute(trade, isDryRun: isDryRun)
            let viewport = output.viewport
            let text =
                isDryRun
                ? "Would \(side.rawValue) \(viewport.terms(of: trade)), leaving \(viewport.cash(cash))"
                : viewport.confirmation(of: trade, cashLeft: cash)
            try output.print(
                [[Span(text)]],
                json: trade.json.merging(JSON(["cash": JSON(cash), "dryRun": .bool(isDryRun)])))
        }
    }
}
