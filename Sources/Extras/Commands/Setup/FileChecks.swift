import Formats
import Money
import Posix
import Prices
import Providers
import Refresher
import Settings
import Snapshot
import Store
import World

/// Whether the folders can be written and the user's files read.
struct FileChecks {
    let world: World
    let keys: Keys

    var all: [Check] { folders + ownFiles + settings + favorites + holdings + keyFile + ledger }

    private var folders: [Check] {
        Home.Folder.allCases.map { folder in
            let name = "\(folder)"
            let path: String
            do { path = try world.home.path(of: folder) } catch {
                return Check(name, "\(error)", remedy: "set HOME")
            }
            // The config folder need not be writable, since a tool such as Nix may keep it read-only.
            return (folder == .config ? nil : trialWrite(name, in: path)) ?? Check(name, path)
        }
    }

    /// A failed check if the folder cannot be written to, and otherwise nil.
    private func trialWrite(_ subject: String, in folder: String) -> Check? {
        do {
            try world.home.files.tryWriting(in: folder)
            return nil
        } catch {
            let system = error as? SystemError
            let remedy =
                if system?.isOutOfRoom == true { "free some space on that disk" } else if system?.isBusy == true {
                    "resume or end the other tickline"
                } else { "make it a folder that you own and can write to" }
            return Check(
                subject, "\(folder) cannot be written to: \(system?.cause ?? "\(error)")",
                remedy: remedy)
        }
    }

    /// The files that tickline keeps for itself, such as the cache. Only faults are listed.
    private var ownFiles: [Check] {
        let home = world.home
        let files = [QuoteCache(home: home).file.path, RefresherProcess(world).lock?.path, Display.file(in: home).path]
            .compactMap { $0 }
        let odd = files.filter { home.files.stamp(of: $0)?.isPlainFile == false }.map { path in
            Check("own files", "\(path) is a folder, a device or a link that leads nowhere", remedy: "remove it")
        }
        let folders = [WantedSymbols(home: home).folder, ProviderStates(home: home).folder].compactMap { $0 }
        return odd + folders.filter { home.files.stamp(of: $0) != nil }.compactMap { trialWrite("own files", in: $0) }
    }

    private var settings: [Check] {
        let file = Inputs(world).settingsFile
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
            let favorites = try world.home.favoritesFile.load()
            let count = favorites.symbols().count
            return [Check("favorites", count == 0 ? "none yet; try: tickline add AAPL" : counted(count, "symbol"))]
                + world.home.favoritesFile.warnings(for: favorites).map {
                    Check("favorites", $0, remedy: "correct or remove it")
                }
        } catch {
            return [Check("favorites", error, remedy: "make it a readable text file")]
        }
    }

    private var holdings: [Check] {
        let document: HoldingsDocument
        do { document = try world.home.holdingsFile.load() } catch {
            return [Check("holdings", error, remedy: "mend the file; there is no total until then")]
        }
        guard let holdings = document.holdings else {
            let isShown = (try? world.home.favoritesFile.load().symbols().contains(.holdings)) == true
            let advice = "none yet, so @holdings has no total unless it is fed; try: tickline hold AAPL 10"
            return isShown ? [Check("holdings", advice)] : []
        }
        let snapshot = Snapshot(of: [], settings: Inputs(world).settingsFile.settings, from: Inputs(world))
        let doubts = holdings.lots.doubtsAboutUnits(quote: snapshot.quote(of:))
        var checks = [Check("holdings", counted(holdings.lots.count, "row"))]
        checks += snapshot.doubtsAboutHoldings(at: world.now).map { Check("holdings", $0.cause, remedy: $0.remedy) }
        checks += doubts.map {
            Check("holdings", world.home.holdingsFile.fault($0), remedy: "name the cost's currency")
        }
        if let skipped = document.skippedByImport {
            checks.append(Check("holdings", world.home.holdingsFile.file.fault(skipped).description))
        }
        return checks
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
            let ledger = try world.home.ledgerFile.load(at: world.now)
            guard world.home.ledgerFile.file.stamp != nil else { return [] }
            let torn = ledger.tornLine.map { "; line \($0) was cut short, and goes with the next trade" } ?? ""
            return [Check("ledger", counted(ledger.trades.count, "trade") + torn)]
        } catch {
            guard error.line != nil || (world.home.ledgerFile.file.stamp?.size ?? 0) > Limits.ledgerBytes else {
                return [Check("ledger", error, remedy: "make it a readable text file")]
            }
            let remedy = "mend it, or start again with 'tickline portfolio reset', which keeps a copy"
            return [Check("ledger", error, remedy: remedy)]
        }
    }
}
