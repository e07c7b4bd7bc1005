import Formats
import Import
import Posix
import Prices

extension Command {
    static var importing: Command {
        Command(
            name: "import", operands: "FILE", operandCount: 1...1, completion: .files,
            summary: "read a broker's positions or a watchlist; - is standard input",
            options: [.account, .column, .listing, .currency, .dryRun, .json, .ascii, .locale],
            example: "tickline import positions.csv --account broker"
        ) { invocation, world in
            let account = try invocation.account() ?? "imported"
            let output = try Output(needingSettings: invocation, world)
            var columns = try invocation.columnChoices()
            // A fault in the holdings is reported below, and only if the file has any.
            columns.remembered =
                (try? world.home.holdingsFile.load()).map { ImportPlan.columns(of: account, in: $0) } ?? []
            let file = try output.importedFile(at: invocation.operands[0], columns: columns)
            let (listings, currency) = (try invocation.chosenListings(for: file), try invocation.namedCurrency())
            let earlier = file.holdsAnything ? try world.home.holdingsFile.load().rows(in: account) : []
            let progress = Guarded("")
            var fetcher = output.fetcher
            fetcher.savesPrices = !invocation.has(.dryRun)
            let plan = output.waiting(showing: progress) { [fetcher] in
                ImportPlan(file, listings: listings, currency: currency, replacing: earlier, fetcher: fetcher) {
                    step in
                    progress.update { $0 = step }
                }
            }
            let preview = plan.preview(of: account, replacedCount: earlier.count, on: output.viewport)
            try output.print(preview, json: plan.json)
            guard !plan.lots.isEmpty || !plan.favorites.isEmpty else { throw Problem("nothing could be imported") }
            guard !invocation.has(.dryRun) else { return try output.printUnlessJSON("Nothing was changed.") }
            guard try output.confirms("Import this?") else { throw Problem("nothing was imported") }
            try output.printUnlessJSON(try plan.save(to: account, in: world.home, on: world.clock))
        }
    }
}

extension Output {
    fileprivate func importedFile(at path: String, columns: ColumnChoices) throws -> ImportedFile {
        let name = path == "-" ? "standard input" : path
        let bytes: [UInt8]
        do { bytes = try (path == "-" ? world.streams.input : OpenFile(path)).readAll(limit: Limits.importBytes) } catch
        {
            throw Problem("\(name): \(error.cause)")
        }
        var interview = ColumnInterview(output: self, source: name, choices: columns)
        let file = try interview.read(bytes)
        let heldCount = file.items.count { $0.shares != nil }
        guard heldCount <= Limits.holdingsRows, file.items.count - heldCount <= Limits.symbols else {
            throw Problem("\(name): it has over \(Limits.symbols) symbols; nothing was imported")
        }
        return file
    }
}

extension Invocation {
    fileprivate func columnChoices() throws(UsageError) -> ColumnChoices {
        var columns = ColumnChoices()
        for pair in all(.column) {
            guard let (name, text) = pair.cut(at: "="), !text.trimmed.isEmpty else {
                throw error("--column takes FIELD=HEADING or FIELD=NUMBER, not \(pair.quoted)")
            }
            columns.typed[try choice(name.trimmed, "field", among: ColumnChoices.fields, name: \.rawValue)] =
                text.trimmed
        }
        return columns
    }

    fileprivate func chosenListings(for file: ImportedFile) throws(UsageError) -> [String: Symbol] {
        var listings: [String: Symbol] = [:]
        for pair in all(.listing) {
            guard let (text, name) = pair.cut(at: "=") else {
                throw error("--as takes TEXT=SYMBOL, not \(pair.quoted)")
            }
            guard file.items.contains(where: { $0.texts.contains(where: text.trimmed.equalsIgnoringCase) }) else {
                let hint = Spelling.hint(for: text, among: file.items.map(\.written))
                throw error("the file has no symbol, ISIN or name \(text.quoted)\(hint.printable)")
            }
            listings[text.trimmed.asciiUppercased] = try symbol(name)
        }
        return listings
    }

    fileprivate func namedCurrency() throws(UsageError) -> Currency? {
        guard let text = self[.currency] else { return nil }
        guard let currency = Currency.typed(text.trimmed) else {
            throw error("--currency takes a code like EUR, not \(text.quoted)")
        }
        return currency
    }
}
