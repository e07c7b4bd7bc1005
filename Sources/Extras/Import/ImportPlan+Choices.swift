import Formats
import Money
import Prices
import Views

/// What the user says that a row is, with `--as` or at an earlier import.
extension ImportPlan {
    package enum Choice: Sendable {
        case listing(Symbol)
        /// With a `basis`, a row that has no value is valued by its price.
        case unpriced(basis: PriceBasis? = nil)
        case cash, skipped

        /// Nil for any other word, which is a symbol. So are `NONE`, `CASH` and `SKIP`.
        package init?(word: String) {
            let plain: [String: Choice] = ["none": .unpriced(), "cash": .cash, "skip": .skipped]
            guard let choice = plain[word] ?? PriceBasis(rawValue: word).map(Choice.unpriced) else { return nil }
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
        var items = items
        for (index, row) in omissions.enumerated().reversed() {
            guard let text = row.text else { continue }
            switch (choice(for: [text] + (row.item?.texts.prefix(1) ?? [])), row.value) {
            case (.listing, _), (.unpriced(.some), nil):
                guard let item = row.item else { break }
                items.append(item)
                omissions.remove(at: index)
                skipped.removeAll { $0.line == row.line }
            case (.skipped, _):
                answers.insert(text + "=skip")
                omissions.remove(at: index)
            case (.cash, let value?):
                take(.init(line: row.line, amount: value.amount, currency: value.currency), for: text)
                omissions.remove(at: index)
            case (.cash, nil):
                answers.insert(text + "=cash")
                omissions[index].cause = .failure
            case (.unpriced, let value):
                answers.insert(text + "=none")
                omissions[index].cause = value == nil ? .failure : .noPrice
                omissions[index].isChosen = true
                if value != nil { skipped.removeAll { $0.line == row.line } }
            default: break
            }
        }
        return items.sorted { $0.line < $1.line }.compactMap { item in
            var item = item
            switch choice(for: item.texts) {
            case .listing(let symbol):
                // A remembered listing may be from another broker's file. The row's own spellings are looked up too, so
                // that the user is asked again if its figures fit one of those instead.
                let isTyped = item.texts.contains { typed[$0.asciiUppercased] != nil }
                item.spelling = .init(symbols: [symbol] + (isTyped ? [] : item.spelling.symbols), trust: .chosen)
                return item
            case nil: return item
            case .unpriced(let basis):
                answers.insert(item.texts[0] + "=" + (basis?.rawValue ?? "none"))
                item.value = item.value ?? basis?.value(of: item)
                if item.shares != nil { omissions.append(item.omission(for: .noPrice)) }
            case .cash:
                take(item.asCash, for: item.texts[0])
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

    /// Marks an unread row as a failure if it is named after a holding that the file otherwise lacks, so that the holding
    /// stays. Then drops the rows that are worth nothing, or are only `subtotals` of others.
    mutating func sortOutOmissions(subtotals: Set<Int>) {
        let absent = earlier.names(ofLotsBesides: Set(placed.map(\.symbol)))
        for (index, row) in omissions.enumerated()
        where row.cause == .stray && absent.contains(row.title.asciiUppercased) {
            (omissions[index].cause, omissions[index].value) = (.failure, nil)
        }
        omissions.removeAll {
            $0.cause != .failure && ($0.value?.amount == .zero || (subtotals.contains($0.line) && !$0.isChosen))
        }
    }
}
