import Formats
import Hosts
import Line
import Posix
import Prices
import Providers
import Spans
import Store

/// Everything that the line is drawn from. It only reads files, and never waits for a lock or the network.
struct LineScene {
    private(set) var faults: [FileFault] = []
    var composer: LineComposer
    private var problem: BrokenFile?
    private var pageCount = 1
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
        composer = LineComposer(request, world, settings: settings)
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
            of: symbols, withHoldings: composer.layout.template?.showsHoldings == true, home: world.home, at: world.now)
        problem = file.fault.map { (.config, $0) } ?? problem ?? snapshot.ledgerFault.map { (.ledger, $0) }
        self.problem = problem?.file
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
            of: snapshot.symbols, withHoldings: composer.layout.template?.showsHoldings == true, home: world.home,
            at: world.now)
        if problem == nil || problem == .ledger { problem = snapshot.ledgerFault.map { _ in .ledger } }
    }

    mutating func line(at now: Double) -> String {
        shownTickers = display.isHidden ? [] : snapshot.tickers(settings: settings, at: now)
        guard !display.isHidden else { return request.host.blank }
        let frame = composer.frame(of: shownTickers, problem: problem, turner: display.turner, now: now)
        pageCount = frame.pageCount
        return request.host.encode(frame, request.host.adapt(settings.theme, world.environment))
    }

    /// When the last line drawn next moves by itself: a frame of an animation, or a new page.
    func nextMotion(after now: Double) -> Double {
        var next =
            pageCount > 1 ? display.turner.nextTurn(after: now, every: settings.rotateSeconds) : .infinity
        for ticker in shownTickers {
            guard let tick = ticker.reading?.tick else { continue }
            next = min(next, now + composer.style.motion.secondsToNextFrame(age: now - tick.time))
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

extension LineComposer {
    fileprivate init(_ request: LineRequest, _ world: World, settings: Settings) {
        let can = request.host.abilities
        let animates = request.follows && settings.animate && can.roll
        var style = TickerStyle(request.invocation, world, settings: settings)
        style.hasColor = can.color
        style.hasPriceTag = can.priceTag && settings.priceTag
        style.motion = Motion(
            highlightSeconds: settings.highlightSeconds ?? (request.follows ? 5 : Motion.usualHighlightSeconds),
            rollSeconds: animates ? settings.rollSeconds : 0, fades: animates,
            slides: animates && can.slide && settings.rollSeconds > 0)
        if world.isDemo {
            style.motion.highlightSeconds = max(style.motion.highlightSeconds, 2 * DemoMarket.tickSeconds)
        }
        // A click opens the user's own data, which has nothing to do with the demo's.
        let layout = Layout(
            template: request.template ?? settings.format, separator: settings.separator, width: request.width,
            group: request.invocation[.group], isClickable: can.clicks && !world.isDemo)
        self.init(
            style: style, layout: layout,
            pages: request.host.pages(isStream: request.follows, rotateSeconds: settings.rotateSeconds),
            isStream: request.follows, tag: world.isDemo ? "demo" : nil)
    }
}
