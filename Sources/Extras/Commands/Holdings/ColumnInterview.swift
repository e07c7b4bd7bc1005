import Formats
import Import
import Spans

/// Reads a file to import, and gets from the user the columns that its headings do not tell.
struct ColumnInterview {
    /// What each field holds, to follow "Which column holds".
    private static let subjects: [Field: String] = [
        .symbol: "the symbol or ISIN", .isin: "the ISIN", .name: "the name", .shares: "the number of shares",
        .totalCost: "what the shares cost in all", .costEach: "what one share cost",
        .price: "the price of one share now",
        .value: "what the shares are worth now", .currency: "the currency", .tradeDate: "the day of purchase",
        .snapshot: "the day of the snapshot",
    ]

    let output: Output
    /// The file's name, for messages.
    let source: String
    var choices = ColumnChoices()
    private(set) var asked: Set<Field> = []

    mutating func read(_ bytes: [UInt8]) throws -> ImportedFile {
        while true {
            do { return try ImportedFile(bytes, columns: choices) } catch let question as ColumnQuestion {
                try ask(question)
            } catch let problem as Problem {
                let place = source + (problem.line.map { ":\($0)" } ?? "")
                throw Problem("\(place): \(problem.cause); nothing was imported", remedy: problem.remedy?.asSentence)
            }
        }
    }

    /// Takes in columns that were named in answer to another question. A column has only one meaning.
    mutating func name(_ named: [Field: String]) {
        for (field, choice) in named where choices.typed[field] != choice {
            choices.typed = choices.typed.filter { $0.value != choice }
            choices.typed[field] = choice
        }
    }

    mutating func ask(_ question: ColumnQuestion) throws {
        guard output.canAsk, question.columns.count <= Output.answerKeys.count, !asked.contains(question.field) else {
            throw refusal(for: question)
        }
        try output.print(asked.isEmpty ? list(of: question, by: Output.answerKeys) + [[]] : [])
        try output.print(question.cause.asSentence)
        if question.field == .date {
            asked.insert(.date)
            let prompt = "Is each row a purchase, to be added up, or is each date a snapshot? [p/s]"
            choices.typed[try output.key(after: prompt, among: ["p", "s"]) == "p" ? .tradeDate : .snapshot] =
                Self.dateColumn(of: question)
            return
        }
        let column = try ask(for: question.field, in: question)
        if question.field == .totalCost, column == nil { _ = try ask(for: .costEach, in: question) }
        guard question.field == .shares, column != nil else { return }
        // A table that does not name its shares may not name its figures either, and without them nothing is checked.
        for pair in [[Field.value, .price], [.totalCost, .costEach]] {
            for field in pair where !question.columns.contains(where: { $0.field.map(pair.contains) == true }) {
                guard !free(in: question).isEmpty, try ask(for: field, in: question) == nil else {
                    break
                }
            }
        }
    }

    /// The numbers of the columns that have a figure and no meaning yet.
    private func free(in question: ColumnQuestion) -> [String] {
        zip(1..., question.columns).filter {
            $1.field == nil && $1.sample.unicodeScalars.contains(where: \.isASCIIDigit)
        }
        .map { String($0.0) }.filter { !choices.typed.values.contains($0) }
    }

    /// Nil if the answer is that no column holds the field.
    private mutating func ask(for field: Field, in question: ColumnQuestion) throws -> String? {
        asked.insert(field)
        let open = zip(Output.answerKeys, (1...question.columns.count).map(String.init))
            .filter { !choices.typed.values.contains($1) }
        let range = "1-" + Output.answerKeys[question.columns.count - 1]
        let otherwise = field == .shares ? "0 for a watchlist" : "0 for none"
        let prompt = "Which column holds \(Self.subjects[field] ?? "it")? [\(range), or \(otherwise)]"
        let key = try output.key(after: prompt, among: open.map(\.0) + ["0"])
        let number = open.first { $0.0 == key }?.1
        choices.typed[field] = number ?? "none"
        return number
    }

    private func refusal(for question: ColumnQuestion) -> Problem {
        let flag = "--column \(question.field.rawValue)"
        let date = Self.dateColumn(of: question)
        let advice =
            switch question.field {
            case .date:
                "Add --column date=\(date) to add the rows up, or --column snapshot=\(date) for the latest alone."
            case .shares: "Add \(flag)=HEADING or \(flag)=NUMBER, or \(flag)=none for a watchlist."
            case .symbol: "Add \(flag)=HEADING or \(flag)=NUMBER, or --column name=HEADING if it has only names."
            case .totalCost: "Add \(flag)=NUMBER for totals, \(flag)-each=NUMBER for one share, or \(flag)=none."
            default: "Add \(flag)=HEADING, \(flag)=NUMBER or \(flag)=none."
            }
        let lines = list(of: question, by: question.columns.indices.map { String($0 + 1) }).map(\.text) + [advice]
        let cause = output.viewport.style.hidesAmounts ? question.cause.withoutNumbers : question.cause
        return Problem("\(source): \(cause); nothing was imported", remedy: lines.joined(by: "\n"))
    }

    private static func dateColumn(of question: ColumnQuestion) -> String {
        String((question.columns.firstIndex { $0.field == .date } ?? 0) + 1)
    }

    private func list(of question: ColumnQuestion, by labels: [String]) -> [[Span]] {
        let viewport = output.viewport
        let rows = zip(labels, question.columns).map { label, column in
            let sample = viewport.style.hidesAmounts ? column.sample.withoutNumbers : column.sample
            let meaning = column.field.flatMap { Self.subjects[$0] } ?? ""
            return [
                [Span("  " + label)], [Span(column.heading.limited(to: 30), Style(bold: true))],
                [Span(sample.limited(to: 30))], [Span(meaning, .muted)],
            ]
        }
        let table = Table([.right, .left, .left, .flexible], rows: rows)
        return [[Span("The table's columns, with a sample row:")]]
            + table.lines(width: max(78, viewport.width), glyphs: viewport.glyphs)
    }
}
