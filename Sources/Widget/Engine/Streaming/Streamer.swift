import Posix
import Prices
import Providers
import Store

/// The refresher's second loop, which no slow poll can hold up: keep a connection, and publish its ticks.
package struct Streamer {
    /// Every write wakes every bar, so there are at most two a second.
    private static let publishingGap = 0.5
    /// Steps are never this far apart, unless the machine has slept.
    private static let sleepSeconds = 20.0
    /// Ticks kept of a symbol between writes. The last good one is all that shows.
    private static let ticksKept = 16

    private let world: World
    private var subscription: Subscription?
    private var unpublished: [Symbol: [StreamedPrice]] = [:]
    private var nextPublishing = -Double.infinity
    private var lastStep: Double
    private var failure: (error: StreamError, count: Int, nextTry: Double)?
    private var savedStatus: StreamStatus?
    private var displayFile: ChangingFiles
    private var isHidden: Bool

    package init(_ world: World) {
        self.world = world
        lastStep = world.now
        displayFile = ChangingFiles([Display.file(in: world.home)])
        isHidden = Display(home: world.home).isHidden
    }

    /// Does what is due, and never waits for the network.
    package mutating func step(_ plan: StreamPlan) {
        let now = world.now
        if displayFile.haveChanged() { isHidden = Display(home: world.home).isHidden }
        let isWanted = !isHidden && !plan.symbols.isEmpty
        let hasSlept = abs(now - lastStep) > Self.sleepSeconds
        lastStep = now
        nextPublishing = min(nextPublishing, now + Self.publishingGap)
        if hasSlept { failure = nil }
        if !isWanted || hasSlept || subscription?.hasOutlivedASession(of: plan) == true {
            subscription = nil
            unpublished = [:]
        }
        if isWanted {
            do { try listen(for: plan, at: now) } catch { backOff(after: error, at: now) }
            publish(with: plan.settings, at: now)
        }
        let status = isWanted ? status : .idle
        if status != savedStatus { status.save(in: world.home) }
        savedStatus = status
    }

    /// Returns when there may be something to do.
    func wait() {
        let due = unpublished.isEmpty ? .infinity : nextPublishing - world.now
        _ = Descriptor.wait(for: [subscription?.descriptor].compactMap { $0 }, seconds: min(due, 0.5))
    }

    private mutating func listen(for plan: StreamPlan, at now: Double) throws(StreamError) {
        if subscription == nil, now >= failure?.nextTry ?? now, let sockets = world.network.sockets {
            let request = YahooStream.request(userAgent: plan.settings.userAgent)
            subscription = Subscription(try sockets.open(request), at: now)
        }
        for price in try subscription?.exchange(for: plan, at: now) ?? [] {
            unpublished[price.symbol] = unpublished[price.symbol, default: []].suffix(Self.ticksKept - 1) + [price]
        }
    }

    /// From 5 seconds, doubling to 5 minutes. A connection that lasted a minute starts the count again.
    private mutating func backOff(after error: StreamError, at now: Double) {
        let hasLasted = subscription.map { now - $0.start >= Seconds.minute } ?? false
        let count = hasLasted ? 0 : failure?.count ?? 0
        failure = (error, count + 1, now + min(5 * Double(1 << min(count, 6)), 5 * Seconds.minute))
        subscription = nil
    }

    private mutating func publish(with settings: Settings, at now: Double) {
        guard !unpublished.isEmpty, now >= nextPublishing else { return }
        let arrivals = unpublished.map { Publisher.Arrival.streamed($0, $1, source: YahooStream.source) }
        unpublished = [:]
        // A cache that cannot be written fails the polls too, and is reported there.
        let verdicts = try? Publisher(world, settings: settings).publish(arrivals)
        // Ticks that were all dropped woke nobody, and hardly hold up the next.
        let wasNeedless = verdicts?.allSatisfy { if case .notNeeded = $0 { true } else { false } } == true
        nextPublishing = now + (wasNeedless ? Self.publishingGap / 10 : Self.publishingGap)
    }

    private var status: StreamStatus {
        if let subscription {
            return subscription.isOpen ? .up(since: subscription.start, symbols: subscription.symbols) : .connecting
        }
        return failure.map { .down(cause: $0.error.message, nextTry: $0.nextTry) } ?? .idle
    }
}
