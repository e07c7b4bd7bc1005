import Alerts
import Formats
import Money
import Posix
import Prices
import Settings
import Store
import World

/// The user's files and the state that goes with them. Each is read when it is first asked for, and then not again
/// until it is seen to have changed.
///
/// It is not thread-safe, so the refresher has one for polling and another for the stream.
package final class Inputs {
    package let world: World
    /// The stamps of each followed part's files at the last look. Empty unless made with `init(following:)`.
    private var stamps: [Stamps] = []

    private struct Stamps {
        let part: Part
        let paths: [String]
        var stamps: [FileStamp?]
        /// Whether the part has a change that `hasChanged` has yet to report.
        var isNews = false
    }

    private var readSettings: SettingsFile?
    private var readDisplay: Result<Display, Problem>?
    private var readSplits: Result<SplitBook, Problem>?
    private var readBoard: AlertBoard?
    private var readStates: AlertStates?
    private var readWatch: SplitWatch?
    private var readFavorites: Result<Favorites, Problem>?
    private var readHoldings: Result<HoldingsDocument, Problem>?
    private var agedHoldings: Result<HoldingsDocument, Problem>?
    private var readAlerts: Result<AlertList, Problem>?
    private var readAccount: Result<PaperAccount?, Problem>?

    /// For one drawing or command, which never looks for changes.
    package init(_ world: World) { self.world = world }

    /// For a process that keeps running, and looks for changes in every part but `readers` and `installation`. The
    /// files are stamped before any is read, so that no change is missed.
    package convenience init(following world: World) {
        self.init(world)
        stamps = (Part.setup + Part.state + [.keys, .prices]).map { part in
            let paths = paths(of: [part])
            return Stamps(part: part, paths: paths, stamps: paths.map(world.home.files.stamp(of:)))
        }
    }

    private var home: Home { world.home }

    package var settingsFile: SettingsFile {
        once(&readSettings) {
            var file = SettingsFile(home: home)
            world.simulation?.adjust(&file.settings)
            return file
        }
    }

    package var display: Display {
        attemptOnce(&readDisplay) { () throws(Problem) in Display(try Display.file(in: home).readJSON()) }.value
            ?? Display(.null)
    }

    package var splits: SplitBook {
        attemptOnce(&readSplits) { () throws(Problem) in try SplitBook(home: home) }.value ?? SplitBook()
    }

    package var favorites: Result<Favorites, Problem> { attemptOnce(&readFavorites, home.favoritesFile.load) }

    /// The holdings, with each lot's `laterSplits` filled in.
    package var holdings: Result<HoldingsDocument, Problem> {
        attemptOnce(&agedHoldings) { () throws(Problem) in
            let document = try attemptOnce(&readHoldings, home.holdingsFile.loadStamped).get()
            return document.holdings == nil
                ? document : try home.holdingsFile.aged(document, by: splits, on: world.clock)
        }
    }

    /// Remembers how old the holdings' rows are, so that a later edit of the file cannot make them look newer.
    package func noteAgesOfHoldings() {
        guard let document = holdings.value, document.holdings != nil else { return }
        home.holdingsFile.noteAges(of: document, beside: splits, on: world.clock)
    }

    /// The paper portfolio, which is nil until there is a ledger.
    package var account: Result<PaperAccount?, Problem> {
        attemptOnce(&readAccount) { () throws(Problem) in try home.ledgerFile.account(beside: splits) }
    }

    package var alertList: Result<AlertList, Problem> { attemptOnce(&readAlerts, home.alertsFile.load) }

    package var alerts: AlertBoard { once(&readBoard) { AlertBoard(alertList, in: home, at: world.now) } }

    package var alertStates: AlertStates { once(&readStates) { AlertStates(home: home) } }

    package var splitWatch: SplitWatch { once(&readWatch) { SplitWatch(self) } }

    private func once<Value>(_ kept: inout Value?, _ read: () -> Value) -> Value {
        let value = kept ?? read()
        kept = value
        return value
    }

    private func attemptOnce<Value>(_ kept: inout Result<Value, Problem>?, _ read: () throws(Problem) -> Value)
        -> Result<Value, Problem>
    {
        once(&kept) { Result(catching: read) }
    }

    /// Whether any of the parts has changed since the last call that asked about it. A changed part is read anew when
    /// it is next used.
    package func hasChanged(_ parts: [Part]) -> Bool {
        update(parts)
        var hasNews = false
        for index in stamps.indices where parts.contains(stamps[index].part) {
            hasNews = hasNews || stamps[index].isNews
            stamps[index].isNews = false
        }
        return hasNews
    }

    /// Forgets what was read of each part whose files have changed or failed to load. `hasChanged` still reports a
    /// change that is found here.
    package func update(_ parts: [Part]) {
        for index in stamps.indices where parts.contains(stamps[index].part) {
            let present = stamps[index].paths.map(home.files.stamp(of:))
            let isChanged = present != stamps[index].stamps
            stamps[index].stamps = present
            stamps[index].isNews = stamps[index].isNews || isChanged
            // A read can fail and later succeed with no change to the file, as when descriptors have run out.
            if isChanged || hasFailed(stamps[index].part) { forget(stamps[index].part) }
        }
    }

    private func hasFailed(_ part: Part) -> Bool {
        switch part {
        case .settings: readSettings?.fault != nil
        case .favorites: readFavorites?.fault != nil
        case .holdings: readHoldings?.fault != nil
        case .alerts: readAlerts?.fault != nil
        // A long ledger is slow to read, so a fault in one of its lines is not retried: only an edit can mend it.
        case .ledger: readAccount?.fault.map { $0.line == nil } == true
        case .splits, .splitChecks: readSplits?.fault != nil
        case .display: readDisplay?.fault != nil
        case .keys, .alertStates, .prices, .readers, .installation: false
        }
    }

    private func forget(_ part: Part) {
        if SplitWatch.parts.contains(part) { readWatch = nil }
        switch part {
        case .settings: readSettings = nil
        case .favorites: readFavorites = nil
        case .holdings: (readHoldings, agedHoldings) = (nil, nil)
        case .alerts: (readAlerts, readBoard) = (nil, nil)
        case .ledger: readAccount = nil
        case .splits: (readSplits, agedHoldings, readAccount) = (nil, nil, nil)
        case .splitChecks: (readSplits, agedHoldings) = (nil, nil)
        case .alertStates: (readStates, readBoard) = (nil, nil)
        case .display: readDisplay = nil
        case .keys, .prices, .readers, .installation: break
        }
    }
}

/// For commands, which tell the user on standard error what is amiss in a file.
extension Inputs {
    /// For a command that can work with broken settings: it then gets the defaults, and must fetch nothing.
    package func settingsOrDefaults() -> (settings: Settings, isBroken: Bool) {
        let file = settingsFile
        world.warn(file.warnings + [file.fault].compactMap { $0 })
        return (file.settings, file.fault != nil)
    }

    package func checkedFavorites() throws(Problem) -> Favorites {
        let favorites = try favorites.get()
        world.warn(world.home.favoritesFile.warnings(for: favorites))
        return favorites
    }
}
