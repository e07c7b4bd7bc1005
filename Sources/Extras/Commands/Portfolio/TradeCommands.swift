import Formats
import Money
import Paper
import Prices
import Spans

extension Command {
    static var buy: Command { trading(.buy, completion: .favorites) }
    static var sell: Command { trading(.sell, completion: .positions) }

    private static func trading(_ side: Trade.Side, completion: Completion) -> Command {
        // SHARES may be missing here, so that its absence is refused in the same words as any invalid amount.
        Command(
            name: side.rawValue, operands: "SYM SHARES", operandCount: 1...2, completion: completion,
            summary: "\(side.rawValue) on paper at the current price",
            options: [.price, .dryRun, .json, .ascii, .locale],
            example: "tickline \(side.rawValue) AAPL 2.5"
        ) { typed, world in
            let symbol = try typed.symbol(typed.operands[0])
            let output = try Output(needingSettings: typed, world)
            let invocation = try output.settlingNumbers(in: typed)
            let typedShares = TypedAmount(invocation.operands.dropFirst().first ?? "", named: "SHARES")
            let typedPrice = invocation[.price].map { TypedAmount($0, named: Option.price.flag) }
            let (shares, price) = (try typedShares.shares(to: side), try typedPrice?.price())
            let desk = TradeDesk(output.fetcher)
            let trade = try output.waiting {
                Result { try desk.freshTrade(side, symbol, shares: shares, price: price) }
            }.get()
            let isDryRun = invocation.has(.dryRun)
            let viewport = output.viewport
            let cash = try desk.execute(trade, isDryRun: isDryRun, writingSums: viewport.cash)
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
