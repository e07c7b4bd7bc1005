import Engine
import Formats
import Line
import Posix
import Prices
import Providers
import Spans
import Store
import Views

/// The loop of `browse`: read keys, collect finished jobs, draw the top screen.
package final class Browser {
    let world: World
    let fetcher: Fetcher
    let background = BackgroundWork()
    private(set) var snapshot: Snapshot
    private(set) var favorites: [Symbol] = []
    private(set) var alerts: AlertBoard
    private var presentation: Presentation
    private var stack: [(screen: any Screen, firstLine: Int)] = []
    private var notice: (text: String, until: Double)?
    private var launcher: RefresherLauncher
    private var stamps: [FileStamp?] = []
    private var drawn: [String] = []
    private var isQuitting = false
    private var nextOwnFetch = 0.0

    var settings: Settings { fetcher.settings }
    var viewport: Viewport {
        presentation.viewport(size: world.streams.output.descriptor?.terminalSize, now: world.now)
    }

    /// Opens on `symbol`, or on the search if there are no favorites. With broken settings, nothing is fetched.
    package init(_ world: World, settings file: SettingsFile, presentation: Presentation, showing symbol: Symbol?) {
        let isBroken = file.fault != nil
        let isCancelled = background.isCancelled
        self.world = world
        self.presentation = presentation
        fetcher = Fetcher(world, settings: file.settings) { isBroken || isCancelled.value }
        launcher = RefresherLauncher(world, isLongLived: true)
        snapshot = Snapshot(toDraw: [], settings: file.settings, in: world)
        alerts = AlertBoard(in: world)
        push(OverviewScreen(self))
        reload()
        if let symbol, symbol.isTotal { markSeen(symbol) }
        if let symbol, !symbol.isTotal {
            push(DetailScreen(symbol, self))
        } else if favorites.isEmpty, !snapshot.possessions.hasHoldings {
            push(SearchScreen(self))
        }
        if let fault = file.fault { say(fault.message, seconds: 10) }
    }

    func push(_ screen: any Screen) {
        stack.append((screen, 0))
        stamps = []
    }

    func close(_ screen: any Screen) { stack.removeAll { $0.screen === screen } }

    func isShowing(_ screen: any Screen) -> Bool { !isQuitting && stack.last?.screen === screen }

    /// Shows a brief message at the foot.
    func say(_ text: String, seconds: Double = 2) { notice = (text, Clock.uptime + seconds) }

    func ticker(_ symbol: Symbol) -> Ticker { snapshot.ticker(symbol, at: world.now) }

    /// Clears the mark of an alert that has fired. Off the loop, since it takes a lock.
    func markSeen(_ symbol: Symbol) {
        let desk = AlertDesk(world, settings: settings)
        background.start({ _ = try? desk.markSeen(symbol) }) { _ in }
    }

    func toggleFavorite(_ symbol: Symbol) throws {
        try world.favoritesFile.edit { favorites in
            let isFavorite = favorites.symbols().contains(symbol)
            if isFavorite { favorites.remove([symbol]) } else { favorites.add([symbol]) }
            say(isFavorite ? "Removing \(symbol.text) from favorites" : "Adding \(symbol.text) to favorites")
        }
    }

    func open(_ address: WebAddress) {
        say("Opening " + address.text)
        background.start({ [world] in Result { try world.openInBrowser(address) } }) { [unowned self] result in
            if case .failure(let error) = result { say(ErrorText.cause(of: error), seconds: 5) }
        }
    }

    package func run() throws {
        let terminal = try FullScreen()
        defer {
            terminal.leave()
            background.cancel()
        }
        while !isQuitting {
            background.collect()
            reload()
            stack.last?.screen.upkeep()
            try draw()
            switch terminal.nextEvent(within: background.areRunning ? 0.04 : 0.2) {
            case .input(let bytes): for key in Key.keys(in: bytes) where !isQuitting { handle(key) }
            case .redraw: drawn = []
            case .quit: isQuitting = true
            case .idle: break
            }
        }
    }

    private func handle(_ key: Key) {
        guard let screen = stack.last?.screen else { return }
        defer { reload() }
        do {
            if try screen.handle(key) { return }
        } catch {
            return say(ErrorText.cause(of: error), seconds: 5)
        }
        switch key {
        case .character("q"): isQuitting = true
        case .character("/"): push(SearchScreen(self))
        case .escape, .backspace: if stack.count > 1 { close(screen) }
        default: break
        }
    }

    /// Reads the files again if they changed, and keeps the refresher going like any other reader.
    private func reload() {
        let extra = stack.last?.screen.symbols ?? []
        world.supply.prepare(extra, in: world)
        let files = [
            world.favoritesFile.file, world.holdingsFile.file, world.ledgerFile.file, QuoteCache(home: world.home).file,
        ]
        let current = (files + AlertBoard.files(in: world)).map(\.stamp)
        if current != stamps || !extra.allSatisfy(snapshot.needs) {
            stamps = current
            favorites = (try? world.favoritesFile.load().symbols()) ?? favorites
            alerts = AlertBoard(in: world)
            snapshot = Snapshot(of: favorites, alsoNeeding: extra + alerts.symbols, settings: settings, in: world)
            if let fault = snapshot.possessions.faults.first { say(fault.message, seconds: 5) }
        }
        let display = Display(home: world.home)
        presentation.style.hidesAmounts = display.hidesAmounts
        guard display.isHidden else {
            return launcher.keepFresh(snapshot, beyondFavorites: extra)
        }
        // Hiding the line stops the refresher, but somebody is looking at this screen.
        guard Clock.uptime >= nextOwnFetch else { return }
        nextOwnFetch = .infinity
        background.start({ [fetcher, snapshot] in fetcher.fetch(snapshot, isForced: false) }) {
            [unowned self] _ in
            nextOwnFetch = Clock.uptime + 1
        }
    }

    private func draw() throws {
        guard let (screen, previousFirst) = stack.last else { return }
        var viewport = viewport
        let foot = foot(for: screen, on: viewport)
        viewport.height = max(1, viewport.height + 1 - foot.count)
        let (lines, focus) = screen.content(on: viewport)
        var first = min(max(previousFirst, focus.upperBound - viewport.height), focus.lowerBound)
        first = max(0, min(first, lines.count - viewport.height))
        stack[stack.count - 1].firstLine = first
        let body = (first..<first + viewport.height).map { $0 < lines.count ? lines[$0] : [] }
        let rows = (body + presentation.noticeLines(on: viewport) + foot).map { presentation.encode(viewport.fit($0)) }
        // Only rows that changed are sent, which keeps the screen from flickering.
        let changed = rows.indices.filter { rows.count != drawn.count || rows[$0] != drawn[$0] }
        try world.streams.output.send(changed.map { "\u{1B}[\($0 + 1);1H\u{1B}[2K" + rows[$0] }.joined())
        drawn = rows
    }

    /// The keys, on two lines at most. A notice takes the place of the last.
    private func foot(for screen: any Screen, on viewport: Viewport) -> [[Span]] {
        var lines: [[Span]] = [[]]
        for (key, meaning) in screen.keyHints.compactMap({ $0.cut(at: " ") }) {
            let name =
                viewport.glyphs.isASCII
                ? key.escaping { ["↑": "up/", "↓": "down", "←": "left/", "→": "right"][$0] } : key
            let hint = [Span(name, .accent), Span(" " + meaning, .muted)]
            if lines[lines.count - 1].width + hint.width > viewport.width { lines.append([]) }
            lines[lines.count - 1] += hint + [Span("  ")]
        }
        lines = lines.prefix(2).map { $0.dropLast() }
        if let notice, Clock.uptime < notice.until { lines[lines.count - 1] = [Span(notice.text, Style(bold: true))] }
        return lines
    }
}
