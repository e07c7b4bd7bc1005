import Formats
import Import
import Money
import Prices

func imported(_ text: String, columns typed: [Field: String] = [:]) throws -> ImportedFile {
    var columns = ColumnChoices()
    columns.typed = typed
    return try ImportedFile(Array(text.utf8), columns: columns)
}

/// A question about the columns counts as a refusal.
func importRefusal(of bytes: some Sequence<UInt8>) -> Problem? {
    do { _ = try ImportedFile(Array(bytes)) } catch {
        return (error as? ColumnQuestion).map { Problem($0.cause) } ?? error as? Problem
    }
    return nil
}

extension ImportedFile.Spelling {
    /// `A`, `isin:…`, or `A.NS|A.BO?A` for candidates and what to search for.
    var brief: String {
        switch self {
        case .symbol(let symbol): symbol.text
        case .isin(let isin): "isin:" + isin
        case .candidates(let symbols, let search): symbols.map(\.text).joined(separator: "|") + "?" + (search ?? "")
        }
    }
}

extension ImportedFile {
    /// Each item's spelling, shares and total cost, as far as it has them.
    var brief: [String] {
        items.map {
            [$0.spelling.brief, $0.shares?.text, $0.cost?.total.text].compactMap(\.self).joined(separator: " ")
        }
    }

    var briefCash: [String] { cash.map { "\($0.line): \($0.amount.text) \($0.currency?.code ?? "?")" } }
    var reasons: [String] { skipped.map { "\($0.line ?? 0): \($0.cause)" } }
}

extension Rig {
    /// The lines of the holdings file, without today's date and with single spaces.
    var holdingsRows: [String] {
        text(of: Sandbox.holdings).pieces { $0 == "\n" }.map { $0.words.filter { $0 != "2026-10-05" }.joined(by: " ") }
    }
}
