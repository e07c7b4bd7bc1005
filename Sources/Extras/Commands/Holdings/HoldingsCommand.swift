import Formats
import Money
import Prices
import Spans
import Store
import Views

extension Command {
    static var holdings: Command {
        Command(
            name: "holdings", summary: "show what you own, with its value, day and gain",
            options: [.account, .json, .ascii, .locale], example: "tickline holdings --account broker"
        ) { invocation, world in
            let output = Output(invocation, world, settings: try world.settings())
            let document = try world.holdingsFile.load()
            let account = invocation[.account]?.trimmed
            let part = try account.map(document.holdings(inExisting:)) ?? document.holdings
            let snapshot = output.freshSnapshot(of: [])
            guard let part, let view = snapshot.holdingsView(of: part, at: world.now) else {
                let advice = "Nothing is held. Try: tickline hold AAPL 10 --cost 150, or tickline import FILE"
                return try output.print([[Span(advice, .muted)]], json: HoldingsView.emptyJSON)
            }
            var viewport = output.viewport
            // A pipe has no width to fit, so the table is never split in two.
            if !world.streams.output.isTerminal { viewport.width = Limits.width }
            try output.print(view.lines(on: viewport, title: account ?? Symbol.holdings.defaultLabel), json: view.json)

            let review = HoldingsReview(part.lots, quote: snapshot.quote(of:))
            let grouped = document.doubtfulNumbers(for: viewport.numbers)
            output.warnOfObjections(to: view.positions)
            world.warn((grouped + review.costsInAnotherUnit).map(world.holdingsFile.fault))
            if let skipped = document.skippedByImport { world.warn([world.holdingsFile.file.fault(skipped)]) }
            output.warnOfSplits(review)
        }
    }
}

extension HoldingsDocument {
    fileprivate func holdings(inExisting account: String) throws -> Portfolio? {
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

extension Output {
    fileprivate func warnOfSplits(_ review: HoldingsReview) {
        let dated = review.symbolsThatMayHaveSplit(at: world.now)
        let checked = dated.prefix(HoldingsReview.mostSymbolsCheckedForSplits)
        let researcher = fetcher.researcher
        let findings = waiting(forEachOf: Array(checked)) { researcher.splits(of: $0.symbol, since: $0.since) }
        for (row, finding) in zip(checked, findings) {
            let warnings = review.warnings(
                about: finding.value ?? [], of: row.symbol, hidingAmounts: presentation.style.hidesAmounts)
            world.warn(warnings.map(world.holdingsFile.file.fault))
        }
        guard !world.network.isOffline else { return }
        if let problem = findings.first(where: { $0.value == nil && $0.problem != nil })?.problem {
            world.warn("splits could not be checked: " + problem)
        } else if dated.count > checked.count {
            world.warn("only \(checked.count) symbols were checked for splits; name an --account to check its own")
        }
    }
}
