/// Finds symbols in a list by their key.
///
/// A short list is searched in order, since a process's first use of a hash table costs more than that.
package struct SymbolIndex: Sendable {
    package let symbols: [Symbol]
    private let places: [String: Int]?

    package init(_ symbols: [Symbol]) {
        self.symbols = symbols
        places = symbols.count <= 32 ? nil : Dictionary(zip(symbols.map(\.key), 0...)) { first, _ in first }
    }

    /// Where it first stands.
    package subscript(key: String) -> Int? {
        guard let places else { return symbols.firstIndex { $0.key == key } }
        return places[key]
    }
}

extension [Symbol] {
    /// The first of each, in order.
    package var withoutRepeats: [Symbol] {
        let index = SymbolIndex(self)
        return indices.filter { index[self[$0].key] == $0 }.map { self[$0] }
    }
}
