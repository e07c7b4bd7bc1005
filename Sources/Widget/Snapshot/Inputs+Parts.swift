import Alerts
import Money
import Posix
import Settings
import Store

extension Inputs {
    /// A file, or a few that are read together, to watch for changes. This is the only list of such files.
    package enum Part: CaseIterable, Sendable {
        case settings, keys, favorites, holdings, alerts
        case ledger, splits, alertStates, display
        /// How far the checks for splits reach, and how old the holdings' rows are.
        case splitChecks
        /// The cache.
        case prices
        /// The notes in which readers say which symbols they want.
        case readers
        /// The refresher's lock and the executable. A change in either calls for a new refresher.
        case installation

        /// The files that the user writes to set up the line.
        package static let setup: [Part] = [.settings, .favorites, .holdings, .alerts]
        /// What only tickline writes, prices aside.
        package static let state: [Part] = [.ledger, .splits, .splitChecks, .alertStates, .display]
    }

    package func paths(of parts: [Part]) -> [String] { parts.flatMap { paths(of: $0).compactMap { $0 } } }

    /// Wakes when one of the parts may have changed.
    package func watcher(of parts: [Part]) -> FileWatcher {
        let watcher = world.home.files.watcher(of: paths(of: parts))
        watcher.onRefusal = { [log = world.home.log] in
            log.note("watching files", "refused by the system, so they are polled until it allows that")
        }
        return watcher
    }

    private func paths(of part: Part) -> [String?] {
        let home = world.home
        return switch part {
        case .settings: [SettingsFile.file(in: home).path]
        case .keys: [Keys.file(in: home).path]
        case .favorites: [home.favoritesFile.file.path]
        case .holdings: [home.holdingsFile.file.path]
        case .alerts: [home.alertsFile.file.path]
        case .ledger: [home.ledgerFile.file.path]
        case .splits: [SplitBook.files(in: home).splits.path]
        case .splitChecks: [SplitBook.files(in: home).checks.path, home.holdingsFile.agesFile.path]
        case .alertStates: [AlertStates.ownFile(in: home).path, AlertStates.spareFile(in: home).path]
        case .display: [Display.file(in: home).path]
        case .prices: [QuoteCache(home: home).file.path]
        case .readers: [WantedSymbols(home: home).folder]
        case .installation: [home.refresherLockFile.path, ThisProcess.executable]
        }
    }
}
