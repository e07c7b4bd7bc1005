import Engine
import Formats
import Posix
import Store

/// Whether the folders can be written and the user's files read.
struct FileChecks {
    let world: World
    let keys: Keys

    var all: [Check] { folders + settings + favorites + keyFile + ledger }

    private var folders: [Check] {
        Home.Folder.allCases.map { folder in
            do {
                let path = try world.home.path(of: folder)
                // Settings may well sit in a read-only store.
                guard folder == .config || world.home.files.isWritable(path) else {
                    return Check(
                        "\(folder)", "\(path) cannot be written to",
                        remedy: "make it a folder that you own and can write to")
                }
                return Check("\(folder)", path)
            } catch {
                return Check("\(folder)", ErrorText.cause(of: error), remedy: "set HOME")
            }
        }
    }

    private var settings: [Check] {
        let file = world.settingsFile
        if let fault = file.fault {
            return [Check("settings", fault, remedy: "mend the file; nothing is fetched until then")]
        }
        let summary = Check(
            "settings", SettingsFile.file(in: world.home).stamp == nil ? "none, so the defaults apply" : "read")
        return file.warnings.isEmpty
            ? [summary] : file.warnings.map { Check("settings", $0, remedy: "correct or remove that key") }
    }

    private var favorites: [Check] {
        do {
            let favorites = try world.favoritesFile.load()
            let count = favorites.symbols().count
            return [Check("favorites", count == 0 ? "none yet; try: tickline add AAPL" : counted(count, "symbol"))]
                + world.favoritesFile.warnings(for: favorites).map {
                    Check("favorites", $0, remedy: "correct or remove it")
                }
        } catch {
            return [Check("favorites", error, remedy: "make it a readable text file")]
        }
    }

    private var keyFile: [Check] {
        let file = Keys.file(in: world.home)
        let faults = keys.warnings.map {
            Check("keys", $0, remedy: $0.line == nil ? "make it a readable text file" : "correct or remove that line")
        }
        guard let stamp = file.stamp, stamp.isPlainFile, let path = file.path else { return faults }
        guard stamp.isPrivate else {
            return [Check("keys", "others can read the key file", remedy: "chmod 600 " + path)] + faults
        }
        return [Check("keys", "read")] + faults
    }

    private var ledger: [Check] {
        do {
            let ledger = try world.ledgerFile.load(at: world.now)
            guard world.ledgerFile.file.stamp != nil else { return [] }
            let torn = ledger.tornLine.map { "; line \($0) was cut short, and goes with the next trade" } ?? ""
            return [Check("ledger", counted(ledger.trades.count, "trade") + torn)]
        } catch {
            guard error.line != nil || (world.ledgerFile.file.stamp?.size ?? 0) > Limits.ledgerBytes else {
                return [Check("ledger", error, remedy: "make it a readable text file")]
            }
            let remedy = "mend it, or start again with 'tickline portfolio reset', which keeps a copy"
            return [Check("ledger", error, remedy: remedy)]
        }
    }
}
