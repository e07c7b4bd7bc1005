import Hosts
import Refresher
import Snapshot
import World

/// `--follow`: draws a frame whenever a file or the clock changes the line, until the host goes.
package struct Follower {
    private let request: LineRequest
    private let world: World
    private let inputs: Inputs
    private var scene: LineScene
    private var pacer: FramePacer
    private var launcher: Launcher
    private var link: HostLink?
    private var line = ""
    private var terminalWidth: Int?
    /// Whether a file may have changed since the last look. Looking at every frame of a roll took an eighth of a bar's CPU.
    private var mayHaveChanged = true
    /// The stretch of time for which the refresher needs no attention, unless a file changes.
    private var upkeepHolds = 0.0..<0.0
    /// The stretch of time for which the last frame is right, unless a file changes.
    private var frameHolds = 0.0..<0.0

    package init(_ request: LineRequest, _ world: World, onGesture: @escaping @Sendable (Gesture) -> Void) {
        self.request = request
        self.world = world
        inputs = Inputs(following: world)
        scene = LineScene(request, inputs)
        pacer = FramePacer(host: request.host, isOnTerminal: world.streams.output.isTerminal)
        link = HostLink(request, world, onGesture: onGesture)
        launcher = Launcher(world, isLongLived: true)
    }

    package mutating func run() {
        let watcher = inputs.watcher(of: Inputs.Part.setup + Inputs.Part.state + [.prices])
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
                // A change on a network disk is reported only on the machine that made it.
                mayHaveChanged = true
                scene.keepFresh(with: &launcher)
                upkeepHolds = now..<scene.snapshot.nextLook(after: now)
            }
            let seconds = nextWaking(after: now) - world.now
            switch watcher.wait(seconds: seconds, orFor: link?.descriptors ?? [], peer: output.descriptor) {
            case .peerIsGone: return
            case .other: mayHaveChanged = mayHaveChanged || !watcher.missesNothing || world.simulation != nil
            // Upkeep writes to the cache folder. Done at once, it would keep `rm -r` of that from finishing.
            case .change:
                mayHaveChanged = true
                upkeepHolds = upkeepHolds.clamped(to: -.infinity..<world.now + 1)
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
        world.simulation?.prepare(request.symbols ?? [], periods: request.template?.periods ?? [], in: world)
        let isSetupNew = mayHaveChanged && inputs.hasChanged(Inputs.Part.setup)
        let isStateNew = mayHaveChanged && inputs.hasChanged(Inputs.Part.state)
        if isSetupNew || isStateNew { pacer.endRest() }
        // Prices that could not be shown yet are not worth reading.
        let isResting = world.now < pacer.restEnd
        let arePricesNew = mayHaveChanged && !isResting && inputs.hasChanged([.prices])
        mayHaveChanged = mayHaveChanged && isResting
        if isSetupNew {
            scene = LineScene(request, inputs)
            world.warn(scene.faults)
            upkeepHolds = 0..<0
        } else if isStateNew || arePricesNew {
            scene.reload()
        }
        // A line that wraps cannot be redrawn in place, and a terminal may wrap at its last column.
        let width = pacer.isInPlace ? world.streams.output.descriptor?.terminalSize.map { $0.columns - 1 } : nil
        if let width { scene.fit(within: width) }
        defer { terminalWidth = width }
        return isSetupNew || isStateNew || arePricesNew || width != terminalWidth
    }
}
