import Formats
import Line
import Posix
import Prices
import Providers
import Spans
import Store

/// Everything that the line is drawn from. It only reads files, and never waits for a lock or the network.
struct LineScene {
    private(set) var faults: [FileFault] = []
    var renderer: LineRenderer
    private let request: LineRequest
    private let world: World
    private let settings: Settings
    private let areSettingsBroken: Bool
    private var display: Display
    private var snapshot: Snapshot
    private var shownTickers: [Ticker] = []

    init(_ request: LineRequest, _ world: World) {
        self.request = request
        self.world = world
        let file = world.settingsFile
        (settings, areSettingsBroken) = (file.settings, file.fault != nil)
        renderer = LineRenderer(request, world, settings: settings)
        faults = file.warnings

        var symbols = request.symbols ?? []
        var problem: (file: BrokenFile, fault: FileFault)?
        do throws(FileFault) {
            if request.symbols == nil {
                symbols = try Self.favorites(in: request.invocation[.group], world, warnings: &faults)
            }
        } catch {
            problem = (.favorites, error)
        }
        if world.isDemo { world.advanceDemo(alsoFor: symbols) }
        display = Display(home: world.home)
        snapshot = Snapshot(
            of: symbols, withHoldings: renderer.layout.template?.showsHoldings == true, home: world.home, at: world.now)
        problem = file.fault.map { (.config, $0) } ?? problem ?? snapshot.ledgerFault.map { (.ledger, $0) }
        renderer.problem = problem?.file
        if let problem { faults.append(problem.fault) }
    }

    private static func favorites(in group: String?, _ world: World, warnings: inout [FileFault]) throws(FileFault)
        -> [Symbol]
    {
        let file = world.favoritesFile
        if file.file.path == nil { throw file.file.fault(line: nil, "cannot be found, since HOME is not set") }
        let favorites = try file.load()
        warnings += file.warnings(for: favorites)
        if let group, !favorites.has(group: group) {
            throw file.file.fault(
                line: nil, "there is no group \(group.quoted)\(Spelling.hint(for: group, among: favorites.groups))")
        }
        return favorites.symbols(in: group)
    }

    /// Reads again what changes while the settings and favorites stay the same.
    mutating func reloadPrices() {
        display = Display(home: world.home)
        snapshot = Snapshot(
            of: snapshot.symbols, withHoldings: renderer.layout.template?.showsHoldings == true, home: world.home,
            at: world.now)
        if renderer.problem ?? .ledger == .ledger { renderer.problem = snapshot.ledgerFault.map { _ in .ledger } }
    }

    mutating func line(at now: Double) -> String {
        shownTickers = display.isHidden ? [] : snapshot.tickers(settings: settings, at: now)
        guard !display.isHidden else { return renderer.blank }
        return renderer.line(shownTickers, turner: display.turner, now: now) { CivilTime.brief($0, now: now) }
    }

    /// When the last line drawn next moves by itself: a frame of an animation, or a new page.
    func nextMotion(after now: Double) -> Double {
        var next =
            renderer.pageCount > 1 ? display.turner.nextTurn(after: now, every: settings.rotateSeconds) : .infinity
        for ticker in shownTickers {
            guard let tick = ticker.reading?.tick else { continue }
            next = min(next, now + renderer.style.motion.secondsToNextFrame(age: now - tick.time))
        }
        return next
    }

    /// When to look whether time alone has changed a state or an age. That is cheap unless the line is very long.
    func nextAgeing(after now: Double) -> Double { now + Double(1 + shownTickers.count / 10) }

    func keepFresh(with launcher: inout RefresherLauncher) {
        guard !display.isHidden, !areSettingsBroken else { return }
        launcher.keepFresh(snapshot, beyondFavorites: request.symbols ?? [], settings: settings)
    }
}

extension LineRenderer {
    fileprivate init(_ request: LineRequest, _ world: World, settings: Settings) {
        let host = request.host
        self.init(host: host, isStream: request.follows)
        theme =
            host == .tmux && world.environment["TICKLINE_DARK_GROUND"] == "1"
            ? settings.theme.onDarkGround : settings.theme
        rotateSeconds = settings.rotateSeconds
        isDemo = world.isDemo
        layout.template = request.template ?? settings.format
        layout.separator = settings.separator
        layout.width = request.width
        layout.group = request.invocation[.group]
        // A click opens the user's own data, which has nothing to do with the demo's.
        layout.isClickable = (host == .tmux || host == .polybar) && !world.isDemo
        style = TickerStyle(request.invocation, world, settings: settings)
        style.hasColor = host != .plain && host != .json
        style.hasPriceTag = host == .waybar && settings.priceTag
        if request.follows { style.motion.highlightSeconds = settings.highlightSeconds ?? 5 }
        if world.isDemo {
            style.motion.highlightSeconds = max(style.motion.highlightSeconds, 2 * DemoMarket.tickSeconds)
        }
        if request.follows, settings.animate, host == .ansi || host == .waybar || host == .polybar {
            style.motion.rollSeconds = settings.rollSeconds
            style.motion.fades = true
            style.motion.slides = host == .waybar && settings.rollSeconds > 0
        }
    }
}
