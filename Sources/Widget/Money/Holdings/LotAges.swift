import Formats
import Posix
import Prices
import Store

/// When each row of the holdings was last known to be right, which tells whether a split came after it.
///
/// The file cannot say that by itself: a row may have no date, and an edit of one row makes all of them look new. So
/// each row is remembered by its count and date from our first sight of it.
struct LotAges {
    fileprivate struct Row {
        let count: Amount
        let date: Double?
        let asOf: Double
        /// Whether it had already left the file at our last look.
        var isPast = false

        func isOf(_ lot: Lot) -> Bool { count == lot.amount && date == lot.date }
    }

    private let stored: [String: JSON]
    private let clock: Clock
    /// When the holdings file was last saved, which is when a row that is new to us counts as first seen.
    private let saved: Double
    /// When a row that is new to us, and has no date, counts as first seen.
    private let undatedSaved: Double

    static func file(in home: Home) -> StoredFile { home.file("holdings-ages.json", in: .state) }

    init(_ json: JSON, saved: Double, in home: Home, on clock: Clock) {
        stored = Dictionary(json.members.map { ($0.key, $0.value) }) { $1 }
        self.clock = clock
        self.saved = saved
        // A home from 0.3.0 has no ages yet, but may have a note of how old its undated rows were at its last edit.
        let note = json.isNull ? home.file("holdings-edit.json", in: .state).json : .null
        undatedSaved = note[0] == JSON(seconds: saved) ? note[1].time ?? saved : saved
    }

    private func rows(of symbol: Symbol) -> [Row] {
        (stored[symbol.key]?.elements ?? []).compactMap { row in
            guard let count = row[0].amount, let asOf = row[2].time else { return nil }
            return Row(count: count, date: row[1].time, asOf: asOf, isPast: !row[3].isNull)
        }
    }

    /// When each of the lots was last right. They must be all the lots of `symbol`.
    func times(of lots: [Lot], _ symbol: Symbol, splits: [Split]) -> [Double] {
        let known = rows(of: symbol)
        let last = known.filter { !$0.isPast }
        let replaced = last.filter { !lots.contains(where: $0.isOf) }
        // With several rows, one's new count can be another's old one, so only their sum shows that all were corrected.
        if lots.count == last.count, !replaced.isEmpty, Self.isCorrection(of: last, as: lots, for: splits) {
            return lots.map { _ in saved }
        }
        // A row from before a split may come back in the place of another, as from an old copy of the file.
        let candidates = replaced.isEmpty && !last.isEmpty ? last : last + known.filter(\.isPast)
        return lots.map { lot in
            if let same = candidates.first(where: { $0.isOf(lot) }) { return same.asOf }
            // A count that has been changed is new, though its row may keep the date of the purchase.
            if candidates.contains(where: { $0.date == lot.date && !lots.contains(where: $0.isOf) }) { return saved }
            let written = lot.date.map { min(saved, clock.lastSecond(of: $0)) } ?? undatedSaved
            // A new date alone, as from importing an old export again, does not make an old count right.
            return replaced.filter { $0.count == lot.amount }.map(\.asOf).reduce(written, min)
        }
    }

    private static func isCorrection(of rows: [Row], as lots: [Lot], for splits: [Split]) -> Bool {
        let corrected = rows.map { row in
            splits.filter { $0.isPlain && $0.time > row.asOf }.reduce(row.count.double) {
                $0 * $1.newShares.double / $1.oldShares.double
            }
        }
        return rows.contains { $0.isOlder(than: splits) } && rows.map(\.count).total != lots.shares
            && abs(corrected.reduce(0, +) - (lots.shares?.double ?? 0)) < 1
    }

    /// The ages to store for `all` the lots of the file. The user has vouched for the `confirmed` ones just now.
    func json(of all: [Lot], confirmed: [Lot], book: SplitBook) -> JSON {
        let held = Dictionary(grouping: all.filter { $0.amount != .zero }) { $0.subject.symbol }
        let symbols = (all.compactMap(\.subject.symbol) + stored.keys.sorted().compactMap(Symbol.init)).withoutRepeats
        let members = symbols.map { symbol in
            let (lots, splits) = (held[symbol] ?? [], book.splits(of: symbol))
            let vouched = confirmed.filter { $0.subject.symbol == symbol }
            let present = zip(lots, times(of: lots, symbol, splits: splits)).map { lot, time in
                let isVouched = vouched.contains { $0.amount == lot.amount && $0.date == lot.date }
                return Row(count: lot.amount, date: lot.date, asOf: isVouched ? clock.now() : time)
            }
            // A row from before a split is kept after it has gone, since an old copy of the file may bring it back.
            let outdated = rows(of: symbol).filter { row in
                row.isOlder(than: splits) && !lots.contains(where: row.isOf)
                    && !vouched.contains { $0.amount == row.count }
            }
            return JSON.Member(
                symbol.key, .array(present.map { $0.json(isPast: false) } + outdated.map { $0.json(isPast: true) }))
        }
        return .object(members.filter { !$0.value.elements.isEmpty })
    }
}

extension LotAges.Row {
    fileprivate func isOlder(than splits: [Split]) -> Bool { splits.contains { asOf < $0.time } }

    fileprivate func json(isPast: Bool) -> JSON {
        let facts = [JSON(count), date.map(JSON.init(seconds:)) ?? .null, JSON(seconds: asOf)]
        return .array(facts + (isPast ? [.string("past")] : []))
    }
}
