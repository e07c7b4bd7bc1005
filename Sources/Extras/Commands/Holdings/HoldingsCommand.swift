import Formats
import Money
import Prices
import Snapshot
import Spans
import Store
import Views

extension Command {
    static var holdings: Command {
        Command(
            name: "holdings", summary: "show what you own, with its value, day and gain",
            options: [.account, .json, .ascii, .locale], example: "tickline holdings --account broker"
        ) { invocation, world in
            let output = try Output(needingSettings: invocation, world)
            let account = invocation[.account]?.trimmed
            // A fault in the file or the account's name is told before any wait for the network.
            _ = try world.home.holdingsFile.load().holdings(in: account)
            let snapshot = output.freshSnapshot(of: [])
            let document = try Inputs(world).holdings.get()
            let part = try document.holdings(in: account)
            guard let part, let view = snapshot.holdingsView(of: part, at: world.now) else {
                let advice = "Nothing is held. Try: tickline hold AAPL 10 --cost 150, or tickline import FILE"
                return try output.print([[Span(advice, .muted)]], json: HoldingsView.emptyJSON)
            }
            var viewport = output.viewport
            // A pipe has no width to fit, so the table is never split in two.
            if !world.streams.output.isTerminal { viewport.width = Limits.width }
            try output.print(view.lines(on: viewport, title: account ?? Symbol.holdings.defaultLabel), json: view.json)

            let doubts = part.lots.doubtsAboutUnits(quote: snapshot.quote(of:))
            let grouped = document.doubtfulNumbers(for: viewport.numbers)
            output.warnOfRefusedPrices(to: view.positions)
            world.warn((grouped + doubts).map(world.home.holdingsFile.fault))
            if let skipped = document.skippedByImport { world.warn([world.home.holdingsFile.file.fault(skipped)]) }
            for spinOff in part.unsettledSplits where !spinOff.hasSplit {
                world.warn(snapshot.problem(of: spinOff).sentences.joined(by: " "))
            }
        }
    }
}

extension HoldingsDocument {
    /// A nil account gives all the holdings.
    fileprivate func holdings(in account: String?) throws -> Portfolio? {
        guard let account else { return holdings }
        guard accounts.contains(where: { Heading.isSame($0, account) }) else {
            throw Problem(
                "there is no account \(account.quoted)\(Spelling.hint(for: account, among: accounts))",
                remedy: "'tickline hold SYM SHARES --account NAME' makes one.")
        }
        do { return try Portfolio(rows(in: account)) } catch {
            throw Problem("the account \(account.quoted) comes to more than can be held")
        }
    }
}
