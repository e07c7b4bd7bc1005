import Formats
import Prices
import Store

/// Makes the changes to the favorites that are asked for in `browse`, and undoes removals and moves.
struct FavoritesHistory {
    private struct Change {
        let symbol: Symbol
        let before: Favorites
        let isRemoval: Bool
    }

    private let file: UserFile<Favorites>
    private var changes: [Change] = []

    init(_ file: UserFile<Favorites>) { self.file = file }

    /// A symbol that was removed earlier in this run goes back to its old place.
    mutating func add(_ symbol: Symbol) throws {
        let removal = changes.lastIndex { $0.isRemoval && $0.symbol == symbol }
        try file.edit { favorites in
            guard !favorites.symbols().contains(symbol) else { return }
            if let removal { favorites.restore(symbol, asIn: changes[removal].before) } else { favorites.add([symbol]) }
        }
        changes.removeAll { $0.symbol == symbol }
    }

    mutating func remove(_ symbol: Symbol) throws { try change(symbol, isRemoval: true) { $0.remove([symbol]) } }

    /// Moves `symbol` to the place that `other` has in the group.
    mutating func move(_ symbol: Symbol, past other: Symbol, in group: String?) throws {
        try change(symbol, isRemoval: false) { favorites in
            if let place = favorites.symbols(in: group).firstIndex(of: other) {
                favorites.move(symbol, to: place + 1, in: group)
            }
        }
    }

    /// Undoes the last change, and returns the symbol that it was about.
    mutating func undo() throws -> Symbol {
        guard let last = changes.last else { throw Problem("There is nothing to undo") }
        try file.edit { favorites in
            if !last.isRemoval { favorites.remove([last.symbol]) }
            favorites.restore(last.symbol, asIn: last.before)
        }
        changes.removeLast()
        return last.symbol
    }

    private mutating func change(_ symbol: Symbol, isRemoval: Bool, _ edit: (inout Favorites) -> Void) throws {
        var before = Favorites()
        try file.edit { favorites in
            before = favorites
            edit(&favorites)
        }
        changes.append(Change(symbol: symbol, before: before, isRemoval: isRemoval))
    }
}
