import Formats

/// Loads and saves the favorites.
package struct FavoritesFile: Sendable {
    package let file: StoredFile

    package init(home: Home) { file = home.file("favorites", in: .config) }

    package func load() throws(Problem) -> Favorites { Favorites(try file.contents() ?? []) }

    package func warnings(for favorites: Favorites) -> [Problem] {
        favorites.faults.map(file.fault)
    }

    package func edit(_ change: (inout Favorites) throws -> Void) throws {
        try file.locking { path in
            var favorites = try load()
            let before = favorites.bytes
            let countBefore = favorites.entries.count
            try change(&favorites)
            guard favorites.entries.count <= max(countBefore, Limits.symbols) else {
                throw file.fault("there can be at most \(Limits.symbols) favorites; remove some first")
            }
            if favorites.bytes != before { try file.home.files.replace(path, with: favorites.bytes, durably: true) }
        }
    }
}
