import Prices

extension Favorites {
    /// Puts a symbol back in each group and place that it had in `earlier`.
    package mutating func restore(_ symbol: Symbol, asIn earlier: Favorites) {
        var without = earlier
        without.remove([symbol])
        // With no other edit since, even the comments can be as they were.
        guard without.text.bytes != text.bytes else { return self = earlier }
        for (group, symbols) in earlier.sections {
            guard let place = symbols.firstIndex(of: symbol) else { continue }
            let present = sections.first { Heading.isSame($0.group, group) }?.symbols ?? []
            guard !present.contains(symbol) else { continue }
            add([symbol], to: group)
            let neighbour = symbols[..<place].last(where: present.contains).flatMap(
                present.withoutRepeats.firstIndex(of:))
            move(symbol, to: (neighbour ?? -1) + 2, in: group)
        }
    }
}
