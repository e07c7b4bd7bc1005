import Formats
import Money
import Posix
import Store

extension ImportPlan {
    /// Saves the lots and favorites, and returns a report of what was done. If either file cannot be written,
    /// both are left as they were.
    package func save(to account: String, in home: Home, on clock: Clock) throws -> String {
        guard !lots.isEmpty else { return try addFavorites(in: home) }
        guard !favorites.isEmpty else { return try replace(account, in: home, on: clock) }
        let earlier = try home.favoritesFile.load()
        let added = try addFavorites(in: home)
        do { return try replace(account, in: home, on: clock) + "\n" + added } catch {
            try home.favoritesFile.edit { $0 = earlier }
            throw error
        }
    }

    private func replace(_ account: String, in home: Home, on clock: Clock) throws -> String {
        let copy = try home.holdingsFile.edit(on: clock) { document in
            let replaces = document.accounts.contains { Heading.isSame($0, account) }
            try document.replace(account: account, with: section)
            return replaces
        }
        return "[\(account)] now has \(counted(lots.count, "row")); 'tickline holdings' shows them."
            + (copy.map { "\nThe earlier holdings are kept as " + $0 } ?? "")
    }

    private func addFavorites(in home: Home) throws -> String {
        var count = 0
        try home.favoritesFile.edit { file in
            let earlierCount = file.entryCount
            file.merge(
                favorites.map { ($0.item.group.flatMap { Favorites.isValid(group: $0) ? $0 : nil }, $0.symbol) })
            count = file.entryCount - earlierCount
        }
        return "Added \(counted(count, "favorite"))."
    }
}
