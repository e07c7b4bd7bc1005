import Formats
import Prices

/// What a reader has found so far, row by row.
struct RowsRead {
    var lots: [ImportedLot] = []
    var cash: [ImportedFile.Cash] = []
    var skipped: [Problem] = []
    /// For each symbol, the first line that could not be read and may hold shares of it.
    private var unreadLines: [String: Int] = [:]

    mutating func skip(line: Int, _ why: String) { skipped.append(Problem(line: line, why)) }

    /// Skips a row, and every other lot of the `symbols` that it may be about: a partial position is a wrong one.
    mutating func skip(_ skip: Problem, spoiling symbols: [String]) {
        skipped.append(skip)
        for key in symbols.map(Self.key) where unreadLines[key] == nil { unreadLines[key] = skip.line }
    }

    /// The rows as a file, with each listing's lots merged into one item.
    var file: ImportedFile {
        var file = ImportedFile(cash: cash, skipped: skipped)
        let listings = Dictionary(grouping: lots.indices) { lots[$0].listingKey }
        for indices in listings.values.sorted(by: { $0[0] < $1[0] }) {
            do { file.items.append(try item(merging: indices.map { lots[$0] }, notes: &file.notes)) } catch {
                file.skipped.append(error)
            }
        }
        file.skipped = file.skipped.inLineOrder
        return file
    }

    private func item(merging lots: [ImportedLot], notes: inout [Problem]) throws(Problem) -> ImportedFile.Item {
        let first = lots[0].item
        var held = lots.filter { $0.item.shares != nil }
        guard var item = held.first?.item else { return first }
        if let line = lots.lazy.compactMap({ unreadLines[Self.key($0.item.written)] }).first {
            throw first.problem("is left out, since its shares on line \(line) are not known")
        }
        if let summary = held.summary {
            held = [summary]
            notes.append(first.problem("has a row that is the sum of its others, and is counted once"))
        } else if held.count > 1, !held.areToldApart {
            notes.append(first.problem("has \(held.count) rows, which are added up"))
        }

        guard let (shares, cost) = try? held.remainder() else {
            throw first.problem("adds up to a number that is too large")
        }
        guard shares != .zero else { throw first.problem("has no shares left") }
        if shares < .zero, held.contains(where: \.isSale) { throw first.problem("has more shares sold than bought") }
        let values = held.map { $0.item.value?.currency == item.value?.currency ? $0.item.value?.amount : nil }
        if let total = values.total { item.value?.amount = total } else { item.value = nil }
        item.shares = shares
        item.cost = cost
        item.price = lots.lazy.compactMap(\.item.price).first
        return item
    }

    private static func key(_ written: String) -> String { Symbol(written)?.key ?? written.asciiUppercased }
}
