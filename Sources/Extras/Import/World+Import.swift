import Engine
import Formats
import Store

extension World {
    /// Saves the plan's lots and favorites, and returns a report of what was done. If either file cannot be written,
    /// both are left as they were.
    package func apply(_ plan: ImportPlan, to account: String) throws -> String {
        guard !plan.lots.isEmpty else { return try addFavorites(of: plan) }
        guard !plan.favorites.isEmpty else { return try replace(account, by: plan) }
        // This finds most faults of the holdings while there is nothing to take back.
        var trial = try holdingsFile.load()
        do { try trial.replace(account: account, with: plan.section) } catch {
            throw holdingsFile.file.fault(error.cause)
        }
        let earlier = try favoritesFile.load()
        let added = try addFavorites(of: plan)
        do { return try replace(account, by: plan) + "\n" + added } catch {
            try favoritesFile.edit { $0 = earlier }
            throw error
        }
    }

    private func replace(_ account: String, by plan: ImportPlan) throws -> String {
        let copy = try holdingsFile.edit(on: clock) { document in
            let replaces = document.accounts.contains { Heading.isSame($0, account) }
            try document.replace(account: account, with: plan.section)
            return replaces
        }
        return "[\(account)] now has \(counted(plan.lots.count, "row")); 'tickline holdings' shows them."
            + (copy.map { "\nThe earlier holdings are kept as " + $0 } ?? "")
    }

    private func addFavorites(of plan: ImportPlan) throws -> String {
        var count = 0
        try favoritesFile.edit { favorites in
            let earlierCount = favorites.entryCount
            favorites.merge(
                plan.favorites.map { ($0.item.group.flatMap { Favorites.isValid(group: $0) ? $0 : nil }, $0.symbol) })
            count = favorites.entryCount - earlierCount
        }
        return "Added \(counted(count, "favorite"))."
    }
}
