import Formats
import Import
import Prices

extension Command {
    static var importing: Command {
        Command(
            name: "import", operands: "FILE", operandCount: 1...1, completion: .files,
            summary: "read a broker's positions or a watchlist; - is standard input",
            options: [.account, .listing, .currency, .dryRun, .json, .ascii, .locale],
            example: "tickline import positions.csv --account broker"
        ) { invocation, world in
            let account = try invocation.account() ?? "imported"
            let output = Output(invocation, world, settings: try world.settings())
            let file = try world.importedFile(at: invocation.operands[0])
            let choices = try invocation.importChoices(for: file)
            let earlier = file.holdsAnything ? try world.holdingsFile.load().rows(in: account) : []
            let plan = output.waiting { [fetcher = output.fetcher] in
                ImportPlan(file, choices: choices, replacing: earlier, fetcher: fetcher)
            }
            let preview = ImportPreview(plan, account: account, replacedCount: earlier.count)
            try output.print(preview.lines(on: output.viewport), json: preview.json)
            guard !plan.lots.isEmpty || !plan.favorites.isEmpty else { throw Problem("nothing could be imported") }
            guard !invocation.has(.dryRun) else { return try output.printUnlessJSON("Nothing was changed.") }
            guard try output.confirms("Import this?") else { throw Problem("nothing was imported") }
            try output.printUnlessJSON(try world.apply(plan, to: account))
        }
    }
}

extension Invocation {
    fileprivate func importChoices(for file: ImportedFile) throws(UsageError) -> ImportPlan.Choices {
        var listings: [String: Symbol] = [:]
        for pair in all(.listing) {
            guard let (text, name) = pair.cut(at: "=") else {
                throw error("--as takes TEXT=SYMBOL, not \(pair.quoted)")
            }
            guard file.items.contains(where: { $0.written.equalsIgnoringCase(text.trimmed) }) else {
                let hint = Spelling.hint(for: text, among: file.items.map(\.written))
                throw error("the file has no symbol or ISIN \(text.quoted)\(hint.printable)")
            }
            listings[text.trimmed.asciiUppercased] = try symbol(name)
        }
        let currency = self[.currency].flatMap { Currency.typed($0.trimmed) }
        if let text = self[.currency], currency == nil {
            throw error("--currency takes a code like EUR, not \(text.quoted)")
        }
        return ImportPlan.Choices(listings: listings, currency: currency)
    }
}
