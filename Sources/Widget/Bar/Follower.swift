import Alerts
import Engine
import Hosts
import Money
import Store

/// `--follow`: draws a frame whenever a file or the clock changes the line, until the host goes.
package struct Follower {
    private let request: LineRequest
    private let world: World
    private var setupFiles: ChangingFiles
    /// The files whose changes are shown at once, even during the pause that `Host.Repeats.rest` sets.
    private var stateFiles: ChangingFiles
    private var cacheFile: ChangingFiles
    private var scene: LineScene
    private var pacer: FramePacer
    private var launcher: RefresherLauncher
    private var link: HostLink?
    private var line = ""
    private var terminalWidth: Int?
    /// The stretch of time for which the refresher needs no attention, unless a file changes.
    private var upkeepHolds = 0.0..<0.0
    /// The stretch of time for which the last frame is right, unless a file changes.
    private var frameHolds = 0.0..<0.0

    package init(_ request: LineRequest, _ world: World, onGesture: @escaping @Sendable (Gesture) -> Void) {
        let home = world.home
        self.request = request
        self.world = world
        // The files are stamped before they are first read, so that no change can fall between the two.
        setupFiles = ChangingFiles([
            SettingsFile.file(in: home), world.favoritesFile.file, world.holdingsFile.file, world.alertsFile.file,
        ])
        stateFiles = ChangingFiles(
            [Display.file(in: home)] + Portfolios.stateFiles(in: home) + AlertStates.files(in: home))
        cacheFile = ChangingFiles([QuoteCache(home: home).file])
        scene = LineScene(request, world)
        pacer = FramePacer(host: request.host, isOnTerminal: world.streams.output.isTerminal)
        link = HostLink(request, world, onGesture: onGesture)
        launcher = RefresherLauncher(world, isLongLived: true)
    }

    package mutating func run() {
        let watcher = world.home.files.watcher(of: [setupFiles, stateFiles, cacheFile].flatMap(\.paths))
        let output = world.streams.output
        world.warn(scene.faults)
        while true {
            let hasChanged = reload()
            let now = world.now
            if hasChanged || !frameHolds.contains(now) {
                line = scene.line(at: now)
                frameHolds = now..<max(now, scene.nextMotion(after: now))
            }
            link?.listen()
            pacer.offer(link?.joining(line) ?? line)
            if let text = pacer.take(at: now), (try? output.send(text)) == nil { return }
            if !upkeepHolds.contains(now) {
                scene.keepFresh(with: &launcher)
                upkeepHolds = now..<scene.snapshot.nextLook(after: now)
            }
            let seconds = nextWaking(after: now) - world.now
            switch watcher.wait(seconds: seconds, orFor: link?.descriptors ?? [], peer: output.descriptor) {
            case .peerIsGone: return
            case .other: break
            // Upkeep writes to the cache folder. Done at once, it would keep `rm -r` of that from finishing.
            case .change: upkeepHolds = upkeepHolds.clamped(to: -.infinity..<world.now + 1)
            }
        }
    }

    private func nextWaking(after now: Double) -> Double {
        let nextPrices = pacer.restEnd > now ? pacer.restEnd : world.simulation?.nextArrival(after: now) ?? .infinity
        // Only looking shows that a terminal has been resized.
        let nextMeasuring = pacer.isInPlace ? now + 1 : .infinity
        return min(frameHolds.upperBound, pacer.nextWrite, upkeepHolds.upperBound, nextPrices, nextMeasuring)
    }

    /// Reads again whatever has changed, and says whether anything had.
    private mutating func reload() -> Bool {
        world.simulation?.prepare(request.symbols ?? [], in: world)
        let isSetupNew = setupFiles.haveChanged()
        let isStateNew = stateFiles.haveChanged()
        if isSetupNew || isStateNew { pacer.endRest() }
        // Prices that could not be shown yet are not worth reading.
        let arePricesNew = world.now >= pacer.restEnd && cacheFile.haveChanged()
        if isSetupNew {
            scene = LineScene(request, world)
            world.warn(scene.faults)
            upkeepHolds = 0..<0
        } else if isStateNew {
            scene.reloadState()
        } else if arePricesNew {
            scene.reloadPrices()
        }
        // A line that wraps cannot be redrawn in place, and a terminal may wrap at its last column.
        let width = pacer.isInPlace ? world.streams.output.descriptor?.terminalSize.map { $0.columns - 1 } : nil
        if let width { scene.fit(within: width) }
        defer { terminalWidth = width }
        return isSetupNew || isStateNew || arePricesNew || width != terminalWidth
    }
}
