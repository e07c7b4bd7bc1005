import Alerts
import Formats
import Line
import Money
import Posix
import Prices
import Refresher
import Settings
import Snapshot
import Spans
import Store
import Views
import World

/// The loop of `browse`: read keys, collect finished jobs, draw the top screen.
package final class Browser {
    let world: World
    let fetcher: Fetcher
    let background = BackgroundWork()
    var favoriteEdits: FavoritesHistory
    private(set) var snapshot: Snapshot
    private(set) var favorites = Favorites()
    private(set) var alerts: AlertBoard
    private var presentation: Presentation
    private var stack: [(screen: any Screen, firstLine: Int)] = []
    private var notice: (text: String, until: Double)?
    /// The favorite whose removal is being asked about. It is removed if the next key is `y`.
    private var pendingRemoval: Symbol?
    private var launcher: Launcher
    let inputs: Inputs
    /// Set when a screen opens, so that the files are read again although none has changed.
    private var hasNewScreen = false
    private(set) var isQuitting = false
    private var nextOwnFetch = 0.0
    private lazy var overview = OverviewScreen(self)
    private lazy var help = TextScreen(self, lines: KeyHelp.lines(on:))

    var settings: Settings { fetcher.settings }
    var viewport: Viewport {
        presentation.viewport(size: world.streams.output.descriptor?.terminalSize, clock: world.clock)
    }

    /// Opens on `symbol`, or on the search if there is nothing to list. With broken settings, nothing is fetched.
    package init(_ world: World, settings file: SettingsFile, presentation: Presentation, showing symbol: Symbol?) {
        let isBroken = file.fault != nil
        let isCancelled = background.isCancelled
        self.world = world
        self.presentation = presentation
        fetcher = Fetcher(world, settings: file.settings) { isBroken || isCancelled.value }
        favoriteEdits = FavoritesHistory(world.home.favoritesFile)
        launcher = Launcher(world, isLongLived: true)
        inputs = Inputs(following: world)
        snapshot = Snapshot(toDraw: [], settings: file.settings, from: inputs)
        alerts = inputs.alerts
        push(overview)
        reload()
        if let symbol, symbol.isTotal {
            overview.select(symbol)
            markSeen(symbol)
        } else if let symbol {
            overview.open(symbol)
        } else if snapshot.needed.isEmpty, !snapshot.portfolios.hasHoldings {
            push(SearchScreen(self))
        }
        if let fault = file.fault { say(fault.description, seconds: 10) }
    }

    func push(_ screen: any Screen) {
        stack.append((screen, 0))
        hasNewScreen = true
    }

    func close(_ screen: any Screen) {
        if let place = stack.lastIndex(where: { $0.screen === screen }) { stack.remove(at: place) }
    }

    func isShowing(_ screen: any Screen) -> Bool { !isQuitting && stack.last?.screen === screen }

    /// Shows a brief message in the bottom row.
    func say(_ text: String, seconds: Double = 2) { notice = (text, Clock.uptime + seconds) }

    func ticker(_ symbol: Symbol) -> Ticker { snapshot.ticker(symbol, at: world.now) }

    /// Clears the mark of the symbol's fired alerts. That takes a lock, so it is done in the background.
    func markSeen(_ symbol: Symbol) {
        background.start { [world] in
            _ = world.home.log.attempt("marking an alert as seen") {
                try world.home.alertsFile.markSeen(symbol, at: world.now)
            }
        } finish: { _ in
        }
    }

    /// Adds the symbol to the favorites at once, but asks before removing it.
    func toggleFavorite(_ symbol: Symbol) throws {
        guard !favorites.symbols().contains(symbol) else { return pendingRemoval = symbol }
        try favoriteEdits.add(symbol)
        say("Added \(symbol.text) to the favorites")
    }

    func open(_ address: WebAddress) {
        say("Opening " + address.text)
        background.start({ [world] in Result { try address.openInBrowser(of: world.environment) } }) {
            [unowned self] result in
            if case .failure(let error) = result { say("\(error)", seconds: 5) }
        }
    }

    package func run() throws {
        let terminal = try FullScreen()
        defer {
            terminal.leave()
            background.cancel()
        }
        var drawn: [String] = []
        while !isQuitting {
            let rows = step(on: viewport).map(presentation.encode)
            // Only rows that changed are sent, which keeps the screen from flickering.
            let changed = rows.indices.filter { rows.count != drawn.count || rows[$0] != drawn[$0] }
            try world.streams.output.send(changed.map { "\u{1B}[\($0 + 1);1H\u{1B}[2K" + rows[$0] }.joined())
            drawn = rows
            switch terminal.nextEvent(within: background.areRunning ? 0.04 : 0.2) {
            case .input(let keys): for key in keys where !isQuitting { handle(key) }
            case .redraw: drawn = []
            case .quit: isQuitting = true
            case .idle: break
            }
        }
    }

    /// One turn of the loop: takes in finished jobs and changed files, and returns every row of the terminal.
    func step(on viewport: Viewport) -> [[Span]] {
        background.collect()
        reload()
        guard let (screen, previousFirst) = stack.last else { return [] }
        let problems = [inputs.favorites.fault].compactMap { $0 } + snapshot.portfolios.faults
        let faults = problems.map { [Span($0.description, .down)] }
        let viewport = viewport.resized(height: max(1, viewport.height - faults.count))
        let (lines, focus) = screen.content(on: viewport)
        screen.upkeep()
        let focusAtBottom = focus.upperBound - viewport.height
        let lastLineAtBottom = lines.count - viewport.height
        let first = max(0, min(max(previousFirst, focusAtBottom), focus.lowerBound, lastLineAtBottom))
        stack[stack.count - 1].firstLine = first
        let body = (first..<first + viewport.height).map { $0 < lines.count ? lines[$0] : [] }
        let bottom = faults + presentation.noticeLines(on: viewport) + [foot(for: screen, on: viewport)]
        return (body + bottom).map(viewport.fit)
    }

    func handle(_ key: Key) {
        guard let screen = stack.last?.screen else { return }
        defer { reload() }
        do {
            if let symbol = pendingRemoval { return try answer(key, aboutRemoving: symbol) }
            if try !screen.handle(key) { try handleAnywhere(key, on: screen) }
        } catch {
            say("\(error)", seconds: 5)
        }
    }

    private func answer(_ key: Key, aboutRemoving symbol: Symbol) throws {
        pendingRemoval = nil
        guard key.text?.lowercased() == "y", case .character = key else { return say("Kept \(symbol.text)") }
        try favoriteEdits.remove(symbol)
        say("Removed \(symbol.text) from the favorites. Press u to undo", seconds: 10)
    }

    private func handleAnywhere(_ key: Key, on screen: any Screen) throws {
        switch key {
        case .character("q"): isQuitting = true
        case .character("/"): push(SearchScreen(self))
        case .paste(let text): push(SearchScreen(self, text: text.hasPrefix("/") ? String(text.dropFirst()) : text))
        case .character("?"): if screen === help { close(screen) } else { push(help) }
        case .character("u"):
            let symbol = try favoriteEdits.undo()
            overview.select(symbol)
            say("\(symbol.text) is back where it was")
        case .character(let letter) where letter.isLetter && screen === overview: say("To search or add, press / first")
        case .escape: if stack.count > 1 { close(screen) } else { isQuitting = true }
        case .backspace: if stack.count > 1 { close(screen) }
        default: break
        }
    }

    /// Reads the user's files and the cache again if they changed, and keeps the refresher running as a bar would.
    private func reload() {
        let extra = stack.last?.screen.symbols ?? []
        world.simulation?.prepare(extra, periods: [], in: world)
        if inputs.hasChanged(Inputs.Part.setup + Inputs.Part.state + [.prices]) || hasNewScreen
            || !extra.allSatisfy(snapshot.needs)
        {
            hasNewScreen = false
            favorites = inputs.favorites.value ?? favorites
            alerts = inputs.alerts
            snapshot = Snapshot(
                of: favorites.symbols(), alsoNeeding: extra + alerts.symbols, settings: settings, from: inputs)
        }
        let display = inputs.display
        presentation.style.hidesAmounts = display.hidesAmounts
        guard display.isHidden else {
            return launcher.keepFresh(snapshot, beyondFavorites: extra)
        }
        // Hiding the line stops the refresher, but somebody is looking at this screen, so it fetches for itself.
        guard Clock.uptime >= nextOwnFetch else { return }
        nextOwnFetch = .infinity
        background.start({ [fetcher, snapshot] in fetcher.fetch(snapshot, isForced: false) }) {
            [unowned self] _ in
            nextOwnFetch = Clock.uptime + 1
        }
    }

    /// The bottom row: the question before a removal, or else a recent notice, or else the key hints.
    private func foot(for screen: any Screen, on viewport: Viewport) -> [Span] {
        if let pendingRemoval {
            let groups = favorites.groups(of: pendingRemoval).count
            let place = groups > 1 ? "its \(groups) sections" : "the favorites"
            return [
                Span("Remove \(pendingRemoval.text) from \(place)? ", Style(bold: true)), Span("y", .accent),
                Span(" removes it; any other key keeps it", .muted),
            ]
        }
        if let notice, Clock.uptime < notice.until { return [Span(notice.text, Style(bold: true))] }
        return KeyHelp.foot(screen.keyHints, kept: screen.takesText ? [] : ["? help", "q quit"], on: viewport)
    }
}
