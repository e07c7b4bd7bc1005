import Alerts
import Formats
import Hosts
import Line
import Prices
import Refresher
import Settings
import Snapshot
import Store
import World

/// Everything that the line is drawn from. It only reads files, and never waits for a lock or the network.
struct LineScene {
    private let request: LineRequest
    private let inputs: Inputs
    private let settingsFile: SettingsFile
    private let settings: Settings
    private let selection: SymbolSelection
    private let labels: LineLabels
    private var encoder: FrameEncoder
    private var composer: LineComposer
    private var display: Display
    private var alerts: AlertBoard
    private(set) var snapshot: Snapshot
    /// The tickers of the last line drawn.
    private(set) var shownTickers: [Ticker] = []
    /// The stretch of time for which those tickers are right. Working them out may mean valuing thousands of holdings,
    /// which is too much for each frame of a roll.
    private var tickersHold = 0.0..<0.0
    private var pageCount = 1

    init(_ request: LineRequest, _ inputs: Inputs) {
        let world = inputs.world
        self.request = request
        self.inputs = inputs
        settingsFile = inputs.settingsFile
        settings = settingsFile.settings.forcing(format: request.template)
        selection = SymbolSelection(request, inputs)
        labels = LineLabels(among: selection.allSymbols, settings: settings)
        let theme = request.host.adapt(settings.theme, world.environment)
        encoder = FrameEncoder(host: request.host, theme: theme)
        composer = LineComposer(request, world, settings: settings)
        composer.layout.width = request.width.map { max(0, $0 - theme.groundMargins) }
        world.simulation?.prepare(selection.symbols, periods: request.template?.periods ?? [], in: world)
        display = inputs.display
        alerts = inputs.alerts
        snapshot = Snapshot(toDraw: alerts.leading(selection.symbols, at: world.now), settings: settings, from: inputs)
    }

    /// The line has room to mark one broken file.
    private var problem: (file: BrokenFile, fault: Problem)? {
        if let fault = settingsFile.fault { return (.config, fault) }
        if let fault = selection.fault { return (.favorites, fault) }
        if let fault = snapshot.portfolios.holdingsFault { return (.holdings, fault) }
        if let fault = snapshot.portfolios.ledgerFault { return (.ledger, fault) }
        return nil
    }

    var faults: [Problem] {
        let warnings = settingsFile.warnings + selection.warnings + alerts.warnings
        return problem.map { warnings + [$0.fault] } ?? warnings
    }

    /// Takes in all that changes while the settings and favorites stay the same.
    mutating func reload() {
        let now = inputs.world.now
        if display != inputs.display || alerts.marks(at: now) != inputs.alerts.marks(at: now) {
            encoder.forgetTooltip()
        }
        display = inputs.display
        alerts = inputs.alerts
        tickersHold = 0..<0
        snapshot = Snapshot(toDraw: alerts.leading(selection.symbols, at: now), settings: settings, from: inputs)
    }

    mutating func fit(within width: Int) { composer.layout.width = min(request.width ?? width, width) }

    mutating func line(at now: Double) -> String {
        if !tickersHold.contains(now) {
            shownTickers = display.isHidden ? [] : tickers(at: now)
            if request.follows { tickersHold = now..<max(now, nextAging(after: now)) }
        }
        guard !display.isHidden else { return request.host.blank }
        composer.style.hidesAmounts = display.hidesAmounts
        var frame = composer.frame(of: shownTickers, problem: problem?.file, turner: display.turner, now: now)
        frame.groups = selection.groups
        if shownTickers.contains(where: { $0.state == .stale }) {
            frame.causesOfStalePrices = { [snapshot, world = inputs.world] in
                Fetcher(world, settings: snapshot.settings).causesOfStalePrices(in: snapshot, at: now)
            }
        }
        pageCount = frame.pageCount
        return encoder.encode(frame)
    }

    private func tickers(at now: Double) -> [Ticker] {
        var tickers = snapshot.tickers(
            of: alerts.leading(selection.symbols, at: now), markedBy: alerts, splitsTotals: true, at: now)
        labels.apply(to: &tickers)
        snapshot.convert(&tickers, at: now)
        return tickers
    }

    /// When time alone may next change a state, an age or an alert's mark.
    private func nextAging(after now: Double) -> Double {
        let nextAge = shownTickers.lazy.compactMap { $0.reading?.nextChangeOfAge(after: now) }.min() ?? .infinity
        let nextChange = min(nextAge, snapshot.nextChangeOfState(after: now), alerts.nextExpiry(after: now))
        // At least once a minute, since a new day changes a total and turns a tooltip's times into dates.
        return min(max(nextChange, now + 1), now + Seconds.minute)
    }

    /// When the last line drawn next changes by itself: a frame of an animation, a new page, or the prices' age.
    func nextMotion(after now: Double) -> Double {
        guard !display.isHidden else { return .infinity }
        var next = min(tickersHold.upperBound, encoder.nextCatchUp)
        if pageCount > 1 { next = min(next, display.turner.nextTurn(after: now, every: settings.rotateSeconds)) }
        for ticker in shownTickers {
            guard let move = ticker.reading?.lastMove else { continue }
            next = min(next, now + composer.style.motion.paced(by: move).secondsToNextFrame(age: now - move.time))
        }
        return next
    }

    func keepFresh(with launcher: inout Launcher) {
        guard !display.isHidden else { return }
        launcher.keepDelivering(alerts)
        guard settingsFile.fault == nil else { return }
        launcher.keepFresh(snapshot, beyondFavorites: request.symbols ?? [], periods: request.template?.periods ?? [])
        launcher.keepWatching(alerts)
    }
}

extension LineComposer {
    /// The settings, narrowed to what the host can do.
    fileprivate init(_ request: LineRequest, _ world: World, settings: Settings) {
        let can = request.host.abilities
        let animates = request.follows && settings.animate && can.roll
        var style = settings.tickerStyle(locale: request.locale, isASCII: request.isASCII, in: world.environment)
        style.hasColor = can.color
        style.hasPriceTag = can.priceTag && settings.priceTag
        style.motion = Motion(
            highlightSeconds: settings.highlightSeconds ?? Motion.usualHighlightSeconds,
            rollSeconds: animates ? settings.rollSeconds : 0, fades: animates,
            slides: animates && can.slide && settings.rollSeconds > 0)
        // Only a line that keeps running can end a highlight on time.
        if request.follows, settings.highlightSeconds == nil {
            style.motion.shortestPacedSeconds = can.shortestHighlight
        }
        // Clicks are off for made-up prices, since a click would open the user's real data.
        let layout = Layout(
            template: settings.format, separator: settings.separator, order: settings.sort,
            group: request.group, isClickable: can.clicks && world.simulation == nil)
        self.init(
            style: style, layout: layout,
            pages: request.host.pages(
                isFollowing: request.follows, rotates: request.rotates,
                rotateSeconds: settings.rotateSeconds),
            isFollowing: request.follows, tag: world.simulation?.tag)
        hidesClosed = settings.hideClosed
    }
}
