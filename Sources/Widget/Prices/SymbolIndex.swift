import Formats

/// Finds symbols in a list by their key.
///
/// It is a hash table of our own, since a process's first `Dictionary` costs more than a hundred look-ups here.
package struct SymbolIndex: Sendable {
    package let symbols: [Symbol]
    /// Indices into `symbols`, with -1 for a free slot. Over half are free, so every search ends.
    private var slots: [Int]

    package init(_ symbols: [Symbol]) {
        self.symbols = symbols
        slots = Array(repeating: -1, count: 2 * symbols.count + 1)
        for place in symbols.indices {
            let slot = slot(for: symbols[place].key)
            if slots[slot] < 0 { slots[slot] = place }
        }
    }

    /// The index in `symbols` of the first with this key.
    package subscript(key: String) -> Int? {
        let place = slots[slot(for: key)]
        return place < 0 ? nil : place
    }

    private func slot(for key: String) -> Int {
        var slot = Int(key.steadyHash % UInt64(slots.count))
        while slots[slot] >= 0, symbols[slots[slot]].key != key { slot = (slot + 1) % slots.count }
        return slot
    }
}

extension [Symbol] {
    /// The first five, for a sentence.
    package var someNames: String {
        prefix(5).map(\.text).joined(by: ", ") + (count > 5 ? " and \(count - 5) more" : "")
    }

    /// The symbols in order, each only where it first appears.
    package var withoutRepeats: [Symbol] {
        let index = SymbolIndex(self)
        return indices.filter { index[self[$0].key] == $0 }.map { self[$0] }
    }
}
