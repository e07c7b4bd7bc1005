import Formats
import Money
import Prices

/// What an account holds before an import, and the user's earlier answers, which are comments in the holdings file.
package struct AccountMemory: Sendable {
    /// Starts the comment that ties a lot to the file's text.
    static let matchMark = "# for "
    /// Each starts a line above the lots: one that names a column, and one that says what a row is that has no listing.
    static let columnMark = "# column "
    static let rowMark = "# as "

    package let lots: [Lot]
    private let comments: [String]

    package init(of account: String, in document: HoldingsDocument?) {
        lots = document?.rows(in: account) ?? []
        let above = lots.first.flatMap { document?.text.lines[..<$0.line] } ?? []
        comments = Array(above.reversed().prefix { !$0.trimmed.hasPrefix("[") })
    }

    /// The columns that the user named, each as `FIELD=LABEL`.
    package var columns: [String] { comments.compactMap { Self.text(of: $0, after: Self.columnMark) } }

    /// What the user said that each row is, by the file's text for it in capitals.
    var choices: [String: ImportPlan.Choice] {
        var choices: [String: ImportPlan.Choice] = [:]
        for pair in comments.compactMap({ Self.text(of: $0, after: Self.rowMark)?.parts(around: "=") }) {
            choices[Array(pair.dropLast()).joined(by: "=").asciiUppercased] = pair.last.flatMap(ImportPlan.Choice.init)
        }
        for lot in lots {
            guard let text = Self.text(of: lot.comment ?? "", after: Self.matchMark) else { continue }
            choices[text.asciiUppercased] = lot.subject.symbol.map(ImportPlan.Choice.listing)
        }
        return choices
    }

    /// What a file may call the lots that are not among `symbols`, in capitals.
    func names(ofLotsBesides symbols: Set<Symbol>) -> Set<String> {
        let names = lots.filter { $0.subject.symbol.map(symbols.contains) != true }.flatMap { lot in
            // The file's text may be followed by its currency, as in `Tesco in GBP`.
            let text = Self.text(of: lot.comment ?? "", after: Self.matchMark)
            return [lot.subject.symbol?.key, lot.subject.symbol?.stem, lot.title, text?.parts(around: " in ").first]
        }
        return Set(names.compactMap { $0?.asciiUppercased })
    }

    private static func text(of comment: String, after mark: String) -> String? {
        comment.hasPrefix(mark) ? String(comment.dropFirst(mark.count)).trimmed : nil
    }
}
