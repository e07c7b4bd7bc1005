import Engine
import Formats
import Posix
import Store

extension World {
    package func importedFile(at path: String) throws -> ImportedFile {
        let name = path == "-" ? "standard input" : path
        let bytes: [UInt8]
        do { bytes = try (path == "-" ? streams.input : OpenFile(path)).readAll(limit: Limits.importBytes) } catch {
            throw Problem("\(name): \(error.cause)")
        }
        let file: ImportedFile
        do { file = try ImportedFile(bytes) } catch {
            let place = name + (error.line.map { ":\($0)" } ?? "")
            throw Problem("\(place): \(error.cause); nothing was imported", remedy: error.remedy.map(\.asSentence))
        }
        let heldCount = file.items.count { $0.shares != nil }
        guard heldCount <= Limits.holdingsRows, file.items.count - heldCount <= Limits.symbols else {
            throw Problem("\(name): it has over \(Limits.symbols) symbols; nothing was imported")
        }
        return file
    }

    /// Saves the plan's lots and favorites, and returns a report of what was done.
    package func apply(_ plan: ImportPlan, to account: String) throws -> String {
        var report: [String] = []
        if !plan.lots.isEmpty {
            var replaces = false
            var copy: String?
            try holdingsFile.edit { document in
                replaces = document.accounts.contains { Heading.isSame($0, account) }
                try document.replace(account: account, with: plan.section)
            } beforeSaving: {
                if replaces { copy = try holdingsFile.file.keepCopy(named: "holdings", at: now) }
            }
            report.append("[\(account)] now has \(counted(plan.lots.count, "row")); 'tickline holdings' shows them.")
            if let copy { report.append("The earlier holdings are kept as " + copy) }
        }
        if !plan.favorites.isEmpty { report.append("Added \(counted(try addFavorites(of: plan), "favorite")).") }
        return report.joined(by: "\n")
    }

    /// Returns how many of the favorites were new.
    private func addFavorites(of plan: ImportPlan) throws -> Int {
        func group(of placed: ImportPlan.Placed) -> String? {
            placed.item.group.flatMap { Favorites.isValid(group: $0) ? $0 : nil }
        }
        var count = 0
        try favoritesFile.edit { favorites in
            var rest = plan.favorites[...]
            while let first = rest.first {
                let run = rest.prefix { group(of: $0) == group(of: first) }
                let present = Set(favorites.symbols(in: group(of: first)))
                let new = run.map(\.symbol).withoutRepeats.filter { !present.contains($0) }
                favorites.add(new, to: group(of: first))
                count += new.count
                rest = rest.dropFirst(run.count)
            }
        }
        return count
    }
}
