import Alerts
import Formats
import Money
import Store

extension World {
    package var favoritesFile: UserFile<Favorites> { UserFile(home: home) }
    package var holdingsFile: UserFile<HoldingsDocument> { UserFile(home: home) }
    package var alertsFile: UserFile<AlertList> { UserFile(home: home) }
    package var ledgerFile: LedgerFile { LedgerFile(home: home) }

    package var settingsFile: SettingsFile {
        var file = SettingsFile(home: home)
        supply.adjust(&file.settings)
        return file
    }

    /// For a command that cannot do its job with broken settings.
    package func settings() throws(Problem) -> Settings {
        let file = settingsFile
        if let fault = file.fault { throw fault }
        warn(file.warnings)
        return file.settings
    }

    /// For one that can: it gets the defaults, and must fetch nothing.
    package func settingsOrDefaults() -> (settings: Settings, isBroken: Bool) {
        let file = settingsFile
        warn(file.warnings + [file.fault].compactMap { $0 })
        return (file.settings, file.fault != nil)
    }

    package func favorites() throws(Problem) -> Favorites {
        let favorites = try favoritesFile.load()
        warn(favoritesFile.warnings(for: favorites))
        return favorites
    }
}
