import Formats
import Money
import Prices

/// What an account holds before an import, and the user's earlier answers, which are comments in the holdings file.
package struct AccountMemory: Sendable {
    /// Starts the comment that ties a lot to the file's text.
    static let matchMark = "# for "
    /// Each starts a line above the lots: one that names a column, and one that says what a row with no lot is.
    static let columnMark = "# column "
    static let rowMark = "# as "

    package let lots: [Lot]
    private let comments: [String]

    package init(of account: String, in document: HoldingsDocument?) {
        lots = document?.rows(in: account) ?? []
        let above = lots.first.flatMap { document?.text.lines[..<$0.line] } ?? []
        comments = Array(above.reversed().prefix { !$0.trimmed.hasPrefix("[") })
    }

    /// As `ColumnChoices.pairs` gave them.
    package var columns: [String] { comments.compactMap { Self.text(of: $0, after: Self.columnMark) } }

    /// By the file's text in capitals.
    var choices: [String: ImportPlan.Choice] {
        var choices: [String: ImportPlan.Choice] = [:]
        for pair in comments.compactMap({ Self.text(of: $0, after: Self.rowMark)?.parts(around: "=") }) {
            choices[Array(pair.dropLast()).joined(by: "=").asciiUppercased] = pair.last.flatMap(ImportPlan.Choice.init)
        }
        for lot in lots {
            guard let text = Self.text(of: lot.comment ?? "", after: Self.matchMark) else { continue }
            choices[text.asciiUppercased] = lot.subject.symbol.map(ImportPlan.Choice.listing) ?? .unpriced
        }
        return choices
    }

    /// Whether the account has something that the row is named after.
    func has(_ row: ImportedFile.Omission) -> Bool {
        let key = Symbol(row.name)?.key
        return lots.contains { lot in
            lot.title == row.title || lot.title.hasPrefix(row.title + " in ")
                || (key != nil && [lot.subject.symbol?.key, lot.subject.symbol?.stem].contains(key))
        }
    }

    private static func text(of comment: String, after mark: String) -> String? {
        comment.hasPrefix(mark) ? String(comment.dropFirst(mark.count)).trimmed : nil
    }
}
