import Formats
import Prices

/// The splits that we know of, and the stretch of time for which each symbol has been checked for them.
///
/// It is kept with the state and not in the cache, since a price never shows a past split, and so cannot bring it back.
package struct SplitBook: Sendable {
    /// What a provider answered when it was asked for a symbol's splits in a stretch of time.
    package struct Answer: Sendable {
        package let symbol: Symbol
        package let splits: [Split]
        /// Nil if the splits come from the prices alone, and no provider has answered.
        package let checked: ClosedRange<Double>?

        package init(_ symbol: Symbol, splits: [Split], checked: ClosedRange<Double>?) {
            self.symbol = symbol
            self.splits = splits
            self.checked = checked
        }
    }

    private var splits = Pages<[Split]>()
    private var checks = Pages<ClosedRange<Double>>()

    /// The checks have a file of their own, since they change every day and the splits seldom do.
    package static func files(in home: Home) -> (splits: StoredFile, checks: StoredFile) {
        (home.file("splits.json", in: .state), home.file("split-checks.json", in: .state))
    }

    package init() {}

    /// A damaged file reads as an empty one, and what it held is then asked for again.
    package init(home: Home) throws(Problem) {
        let files = Self.files(in: home)
        splits = Self.splits(in: try files.splits.readJSON())
        checks = Self.checks(in: try files.checks.contents(limit: Limits.cacheBytes) ?? [], beside: splits)
    }

    package var hasSplits: Bool { !splits.isEmpty }

    /// Oldest first.
    package func splits(of symbol: Symbol) -> [Split] { splits[symbol] ?? [] }

    /// The stretch of time in which the symbol has no split but those in the book.
    package func checked(_ symbol: Symbol) -> ClosedRange<Double>? { checks[symbol] }

    /// Whether the symbol's checks reach back to `time`.
    package func hasChecked(_ symbol: Symbol, since time: Double) -> Bool {
        checks[symbol].map { $0.lowerBound <= time } == true
    }

    /// Takes the answers in, and saves them. They are kept in this value even if saving fails.
    package mutating func enter(_ answers: [Answer], in home: Home, at now: Double) throws {
        guard !answers.isEmpty else { return }
        take(answers, at: now)
        let files = Self.files(in: home)
        try files.splits.locking { _ in
            var stored = try SplitBook(home: home)
            let before = stored.splitsJSON
            stored.take(answers, at: now)
            // The splits are saved first, so that a kill in between leaves them to be asked for again, and not lost.
            if stored.splitsJSON != before { try files.splits.replace(with: stored.splitsJSON) }
            try files.checks.replace(with: stored.checksJSON)
        }
    }

    private mutating func take(_ answers: [Answer], at now: Double) {
        splits.change { pages in
            for answer in answers where !answer.splits.isEmpty {
                pages[answer.symbol] = answer.splits.reduce(pages[answer.symbol] ?? []) { $0.adding($1) }
            }
        }
        checks.change { pages in
            for answer in answers {
                guard let new = answer.checked else { continue }
                let earlier = pages[answer.symbol].flatMap { $0.upperBound >= new.lowerBound ? $0.lowerBound : nil }
                pages[answer.symbol] = min(earlier ?? .infinity, new.lowerBound)...new.upperBound
            }
            // What has not been checked for a month is no longer held, or is checked again from its oldest row.
            pages = pages.filter { now - $0.value.upperBound < 30 * Seconds.day }
        }
    }
}

extension SplitBook {
    private static func splits(in json: JSON) -> Pages<[Split]> {
        var (symbols, values): ([Symbol], [[Split]]) = ([], [])
        for member in json.members {
            guard let symbol = Symbol(member.key) else { continue }
            symbols.append(symbol)
            values.append(
                member.value["splits"].elements.compactMap {
                    Split(time: $0[0].time, newShares: $0[1].amount, oldShares: $0[2].amount, isListed: $0[3].isNull)
                })
        }
        return Pages(symbols, values)
    }

    private var splitsJSON: JSON {
        splits.json { _, splits in
            let rows = splits.map { split in
                let terms = [JSON(seconds: split.time), JSON(split.newShares), JSON(split.oldShares)]
                return JSON.array(terms + (split.isListed ? [] : [.string("restated")]))
            }
            return JSON(["splits": .array(rows)])
        }
    }

    /// Every drawing of a total reads the checks, so they are decoded in place.
    ///
    /// Each says how many splits were known when it was saved, and is void if some have been lost since.
    private static func checks(in bytes: [UInt8], beside splits: Pages<[Split]>) -> Pages<ClosedRange<Double>> {
        var (symbols, values): ([Symbol], [ClosedRange<Double>]) = ([], [])
        _ = bytes.withUnsafeBufferPointer { bytes in
            JSONSlice(bytes).forEachMember { key, value in
                let (start, end, count, _) = value.elements
                guard let symbol = key.string.flatMap(Symbol.init), let start = start.time, let end = end.time,
                    start <= end, count.amount.map({ $0.double <= Double(splits[symbol]?.count ?? 0) }) != false
                else { return }
                symbols.append(symbol)
                values.append(start...end)
            }
        }
        return Pages(symbols, values)
    }

    private var checksJSON: JSON {
        checks.json { symbol, times in
            let count = splits[symbol].map { [JSON($0.count)] } ?? []
            return .array([times.lowerBound, times.upperBound].map(JSON.init(seconds:)) + count)
        }
    }
}

/// A value for each of some symbols, which can be read without the cost of a process's first `Dictionary`.
private struct Pages<Value: Sendable>: Sendable {
    private var index: SymbolIndex
    private var values: [Value]

    init(_ symbols: [Symbol] = [], _ values: [Value] = []) {
        index = SymbolIndex(symbols)
        self.values = values
    }

    var isEmpty: Bool { values.isEmpty }

    subscript(symbol: Symbol) -> Value? { isEmpty ? nil : index[symbol.key].map { values[$0] } }

    mutating func change(_ change: (inout [Symbol: Value]) -> Void) {
        var pages = Dictionary(zip(index.symbols, values)) { first, _ in first }
        change(&pages)
        let sorted = pages.sorted { $0.key.key < $1.key.key }
        self = Pages(sorted.map(\.key), sorted.map(\.value))
    }

    func json(_ encode: (Symbol, Value) -> JSON) -> JSON {
        .object(zip(index.symbols, values).map { JSON.Member($0.text, encode($0, $1)) })
    }
}
