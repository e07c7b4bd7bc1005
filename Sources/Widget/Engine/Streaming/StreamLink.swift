import Posix
import Prices

/// What the refresher's two threads share: the one that polls, and the one that streams.
package struct StreamLink: Sendable {
    private let latestPlan = Guarded(StreamPlan())
    /// Open while the plan has something to stream.
    let gate: Gate = Gate()
    /// Each symbol's unpublished ticks, in order. Written by the streaming thread.
    let waitingTicks: Guarded<[Symbol: [StreamedPrice]]> = Guarded([:])

    package init() {}

    var plan: StreamPlan { latestPlan.value }

    /// For the polling thread, which knows the settings and the wanted symbols.
    func set(_ plan: StreamPlan) {
        latestPlan.update { $0 = plan }
        gate.set(isOpen: !plan.symbols.isEmpty)
    }
}
