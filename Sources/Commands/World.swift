import Formats
import Posix
import Providers
import Store

/// The outside world as the commands see it.
package struct World: Sendable {
    let environment: Environment
    let clock: Clock
    let home: Home
    let isDemo: Bool

    package static var real: World {
        World(environment: .process, clock: .system, home: Home(files: Disk(), environment: .process), isDemo: false)
    }

    var catalog: Catalog { isDemo ? Catalog(prices: [DemoMarket()]) : .standard }
    var now: Double { clock.now() }
    var favoritesFile: FavoritesFile { FavoritesFile(home: home) }
    var ledgerFile: LedgerFile { LedgerFile(home: home) }

    var settingsFile: SettingsFile { SettingsFile(home: home) { Catalog.standard.priceNames } }

    /// For a command that cannot do its job with broken settings.
    func settings() throws(FileFault) -> Settings {
        let file = settingsFile
        if let fault = file.fault { throw fault }
        warn(file.warnings)
        return file.settings
    }

    /// For one that can: it gets the defaults, and must fetch nothing.
    func settingsOrDefaults() -> (settings: Settings, isBroken: Bool) {
        let file = settingsFile
        warn(file.warnings + [file.fault].compactMap { $0 })
        return (file.settings, file.fault != nil)
    }

    func favorites() throws(FileFault) -> Favorites {
        let favorites = try favoritesFile.load()
        warn(favoritesFile.warnings(for: favorites))
        return favorites
    }

    /// Five seconds a request is as long as somebody at a prompt will wait; the refresher can give it longer.
    func pool(_ settings: Settings, seconds: Int = 5, isCancelled: @escaping @Sendable () -> Bool = { false })
        -> ProviderPool
    {
        let curl = Curl(environment: environment, seconds: seconds, isCancelled: isCancelled)
        return ProviderPool(
            home: home, environment: environment, clock: clock, settings: settings, transport: curl, isDemo: isDemo)
    }

    func warn(_ faults: [FileFault]) {
        for fault in faults { warn(fault.message) }
    }

    func warn(_ message: String) { complain("tickline: " + message) }

    /// Writes to standard error, where a failure has nowhere left to be reported.
    func complain(_ text: String) {
        try? Descriptor.errors.send(text.pieces { $0 == "\n" }.map { $0.printable + "\n" }.joined())
    }
}
