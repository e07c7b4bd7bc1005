import Prices
import Refresher
import Snapshot
import Store
import World

/// The line for a prompt that can be repainted: at once, and once more if it lacked prices that then come.
package struct PromptDrawing {
    /// Ends the last line, so that the shell knows without waiting that it has nothing to watch.
    private static let endMark = "\u{4}"
    /// Any later, a repaint could fall in a window that the user has left.
    private static let waitSeconds: Double = 5

    private let world: World
    private let inputs: Inputs
    private let waits: Bool
    private var scene: LineScene

    /// Unless it `waits` there is one line, whose lack of the end mark tells that a wait could be worth it.
    package init(_ request: LineRequest, _ world: World, waits: Bool) {
        self.world = world
        self.waits = waits
        inputs = waits ? Inputs(following: world) : Inputs(world)
        scene = LineScene(request, inputs)
    }

    package mutating func run() {
        let first = scene.line(at: world.now)
        let awaited = awaitedSymbols
        try? world.streams.output.send(first + (awaited.isEmpty ? Self.endMark : "") + "\n")
        var launcher = Launcher(world)
        scene.keepFresh(with: &launcher)
        guard waits, !awaited.isEmpty else { return }
        waitForPrices()
        let second = scene.line(at: world.now)
        let hasFreshPrice = scene.shownTickers.contains {
            awaited.contains($0.symbol) && $0.reading != nil && $0.state != .stale
        }
        if hasFreshPrice { try? world.streams.output.send(second + Self.endMark + "\n") }
    }

    /// The last line's pending and stale symbols, as long as a fetch is due that could bring their prices.
    private var awaitedSymbols: [Symbol] {
        let lacking = scene.shownTickers.filter { $0.state == .pending || $0.state == .stale }.map(\.symbol)
        let fetchable = lacking.filter { !$0.isOnlyFed }
        guard !fetchable.isEmpty, !world.network.isOffline, scene.snapshot.isRefreshDue(at: world.now) else {
            return []
        }
        return fetchable
    }

    /// Returns when no price is awaited, the time is up, or the shell has stopped listening.
    private mutating func waitForPrices() {
        let watcher = inputs.watcher(of: [.prices])
        let start = world.now
        // A clock that is set back ends the wait too.
        let period = start..<start + Self.waitSeconds
        while period.contains(world.now) {
            if inputs.hasChanged([.prices] + Inputs.Part.state) {
                scene.reload()
                _ = scene.line(at: world.now)
                if awaitedSymbols.isEmpty { return }
            }
            let peer = world.streams.output.descriptor
            if watcher.wait(seconds: period.upperBound - world.now, peer: peer) == .peerIsGone { return }
        }
    }
}
