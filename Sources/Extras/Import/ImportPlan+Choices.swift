import Formats
import Money
import Prices
import Views

/// What the user says that a row is, with `--as` or at an earlier import.
extension ImportPlan {
    package enum Choice: Sendable {
        case listing(Symbol)
        case unpriced, cash, skipped

        /// Nil for a symbol, as these words are in capitals.
        package init?(word: String) {
            guard let choice = ["none": Choice.unpriced, "cash": .cash, "skip": .skipped][word] else { return nil }
            self = choice
        }
    }

    /// The account's lines in the holdings file.
    var section: [String] {
        let named: [String] = columns.map { AccountMemory.columnMark + $0 }
        let answered: [String] = answers.sorted().map { AccountMemory.rowMark + $0 }
        return named + answered + lots.map(\.text)
    }

    /// The items that are still to be looked up, once the choices are made. `typed` go before the remembered ones.
    mutating func apply(_ typed: [String: Choice], to items: [ImportedFile.Item]) -> [ImportedFile.Item] {
        let remembered = earlier.choices
        func choice(for texts: [String]) -> Choice? {
            let keys = texts.map(\.asciiUppercased)
            return (keys.compactMap { typed[$0] } + keys.compactMap { remembered[$0] }).first
        }
        omissions = omissions.compactMap { row in
            guard let text = row.text else { return row }
            var row = row
            switch (choice(for: [text]), row.value) {
            case (.skipped, _):
                answers.insert(text + "=skip")
                return nil
            case (.cash, let value?):
                take(.init(line: row.line, amount: value.amount, currency: value.currency), for: text)
                return nil
            case (nil, _) where row.cause == .stray && !earlier.has(row): break
            default: row.cause = row.value == nil ? .failure : .noListing
            }
            return row
        }
        return items.compactMap { item in
            var item = item
            switch choice(for: item.texts) {
            case .listing(let symbol):
                // The file's own spellings stay in sight, since an earlier answer may have been about another file.
                let isTyped = item.texts.contains { typed[$0.asciiUppercased] != nil }
                item.spelling = .init(symbols: [symbol] + (isTyped ? [] : item.spelling.symbols), trust: .chosen)
                return item
            case nil: return item
            case .unpriced:
                // The comment that names it also tells the next import of the choice.
                item.name = String(AccountMemory.matchMark.dropFirst(2)) + item.texts[0]
                if item.shares != nil { omissions.append(item.omission(for: .noPrice)) }
            case .cash:
                let currency = item.value?.currency ?? item.currency ?? Exchanges.currency(item.written)
                take(
                    .init(line: item.line, amount: item.value?.amount ?? item.shares ?? .zero, currency: currency),
                    for: item.texts[0])
            case .skipped:
                answers.insert(item.texts[0] + "=skip")
                skipped.append(item.problem("is left out, as you chose"))
            }
            return nil
        }
    }

    private mutating func take(_ sum: ImportedFile.Cash, for text: String) {
        answers.insert(text + "=cash")
        sums.append(sum)
        skipped.removeAll { $0.line == sum.line }
    }
}
