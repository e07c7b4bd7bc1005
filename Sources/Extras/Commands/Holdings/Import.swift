import Engine
import Formats
import Portfolio
import Posix
import Prices
import Spans
import Store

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
            let preview = ImportPreview(plan: plan, account: account, replacedCount: earlier.count)
            try output.print(preview.lines(on: output.viewport), json: preview.json)
            guard !plan.rows.isEmpty || !plan.favorites.isEmpty else { throw Problem("nothing could be imported") }
            guard !invocation.has(.dryRun) else { return try output.printUnlessJSON("Nothing was changed.") }
            guard try output.confirms("Import this?") else { throw Problem("nothing was imported") }
            try output.printUnlessJSON(try world.apply(plan, to: account))
        }
    }
}

extension ImportedFile {
    fileprivate var holdsAnything: Bool { !cash.isEmpty || items.contains { $0.shares != nil } }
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

extension World {
    fileprivate func importedFile(at path: String) throws -> ImportedFile {
        let name = path == "-" ? "standard input" : path
        let bytes: [UInt8]
        do { bytes = try (path == "-" ? streams.input : OpenFile(path)).readAll(limit: Limits.importBytes) } catch {
            throw Problem("\(name): \(error.cause)")
        }
        let file: ImportedFile
        do { file = try ImportedFile(bytes) } catch {
            let place = name + (error.line.map { ":\($0)" } ?? "")
            throw Problem("\(place): \(error.cause); nothing was imported", remedy: error.remedy.map(Help.sentence))
        }
        let heldCount = file.items.count { $0.shares != nil }
        guard heldCount <= Limits.holdingsRows, file.items.count - heldCount <= Limits.symbols else {
            throw Problem("\(name): it has over \(Limits.symbols) symbols; nothing was imported")
        }
        return file
    }

    /// Says what was done.
    fileprivate func apply(_ plan: ImportPlan, to account: String) throws -> String {
        var report: [String] = []
        if !plan.rows.isEmpty {
            var replaces = false
            var copy: String?
            try holdingsFile.edit { document in
                replaces = document.accounts.contains { HoldingsDocument.isSame($0, account) }
                try document.replace(account: account, with: plan.section)
            } beforeSaving: {
                if replaces { copy = try holdingsFile.file.keepCopy(named: "holdings", at: now) }
            }
            report.append("[\(account)] now has \(counted(plan.rows.count, "row")); 'tickline holdings' shows them.")
            if let copy { report.append("The earlier holdings are kept as " + copy) }
        }
        if !plan.favorites.isEmpty { report.append("Added \(counted(try addFavorites(of: plan), "favorite")).") }
        return report.joined(by: "\n")
    }

    /// Gives how many were new.
    private func addFavorites(of plan: ImportPlan) throws -> Int {
        func group(of placed: ImportPlan.Placed) -> String? {
            placed.item.group.flatMap { Favorites.isValid(group: $0) ? $0 : nil }
        }
        var count = 0
        try favoritesFile.edit { favorites in
            var rest = plan.favorites[...]
            while let first = rest.first {
                let run = rest.prefix { group(of: $0) == group(of: first) }
                let present = Set(favorites.symbols(in: group(of: first)))
                let new = run.map(\.symbol).withoutRepeats.filter { !present.contains($0) }
                favorites.add(new, to: group(of: first))
                count += new.count
                rest = rest.dropFirst(run.count)
            }
        }
        return count
    }
}
