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
            let lots = try world.home.holdingsFile.load().holdings(in: account)?.lots ?? []
            let snapshot = output.freshSnapshot(of: [])
            output.learnSplits(of: lots)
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

extension Output {
    /// Checking a symbol for splits takes a request.
    private static let mostSymbolsCheckedForSplits = 100

    /// Asks which splits have come since the lots were last right, and enters them in the book.
    func learnSplits(of lots: [Lot]) {
        let symbols = lots.compactMap(\.subject.symbol).withoutRepeats
        let snapshot = Snapshot(of: symbols, settings: settings, from: Inputs(world))
        let saved = world.clock.date(at: world.home.holdingsFile.file.stamp?.modified ?? 0)
        let earliest = Dictionary(lots.map { ($0.subject.symbol, $0.date ?? saved) }, uniquingKeysWith: min)
        let dated = symbols.map { (symbol: $0, since: earliest[$0] ?? saved) }.filter {
            $0.since < world.today && snapshot.quote(of: $0.symbol)?.canSplit == true
        }
        let checked = Array(dated.prefix(Self.mostSymbolsCheckedForSplits))
        let researcher = fetcher.researcher
        let findings = waiting(forEachOf: checked) { researcher.splits(of: $0.symbol, since: $0.since) }
        var book = SplitBook(home: world.home)
        let now = world.now
        do {
            try book.update(in: world.home) { book in
                for (row, finding) in zip(checked, findings) {
                    // A split that is still to come has not reached the price yet.
                    book.add((finding.value ?? []).filter { $0.time <= now }, of: row.symbol)
                }
            }
        } catch {
            world.warn("a split was found, but could not be noted: \(error)")
        }
        guard !world.network.isOffline else { return }
        if let problem = findings.first(where: { $0.value == nil && $0.problem != nil })?.problem {
            world.warn("splits could not be checked: " + problem)
        } else if dated.count > checked.count {
            world.warn("only \(checked.count) symbols were checked for splits; name an --account to check its own")
        }
    }
}
