import Formats
import Prices

/// What a reader has found so far, row by row.
struct RowsRead {
    /// The same letters or ISIN in two currencies are two listings.
    private struct Listing: Hashable {
        let spelling: ImportedFile.Spelling
        let currencyCode: String?

        init(of lot: ImportedLot) {
            spelling = lot.spelling
            currencyCode = if case .symbol = lot.spelling { nil } else { lot.currency?.code }
        }
    }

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

    /// The rowsRead as a file, with each listing's lots merged into one item.
    var file: ImportedFile {
        var listings: [Listing] = []
        var lotsByListing: [Listing: [ImportedLot]] = [:]
        for lot in lots {
            let listing = Listing(of: lot)
            if lotsByListing[listing] == nil { listings.append(listing) }
            lotsByListing[listing, default: []].append(lot)
        }
        var items: [ImportedFile.Item] = []
        var skipped = skipped
        for lots in listings.compactMap({ lotsByListing[$0] }) {
            do { items.append(try item(merging: lots, first: lots[0])) } catch { skipped.append(error) }
        }
        return ImportedFile(items: items, cash: cash, skipped: skipped.inLineOrder)
    }

    private func item(merging lots: [ImportedLot], first: ImportedLot) throws(Problem) -> ImportedFile.Item {
        func skip(_ why: String) -> Problem { Problem(line: first.line, "\(first.written.quoted) \(why)") }

        let held = lots.filter { $0.shares != nil }
        var merged: MergedLots?
        if !held.isEmpty {
            let unread = lots.compactMap { $0.hasUnknownShares ? $0.line : unreadLines[Self.key($0.written)] }
            if let line = unread.first { throw skip("is left out, since its shares on line \(line) are not known") }
            guard let sum = try? MergedLots(held) else { throw skip("adds up to a number that is too large") }
            guard sum.shares != .zero else { throw skip("has no shares left") }
            if sum.shares < .zero, held.contains(where: \.isSale) {
                throw skip("has more shares sold than bought")
            }
            merged = sum
        }
        let priced = lots.first { $0.price != nil } ?? lots.first { $0.currency != nil }
        return ImportedFile.Item(
            line: first.line, written: first.written, spelling: first.spelling, name: lots.compactMap(\.name).first,
            shares: merged?.shares, cost: merged?.cost, currency: priced?.currency, price: priced?.price,
            group: first.group)
    }

    private static func key(_ written: String) -> String { Symbol(written)?.key ?? written.asciiUppercased }
}
