import Formats
import Posix
import Prices

/// `quotes.jsonl`, which every host reads. A line that cannot be used counts as absent, and so is fetched again.
package struct QuoteCache: Sendable {
    private static let versionLine = #"{"tickline":"quotes","version":1}"#

    package let file: StoredFile

    package init(home: Home) { file = home.file("quotes.jsonl", in: .cache) }

    /// The file as it was at one moment.
    package struct Contents {
        fileprivate let bytes: [UInt8]

        /// The entry, or nil, for each of the index's symbols, which must not repeat. Only their lines are decoded,
        /// which halves the time of a drawing with 1,000 symbols cached.
        ///
        /// `isBrief` is for symbols that only count towards totals, whose names, ranges and sparklines are skipped.
        /// That saves 9% of a drawing with 2,000 holdings.
        package func entries(
            in index: SymbolIndex, isBrief: (_ place: Int, _ key: String) -> Bool = { _, _ in false }
        ) -> [CacheEntry?] {
            var entries = [CacheEntry?](repeating: nil, count: index.symbols.count)
            guard !entries.isEmpty else { return entries }
            forEachLine { key, line in
                guard let place = index[key], let entry = QuoteCache.entry(in: line, isBrief: isBrief(place, key))
                else {
                    return
                }
                entries[place] = entry
            }
            return entries
        }
    }

    package var contents: Contents { Contents(bytes: (try? file.contents(limit: Limits.cacheBytes)) ?? []) }

    /// An entry or nil for each symbol.
    package func entries(for symbols: [Symbol]) -> [CacheEntry?] {
        guard !symbols.isEmpty else { return [] }
        let index = SymbolIndex(symbols)
        let entries = contents.entries(in: index)
        return symbols.map { index[$0.key].flatMap { entries[$0] } }
    }

    package subscript(symbol: Symbol) -> CacheEntry? { entries(for: [symbol])[0] }

    package var symbols: [Symbol] {
        var symbols: [Symbol] = []
        contents.forEachLine { key, _ in if let symbol = Symbol(key) { symbols.append(symbol) } }
        return symbols
    }

    /// The cache in the middle of an update.
    package struct Draft {
        fileprivate var lines: [String: ArraySlice<UInt8>] = [:]
        fileprivate var hasChanged = false

        package subscript(symbol: Symbol) -> CacheEntry? { lines[symbol.key].flatMap { QuoteCache.entry(in: $0) } }

        package mutating func put(_ entry: CacheEntry) {
            let line = Array(entry.json.text.utf8)[...]
            if lines.updateValue(line, forKey: entry.symbol.key) != line { hasChanged = true }
        }
    }

    /// Reads, changes and replaces the cache in one locked step.
    ///
    /// If there is a change, `beforeSaving` is shown what the file will hold, while it still holds what it did.
    package func update(_ change: (inout Draft) -> Void, beforeSaving: (Contents) throws -> Void = { _ in }) throws {
        try file.locking { path in
            var draft = Draft()
            contents.forEachLine { key, line in draft.lines[key] = line }
            change(&draft)
            guard draft.hasChanged else { return }
            var keys = Array(draft.lines.keys)
            if keys.count > Limits.cachedQuotes {
                // Symbols that are still wanted were checked lately, so drop those that have gone longest unchecked.
                let ages = draft.lines.mapValues { Self.entry(in: $0)?.checked ?? 0 }
                keys = ages.sorted { $0.value > $1.value }.prefix(Limits.cachedQuotes * 9 / 10).map(\.key)
            }
            var bytes = Array(Self.versionLine.utf8) + [10]
            for key in keys.sorted() { bytes += (draft.lines[key] ?? []) + [10] }
            try beforeSaving(Contents(bytes: bytes))
            try file.home.files.replace(path, with: bytes, .expendable)
        }
    }

    /// Drops each fetched symbol that is not `wanted`, and that nothing has fetched for a week. A fed price cannot be
    /// fetched again, and so stays.
    package func dropUnused(at now: Double, sparing isWanted: (Symbol) -> Bool) throws {
        guard file.stamp != nil else { return }
        try update { draft in
            let kept = draft.lines.filter { _, line in
                guard let entry = Self.entry(in: line, isBrief: true) else { return false }
                let isFed = entry.quote?.source == Quote.feedSource
                return isFed || now - entry.checked < Seconds.week || isWanted(entry.symbol)
            }
            draft.hasChanged = kept.count < draft.lines.count
            draft.lines = kept
        }
    }

    fileprivate static func entry(in line: ArraySlice<UInt8>, isBrief: Bool = false) -> CacheEntry? {
        line.withUnsafeBufferPointer { CacheEntry(JSONSlice($0), isBrief: isBrief) }
    }
}

extension QuoteCache.Contents {
    fileprivate func forEachLine(_ body: (_ key: String, _ line: ArraySlice<UInt8>) -> Void) {
        let opening = Array(#"{"symbol":""#.utf8)
        var start = 0
        while start < bytes.count {
            let end = bytes.indexOfByte(10, from: start) ?? bytes.count
            let line = bytes[start..<end]
            if line.starts(with: opening), let quote = bytes.indexOfByte(34, from: start + opening.count), quote < end {
                body(String(decoding: bytes[start + opening.count..<quote], as: UTF8.self).asciiUppercased, line)
            } else if let entry = QuoteCache.entry(in: line) {
                // Another program may write the keys in another order.
                body(entry.symbol.key, line)
            }
            start = end + 1
        }
    }
}
