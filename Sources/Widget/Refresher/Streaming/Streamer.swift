import Posix
import Prices
import Providers
import Settings
import Snapshot
import Store
import World

/// The refresher's second loop, which no slow poll can hold up: keep a connection, and publish its ticks.
package struct Streamer {
    /// While anything is streamed, steps are never this far apart unless the machine has slept.
    private static let suspendGapSeconds = 20.0
    /// Alerts must see every tick, so a flood is published early rather than dropped or left to fill the memory.
    private static let mostWaitingTicks = 100_000
    /// Once this many ticks are waiting, no more are left unread in the pipe, which holds about as many.
    private static let mostTicksLeft = 300
    /// The pause after ticks that changed nothing: just long enough that a run of them does not read the cache for
    /// each.
    private static let needlessPause = 0.05

    private let world: World
    private let link: StreamLink
    private var subscription: Subscription?
    private var waitingCount = 0
    private var nextPublishing = -Double.infinity
    private var lastStep: Double
    private var failure: (error: StreamError, count: Int, nextTry: Double)?
    private var savedStatus: StreamStatus?
    private let inputs: Inputs

    package init(_ world: World, link: StreamLink) {
        self.world = world
        self.link = link
        lastStep = world.now
        inputs = Inputs(following: world)
    }

    /// False during the pause after a publication. A step then only gathers ticks, and so need look at no file.
    var mayPublish: Bool { world.now >= nextPublishing }

    /// Does what is due, and never waits for the network.
    package mutating func step() {
        let now = world.now
        let plan = link.plan
        if mayPublish { inputs.update([.display]) }
        let isHidden = inputs.display.isHidden
        let isWanted = !isHidden && !plan.symbols.isEmpty
        let hasSlept = abs(now - lastStep) > Self.suspendGapSeconds
        lastStep = now
        nextPublishing = min(nextPublishing, now + plan.settings.tickSeconds)
        if hasSlept { failure = nil }
        if isHidden || hasSlept { forgetWaitingTicks() }
        if !isWanted || hasSlept || subscription?.hasOutlivedASession(of: plan) == true { subscription = nil }
        if isWanted {
            do { try listen(for: plan, at: now) } catch { backOff(after: error, at: now) }
        }
        publish(with: plan.settings, at: now)
        report(isWanted ? status : .idle)
    }

    private mutating func report(_ status: StreamStatus) {
        guard status != savedStatus else { return }
        status.save(in: world.home)
        // Do not log "closed" when the refresher starts idle, since no stream was open.
        if let event = status.event, savedStatus != nil || status != .idle { world.home.log.note("stream", event) }
        savedStatus = status
    }

    /// Returns when there may be something to do.
    func wait() {
        let plan = link.plan
        if savedStatus == .idle, waitingCount == 0, plan.symbols.isEmpty { return link.gate.waitUntilOpen() }
        let pause = nextPublishing - world.now
        // Waking for each tick costs more than reading it, so during the pause a trickle is left in the pipe.
        let leavesTicks = pause > 0 && !plan.isUrgent && waitingCount < Self.mostTicksLeft
        let descriptors = leavesTicks ? [] : [subscription?.descriptor].compactMap { $0 }
        _ = Descriptor.wait(for: descriptors, seconds: leavesTicks || waitingCount > 0 ? min(pause, 1) : 1)
    }

    private mutating func listen(for plan: StreamPlan, at now: Double) throws(StreamError) {
        if subscription == nil, now >= failure?.nextTry ?? now, let sockets = world.network.sockets {
            let request = YahooStream.request(userAgent: plan.settings.userAgent)
            subscription = Subscription(try sockets.open(request), at: now)
        }
        let ticks = try subscription?.exchange(for: plan, at: now) ?? []
        waitingCount += ticks.count
        link.waitingTicks.update { waiting in
            for tick in ticks { waiting[tick.symbol, default: []].append(tick) }
        }
    }

    /// Drops the connection and sets the next try. If it had lasted a minute, earlier failures no longer count.
    private mutating func backOff(after error: StreamError, at now: Double) {
        let hasLasted = subscription.map { now - $0.start >= Seconds.minute } ?? false
        let count = hasLasted ? 1 : (failure?.count ?? 0) + 1
        failure = (error, count, now + Seconds.backOff(from: 5, to: 5 * Seconds.minute, failures: count))
        subscription = nil
    }

    private mutating func publish(with settings: Settings, at now: Double) {
        guard waitingCount > 0, now >= nextPublishing || waitingCount >= Self.mostWaitingTicks else { return }
        let arrivals = link.waitingTicks.value.map { Publisher.Arrival.streamed($0, $1, source: YahooStream.source) }
        let verdicts = world.home.log.attempt("saving prices") {
            try Publisher(inputs, settings: settings).publish(arrivals)
        }
        forgetWaitingTicks()
        let wasNeedless = verdicts?.allSatisfy { if case .notNeeded = $0 { true } else { false } } == true
        nextPublishing = now + (wasNeedless ? Self.needlessPause : settings.tickSeconds)
    }

    private mutating func forgetWaitingTicks() {
        link.waitingTicks.update { $0 = [:] }
        waitingCount = 0
    }

    private var status: StreamStatus {
        if let subscription {
            return subscription.isOpen ? .up(since: subscription.start, symbols: subscription.symbols) : .connecting
        }
        return failure.map { .down(cause: $0.error.message, nextTry: $0.nextTry) } ?? .idle
    }
}
