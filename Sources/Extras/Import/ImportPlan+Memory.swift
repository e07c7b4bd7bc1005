import Formats
import Money
import Prices

/// The user's choices, and the comments in the holdings file by which the next import remembers them.
extension ImportPlan {
    /// Starts the comment that ties a saved lot to the file's text, so that the next import uses the same listing.
    static let matchMark = "# for "
    /// Starts a comment that names one of the file's columns, so that the next import need not ask.
    private static let columnMark = "# column "

    /// The account's lines in the holdings file.
    var section: [String] { columns.map { Self.columnMark + $0 } + lots.map(\.text) }

    /// The columns that were named at the account's last import.
    package static func columns(of account: String, in document: HoldingsDocument) -> [String] {
        guard let firstRow = document.rows(in: account).first else { return [] }
        let above = document.text.lines[..<firstRow.line].reversed().prefix { !$0.trimmed.hasPrefix("[") }
        return above.filter { $0.hasPrefix(columnMark) }.map { String($0.dropFirst(columnMark.count)).trimmed }
    }

    static func choices(in lots: [Lot]) -> [String: Choice] {
        var choices: [String: Choice] = [:]
        for lot in lots {
            guard let comment = lot.comment, comment.hasPrefix(matchMark) else { continue }
            choices[String(comment.dropFirst(matchMark.count)).trimmed.asciiUppercased] =
                lot.subject.symbol.map(Choice.listing) ?? .unpriced
        }
        return choices
    }

    /// The items that are still to be looked up, once the user's choices are made.
    mutating func apply(
        _ choices: [String: Choice], preferring typed: [String: Choice], to items: [ImportedFile.Item],
        cash: inout [ImportedFile.Cash]
    ) -> [ImportedFile.Item] {
        items.compactMap { item in
            let texts = item.texts.map(\.asciiUppercased)
            var item = item
            switch (texts.compactMap { typed[$0] } + texts.compactMap { choices[$0] }).first {
            case .listing(let symbol): item.spelling = .init(symbols: [symbol], trust: .chosen)
            case .unpriced:
                // The comment that names it also tells the next import of the choice.
                item.name = String(Self.matchMark.dropFirst(2)) + item.texts[0]
                if item.shares != nil { omissions.append(item.omission(for: .noPrice)) }
                return nil
            case .cash:
                cash.append(
                    .init(
                        line: item.line, amount: item.value?.amount ?? item.shares ?? .zero,
                        currency: item.value?.currency ?? item.currency ?? Exchanges.currency(item.written)))
                return nil
            case nil: break
            }
            return item
        }
    }
}
