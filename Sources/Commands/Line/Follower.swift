import Hosts
import Posix
import Prices
import Providers
import Store

/// `--follow`: draws a frame whenever a file or the clock changes the line, until the host goes.
struct Follower {
    private let request: LineRequest
    private let world: World

    init(_ request: LineRequest, _ world: World) {
        self.request = request
        self.world = world
    }

    func run() {
        let home = world.home
        let setupFiles = [SettingsFile.file(in: home), world.favoritesFile.file]
        let priceFiles = [QuoteCache(home: home).file, Display.file(in: home), world.ledgerFile.file]
        let folders = world.isDemo ? [] : Home.Folder.allCases.compactMap { try? home.path(of: $0) }
        let watcher = FolderWatcher(folders: folders)
        var pacer = FramePacer(host: request.host, isOnTerminal: Descriptor.output.isTerminal)
        var launcher = RefresherLauncher(world, isLongLived: true)
        var (setupStamps, priceStamps) = (setupFiles.map(\.stamp), priceFiles.map(\.stamp))
        var scene = LineScene(request, world)
        world.warn(scene.faults)
        var terminalWidth: Int?
        var lastUpkeep = -Double.infinity
        var drawn = (time: -Double.infinity, until: -Double.infinity)

        while true {
            if world.isDemo { world.advanceDemo(alsoFor: request.symbols ?? []) }
            let (setup, prices, width) = (
                setupFiles.map(\.stamp), priceFiles.map(\.stamp),
                pacer.isInPlace ? Descriptor.output.terminalSize.map { $0.columns - 1 } : nil
            )
            let hasChanged = setup != setupStamps || prices != priceStamps || width != terminalWidth
            if setup != setupStamps {
                scene = LineScene(request, world)
                world.warn(scene.faults)
                lastUpkeep = -.infinity
            } else if prices != priceStamps {
                scene.reloadPrices()
            }
            (setupStamps, priceStamps, terminalWidth) = (setup, prices, width)
            // A line that wraps cannot be redrawn in place.
            if let width { scene.composer.layout.width = min(request.width ?? width, width) }

            let now = world.now
            if hasChanged || now < drawn.time || now >= drawn.until {
                pacer.offer(scene.line(at: now))
                drawn = (now, min(scene.nextMotion(after: now), scene.nextAgeing(after: now)))
            }
            if let text = pacer.take(at: now), (try? Descriptor.output.send(text)) == nil { return }
            // Not on every change: writing the note while the cache folder is being removed would foil that.
            if abs(now - lastUpkeep) >= 1 {
                scene.keepFresh(with: &launcher)
                lastUpkeep = now
            }
            // Waking each second notices a suspend, a resize, and an edit behind a symlink.
            var wake = min(drawn.until, pacer.nextWrite, lastUpkeep + 1)
            if world.isDemo { wake = min(wake, world.lastDemoTick + DemoMarket.tickSeconds) }
            guard watcher.wait(seconds: wake - world.now, peer: .output) else { return }
        }
    }
}
