import Formats
import Money
import Paper
import Prices
import Spans

extension Command {
    private static let portfolioActions = ["history", "move", "reset"]

    static var portfolio: Command {
        Command(
            name: "portfolio", operands: "[history | move SYM POSITION | reset [CASH]]", operandCount: 0...3,
            completion: .words { portfolioActions },
            summary: "show the paper portfolio, or list, reorder or reset it",
            options: [.json, .ascii, .locale], example: "tickline portfolio reset 50000"
        ) { invocation, world in
            let output = try Output(needingSettings: invocation, world)
            guard let word = invocation.operands.first else { return try showPortfolio(output) }
            let action = try invocation.choice(word, "action", among: portfolioActions, name: \.self)
            let operands = Array(invocation.operands.dropFirst())
            switch (action, operands.count) {
            case ("history", 0): try showTrades(output)
            case ("move", 2): try movePosition(try invocation.symbol(operands[0]), to: operands[1], invocation, output)
            case ("reset", 0...1): try resetPortfolio(cash: operands.first, output)
            default: throw invocation.error("expected: portfolio " + invocation.command.operands)
            }
        }
    }

    private static func showPortfolio(_ output: Output) throws {
        let snapshot = output.freshSnapshot(of: [])
        if let fault = snapshot.portfolios.ledgerFault { throw fault }
        let view = snapshot.portfolioView(at: output.world.now)
        try output.print(view.lines(on: output.viewport), json: view.json)
    }

    private static func showTrades(_ output: Output) throws {
        let file = output.world.home.ledgerFile
        let ledger = try file.load(at: output.world.now)
        if let line = ledger.tornLine {
            output.world.warn([file.file.fault(Problem(line: line, "a trade that was cut short is left out"))])
        }
        try output.print(
            PortfolioView.history(of: ledger.trades, on: output.viewport),
            json: .array(ledger.trades.map { JSON(["time": JSON(seconds: $0.time)]).merging($0.json) }))
    }

    private static func movePosition(_ symbol: Symbol, to text: String, _ invocation: Invocation, _ output: Output)
        throws
    {
        let now = output.world.now
        var place = 0
        try output.world.home.ledgerFile.edit(at: now) { ledger in
            guard ledger.account[symbol] != nil else { throw TradeRefusal.notHeld(symbol) }
            place = try invocation.place(text, among: ledger.account.held.count)
            try ledger.move(symbol, to: place, at: now)
        }
        try output.print(
            [[Span("Moved \(symbol.text) to position \(place)")]],
            json: JSON(["symbol": .string(symbol.text), "position": JSON(place)]))
    }

    private static func resetPortfolio(cash text: String?, _ output: Output) throws {
        let typed = text.map { TypedAmount($0, named: "CASH") }
        let cash = try typed?.cash(in: output.viewport.numbers) ?? PaperAccount.startingCash
        let backup = try output.world.home.ledgerFile.reset(cash: cash, at: output.world.now)
        var lines = ["The paper portfolio starts again with \(output.viewport.cash(cash))."]
        if let backup { lines.append("The old ledger is kept as " + backup) }
        try output.print(
            lines.map { [Span($0)] }, json: JSON(["cash": JSON(cash), "backup": JSON(orNull: backup)]))
    }
}
