import Formats
import Import
import Money
import Posix
import Prices
import Views

extension Command {
    static var importing: Command {
        Command(
            name: "import", operands: "FILE", operandCount: 1...1, completion: .files,
            summary: "read a broker's positions or a watchlist; - is standard input",
            options: [.account, .column, .listing, .skip, .currency, .dryRun, .json, .ascii, .locale],
            example: "tickline import positions.csv --account broker"
        ) { invocation, world in
            let account = try invocation.account() ?? "imported"
            let output = try Output(needingSettings: invocation, world)
            let plan = try output.settledPlan(of: invocation, for: account)
            try output.print(
                plan.preview(of: account, on: output.viewport), json: plan.json)
            guard plan.takesAnything else { throw Problem("nothing could be imported") }
            guard !invocation.has(.dryRun) else { return try output.printUnlessJSON("Nothing was changed.") }
            guard try output.confirms("Import this?") else { throw Problem("nothing was imported") }
            try output.printUnlessJSON(try plan.save(to: account, in: world.home, on: world.clock))
        }
    }
}

extension Output {
    /// The plan, once every question about the file has been answered.
    fileprivate func settledPlan(of typed: Invocation, for account: String) throws -> ImportPlan {
        var (invocation, hasAsked) = (typed, false)
        let source = typed.operands[0] == "-" ? "standard input" : typed.operands[0]
        var choices = ColumnChoices()
        // A fault in the holdings is reported below, and only if the file has any.
        choices.remembered = AccountMemory(of: account, in: try? world.home.holdingsFile.load()).columns
        try choices.take(from: typed)
        let bytes = try bytes(at: typed.operands[0], named: source)
        while true {
            let numbers = settings.numberStyle(locale: invocation[.locale], in: world.environment)
            choices.decimalMark = invocation.has(.locale) ? numbers.decimalMark.unicodeScalars.first : nil
            let questions: [Question]
            do {
                let file = try read(bytes, from: source, columns: choices)
                // Somebody who is answering anyway is also asked for the column of prices. No script stops for that.
                if hasAsked, let question = file.questionOfMarket { throw question }
                if let question = file.question { throw question }
                let earlier = AccountMemory(
                    of: account, in: file.holdsAnything ? try world.home.holdingsFile.load() : nil)
                let plan = try plan(of: file, invocation, replacing: earlier)
                guard !plan.questions.isEmpty else { return plan }
                if wantsJSON { try print([], json: plan.json) }
                questions = plan.questions
            } catch let question as Question {
                questions = [question]
            }
            for (place, question) in questions.enumerated() {
                let choiceCount = invocation.all(.listing).count
                invocation = try ask(question, about: invocation, othersLeft: questions.count - place - 1)
                // An answer for several rows has settled some of the other questions.
                if invocation.all(.listing).count > choiceCount + 1 { break }
            }
            try choices.take(from: invocation)
            hasAsked = true
        }
    }

    private func read(_ bytes: [UInt8], from source: String, columns: ColumnChoices) throws -> ImportedFile {
        do { return try ImportedFile(bytes, columns: columns) } catch let problem as Problem {
            let place = source + (problem.line.map { ":\($0)" } ?? "")
            throw Problem("\(place): \(problem.cause); nothing was imported", remedy: problem.remedy?.asSentence)
        }
    }

    private func bytes(at path: String, named name: String) throws -> [UInt8] {
        if path == "-", world.streams.input.isTerminal {
            world.complain("Paste the table or the symbols. Then press Enter, and Ctrl-D to end.")
        }
        do { return try (path == "-" ? world.streams.input : OpenFile(path)).readAll(limit: Limits.importBytes) } catch
        {
            throw Problem("\(name): \(error.cause)")
        }
    }

    private func plan(of file: ImportedFile, _ invocation: Invocation, replacing earlier: AccountMemory) throws
        -> ImportPlan
    {
        let heldCount = file.items.count { $0.shares != nil }
        guard heldCount <= Limits.holdingsRows, file.items.count - heldCount <= Limits.symbols else {
            throw Problem("the file has over \(Limits.symbols) symbols; nothing was imported")
        }
        let (listings, currency) = (try invocation.chosenListings(for: file), try invocation.namedCurrency())
        let progress = Guarded("")
        var fetcher = fetcher
        fetcher.savesPrices = !invocation.has(.dryRun)
        return waiting(showing: progress) { [fetcher] in
            ImportPlan(file, listings: listings, currency: currency, replacing: earlier, fetcher: fetcher) { step in
                progress.update { $0 = step }
            }
        }
    }
}

extension ColumnChoices {
    fileprivate mutating func take(from invocation: Invocation) throws(UsageError) {
        typed = try invocation.namedColumns()
        for text in invocation.all(.skip).flatMap({ $0.parts(around: ",") }) {
            let (start, end) = text.cut(at: "-") ?? (text, text)
            guard let first = Int(start), let last = Int(end), 1 <= first, first <= last, last <= Limits.importBytes
            else { throw invocation.error("--skip takes the numbers of lines, as in 7,12-20, not \(text.quoted)") }
            skippedLines.formUnion(first...last)
        }
    }
}

extension Invocation {
    fileprivate func namedColumns() throws(UsageError) -> [Field: String] {
        var columns: [Field: String] = [:]
        for pair in all(.column) {
            guard let (name, text) = pair.cut(at: "="), !text.trimmed.isEmpty else {
                throw error("--column takes FIELD=HEADING or FIELD=NUMBER, not \(pair.quoted)")
            }
            columns[try choice(name.trimmed, "field", among: ColumnChoices.fields, name: \.rawValue)] =
                text.trimmed
        }
        return columns
    }

    fileprivate func chosenListings(for file: ImportedFile) throws(UsageError) -> [String: ImportPlan.Choice] {
        var listings: [String: ImportPlan.Choice] = [:]
        let texts = Set(file.texts.map(\.asciiUppercased))
        for pair in all(.listing) {
            // Either side may have an equals sign of its own.
            let parts = pair.parts(around: "=")
            let cuts = parts.indices.dropFirst().map {
                (text: Array(parts[..<$0]).joined(by: "=").trimmed, name: Array(parts[$0...]).joined(by: "=").trimmed)
            }
            guard let first = cuts.first else { throw error("--as takes TEXT=SYMBOL, not \(pair.quoted)") }
            guard let (text, name) = cuts.last(where: { texts.contains($0.text.asciiUppercased) }) else {
                // The row that it names may be on a line that `--skip` leaves out.
                if has(.skip) { continue }
                let hint = Spelling.hint(for: first.text, among: file.items.map(\.written))
                throw error("the file has no symbol, ISIN or name \(first.text.quoted)\(hint.printable)")
            }
            listings[text.asciiUppercased] =
                if let choice = ImportPlan.Choice(word: name) { choice } else { .listing(try symbol(name)) }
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
